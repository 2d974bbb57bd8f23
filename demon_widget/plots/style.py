"""What the plots share. Colour never carries a meaning alone: dashes or hatching repeat it."""

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator, PercentFormatter

from .labels import lettering

# Okabe and Ito's colours, which colour-blind readers can tell apart, less their yellow and black,
# which would vanish on one theme or the other.
BLUE, VERMILION, GREEN = "#0072b2", "#d55e00", "#009e73"
PURPLE, ORANGE, SKY, GREY = "#cc79a7", "#e69f00", "#56b4e9", "#8c8c8c"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)
DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))

SIZE = (8.0, 3.6)
BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "frameon": False}
ABOVE: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1), "frameon": False}
BELOW: dict[str, Any] = {"loc": "upper right", "bbox_to_anchor": (1, -0.07), "frameon": False}


def axes(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        # Opaque, so that the ink shows whatever the colour of the page behind it.
        paper = to_rgb(rcParams["figure.facecolor"])
        _, ax = pyplot.subplots(figsize=size, layout="constrained", facecolor=paper)
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be a matplotlib Axes, not a {type(ax).__name__}.")
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_axisbelow(True)
    return ax


def ink() -> Any:
    return rcParams["text.color"]


def series(number: int) -> dict[str, Any]:
    """Thirty different lines."""
    return {"color": COLOURS[number % len(COLOURS)], "linestyle": DASHES[number % len(DASHES)]}


def name_rows(ax: Axes, heights: Sequence[float], names: Iterable[str]) -> None:
    labels, families = lettering(names)
    ax.set_yticks(heights, labels, fontfamily=families)
    ax.tick_params(axis="y", length=0)


def legend(ax: Axes, handles: Sequence[Any], names: Iterable[str], **place: Any) -> None:
    """Beside the plot, where it can hide nothing."""
    labels, families = lettering(names)
    # Set afterwards, since matplotlib would leave out a name that starts with an underscore.
    box = ax.legend(handles, ["-"] * len(handles), prop={"family": families}, **BESIDE | place)
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set_text(label)


def grid(ax: Axes, axis: Any) -> None:
    ax.grid(axis=axis, color=GREY, alpha=0.3, linewidth=0.6)


def whole_numbers() -> MaxNLocator:
    return MaxNLocator(integer=True, steps=[1, 2, 5, 10])


def percentages() -> PercentFormatter:
    return PercentFormatter(xmax=1)


def bar_axes(ax: Axes | None, names: Sequence[str], what: str) -> Axes:
    """A row for each name, the first at the top, against a share."""
    ax = axes(ax, (SIZE[0], 1.5 + 0.4 * max(len(names), 2)))
    name_rows(ax, range(len(names)), names)
    ax.set_ylim(max(len(names), 1) - 0.4, -0.6)
    ax.xaxis.set_major_formatter(percentages())
    ax.set_xlabel(what)
    grid(ax, "x")
    return ax


def whiskers(ax: Axes, lows: Any, highs: Any, notes: Sequence[str]) -> Any:
    """Draw each row's interval, with its figures at the side."""
    rows = range(len(notes))
    for row, note in enumerate(notes):
        side_note(ax, row, note)
    half = (highs - lows) / 2
    return ax.errorbar(lows + half, rows, xerr=half, fmt="none", color=ink(), capsize=4)


def side_note(ax: Axes, y: float, note: str) -> None:
    ax.annotate(note, (1.02, y), xycoords=("axes fraction", "data"), va="center", fontsize="small")


def say_if_empty(ax: Axes, count: int) -> None:
    if not count:
        ax.text(0.5, 0.5, "No games yet", transform=ax.transAxes, ha="center", va="center")
