"""What the plots share. Colour never carries a meaning alone: dashes or hatching repeat it."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator, PercentFormatter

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
LONGEST_LINE = 32
MOST_LINES = 3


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


def lettering(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """Users' names as labels, which are never mathematics, and the fonts that can draw them all.

    A letter that no installed font has is spelt as its code, not drawn as a blank box.
    """
    labels = ["\n".join(_wrapped(name)) for name in names]
    fonts = {letter: _font_with(letter) for letter in "".join(labels) if letter != "\n"}
    codes = {ord(letter): f"[{ord(letter):X}]" for letter, font in fonts.items() if font is None}
    families = [*rcParams["font.family"], *dict.fromkeys(filter(None, fonts.values()))]
    return [label.translate(codes).replace("$", r"\$") for label in labels], families


def _wrapped(name: str) -> list[str]:
    lines = [part for line in name.splitlines() for part in textwrap.wrap(line, LONGEST_LINE)]
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "…"]


@cache
def _font_with(letter: str) -> str | None:
    """The family that can draw a letter: "" for the usual font, and None if there is none."""
    if _has(font_manager.findfont(font_manager.FontProperties()), letter):
        return ""
    for font in font_manager.fontManager.ttflist:
        plain = font.style == "normal" and font.weight == 400 and "Last Resort" not in font.name
        if plain and _has(font.fname, letter):
            return font.name
    return None


def _has(font_file: str, letter: str) -> bool:
    try:
        return bool(font_manager.get_font(font_file).get_char_index(ord(letter)))
    except (OSError, RuntimeError):  # matplotlib's list can name a font that has been removed.
        return False
