"""The plot of `survey`'s table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from matplotlib.axes import Axes

from ..analysis import winnable_share
from . import style

if TYPE_CHECKING:
    from pandas import DataFrame


def winnable(verdicts: DataFrame, ax: Axes | None = None) -> Axes:
    """The winnable share under each set of rules, counting unknown deals both ways.

    Args:
        verdicts: The table from `survey`.
        ax: The Axes to draw on. None makes a new figure.

    Example:
        >>> import demon_widget as demon
        >>> verdicts = demon.survey(range(1, 6), ["forced", "casino"], progress=False)
        >>> ax = demon.plots.winnable(verdicts)
    """
    table = winnable_share(verdicts)
    rows = range(len(table))
    ax = style.bar_axes(ax, list(table["rules"]), "Deals that can be won with every card seen")
    proved = ax.barh(rows, table["at_least"], height=0.6, color=style.SKY, alpha=0.7)
    unknown = ax.barh(
        rows,
        table["at_most"] - table["at_least"],
        left=table["at_least"],
        height=0.6,
        facecolor="none",
        edgecolor=style.VERMILION,
        hatch="////",
        linewidth=0,
    )
    notes = [
        f"{row['at_least']:.1%}"
        + (f" to {row['at_most']:.1%}" if row["unknown"] else "")
        + f" of {row['deals']:,}\n({row['low']:.1%} to {row['high']:.1%})"
        for row in table.to_dict("records")
    ]
    interval = style.whiskers(ax, table["low"], table["high"], notes)
    ax.set_xlim(0, 1.005)
    if len(table):
        labels = ["Proved winnable", "Unknown", "95% interval"]
        ax.legend([proved, unknown, interval], labels, fontsize="small", ncols=3, **style.ABOVE)
    style.say_if_empty(ax, len(table))
    return ax
