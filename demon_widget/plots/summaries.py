"""Plots of `simulate`'s table and of `survey`'s: bar charts, histograms and running estimates."""

from typing import Any

import numpy
from matplotlib.axes import Axes
from pandas import DataFrame

from ..analysis import rate, win_rate, winnable_share
from ..analysis.comparison import check_results
from ..analysis.estimates import mean_score
from . import style

CURVE_POINTS = 120
FEWEST_FOR_A_MEAN = 5


def win_rates(results: DataFrame, ax: Axes | None = None) -> Axes:
    """Each strategy's share of games won, with its 95% interval.

    Args:
        results: The table from `simulate`.
        ax: The Axes to draw on. None makes a new figure.

    Example:
        >>> import demon_widget as demon
        >>> results = demon.simulate(["random", "greedy"], range(1, 11), progress=False)
        >>> ax = demon.plots.win_rates(results)
    """
    table = win_rate(results)
    ax = style.bar_axes(ax, list(_by_strategy(results)), "Games won, with 95% interval")
    colours = [style.series(row)["color"] for row in range(len(table))]
    ax.barh(range(len(table)), table["rate"], height=0.6, color=colours, alpha=0.8)
    notes = [
        f"{row['rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})\n"
        f"{row['won']:,} of {row['games']:,}"
        for row in table.to_dict("records")
    ]
    style.whiskers(ax, table["low"], table["high"], notes)
    ax.set_xlim(0, min(1.01, 1.05 * max(table["high"], default=1)))
    _finish(ax, results)
    return ax


def scores(results: DataFrame, ax: Axes | None = None) -> Axes:
    """How often each strategy ended on each score: a histogram a row, all to the same scale.

    Args:
        results: The table from `simulate`.
        ax: The Axes to draw on. None makes a new figure.

    Example:
        >>> import demon_widget as demon
        >>> results = demon.simulate(["random", "greedy"], range(1, 11), progress=False)
        >>> ax = demon.plots.scores(results)
    """
    groups = _by_strategy(results)
    shares = [numpy.bincount(g["score"], minlength=53) / len(g) for g in groups.values()]
    tallest = max((share.max() for share in shares), default=1)
    ax = style.axes(ax, (style.SIZE[0], 1.4 + 0.7 * max(len(groups), 2)))
    floors = [len(groups) - 1 - row for row in range(len(groups))]
    for row, (games, share) in enumerate(zip(groups.values(), shares, strict=True)):
        floor, colour = floors[row], style.series(row)["color"]
        ax.bar(range(53), 0.85 * share / tallest, bottom=floor, width=0.85, color=colour)
        ax.axhline(floor, color=style.GREY, linewidth=0.6)
        peak = int(share.argmax())
        ax.annotate(
            f"{share[peak]:.0%}",
            (peak, floor + 0.85 * share[peak] / tallest),
            xytext=(0, 1),
            textcoords="offset points",
            ha="center",
            va="bottom",
            fontsize="x-small",
        )
        average = mean_score(games["score"])
        interval = f"\n({average.low:.1f} to {average.high:.1f})" if len(games) > 1 else ""
        style.side_note(ax, floor + 0.35, f"mean {average.value:.1f}{interval}")
    style.name_rows(ax, [floor + 0.35 for floor in floors], groups)
    ax.set(xlim=(-0.5, 53.5), ylim=(0, len(groups) + 0.1), xticks=range(0, 53, 13))
    ax.set(xlabel="Score (cards on the foundations; 52 wins)", ylabel="Share of games")
    _finish(ax, results)
    return ax


def convergence(results: DataFrame, ax: Axes | None = None, *, measure: str = "won") -> Axes:
    """How each strategy's estimate settles, and its 95% interval narrows, as games are added.

    Args:
        results: The table from `simulate`.
        ax: The Axes to draw on. None makes a new figure.
        measure: "won" for the win rate, or "score" for the mean score.

    Example:
        >>> import demon_widget as demon
        >>> results = demon.simulate(["random", "greedy"], range(1, 11), progress=False)
        >>> ax = demon.plots.convergence(results, measure="score")
    """
    if measure not in ("won", "score"):
        raise ValueError(f'measure is "won" or "score", not {measure!r}.')
    groups = _by_strategy(results)
    ax = style.axes(ax)
    lines = []
    for number, games in enumerate(groups.values()):
        values = games[measure].to_numpy(dtype=int)
        played = numpy.arange(1, len(values) + 1)
        look = style.series(number)
        colour = look["color"]
        lines += ax.plot(played, values.cumsum() / played, linewidth=2, **look)
        fewest = 1 if measure == "won" else FEWEST_FOR_A_MEAN
        sizes = numpy.unique(numpy.geomspace(1, len(values), CURVE_POINTS).round().astype(int))
        sizes = sizes[sizes >= fewest]
        so_far = [
            rate(values[:size].sum(), size) if measure == "won" else mean_score(values[:size])
            for size in sizes
        ]
        lows, highs = [each.low for each in so_far], [each.high for each in so_far]
        band: dict[str, Any] = {"facecolor": (colour, 0.1), "edgecolor": (colour, 0.6)}
        ax.fill_between(sizes, lows, highs, linestyle=look["linestyle"], linewidth=0.7, **band)
    if measure == "won":
        ax.yaxis.set_major_formatter(style.percentages())
    what = "Games won" if measure == "won" else "Mean score"
    ax.set(xlabel="Games played", ylabel=f"{what}, with 95% interval", xlim=(0, None))
    top = _settled_top(groups, measure)
    ax.set_ylim(-0.02 * top, 1.02 * top)
    ax.xaxis.set_major_locator(style.whole_numbers())
    style.grid(ax, "y")
    style.legend(ax, lines, groups)
    _finish(ax, results)
    return ax


def _settled_top(groups: dict[str, DataFrame], measure: str) -> float:
    """The first few games swing wildly, and must not flatten the rest of the plot."""
    most = 1 if measure == "won" else 52
    highs = (
        rate(games["won"].sum(), len(games)).high if measure == "won" else games["score"].mean()
        for games in groups.values()
    )
    return float(min(most, 2.5 * max(highs, default=most))) or most


def _by_strategy(results: DataFrame) -> dict[str, DataFrame]:
    check_results(results)
    several = results["rules"].nunique() > 1
    groups = results.groupby(["strategy", "rules"], sort=False, observed=True)
    return {f"{name} ({rules})" if several else str(name): games for (name, rules), games in groups}


def _finish(ax: Axes, results: DataFrame) -> None:
    if results["rules"].nunique() == 1:
        ax.set_title(f"Rules: {results['rules'].iloc[0]}", loc="left", fontsize="medium")
    style.say_if_empty(ax, len(results))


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
