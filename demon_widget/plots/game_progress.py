"""The plot of a game, or of several: a line for each measure, move by move."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .. import solver
from ..analysis.measures import (
    CHANCE,
    STORY,
    Measure,
    MeasuresGiven,
    column,
    first_fault,
    is_grace,
    read_measures,
    story,
    take_reading,
)
from ..model import REDEAL, Game, Move, Position, game_of
from ..model.given_games import stands_for_a_game
from ..wording import told_apart
from . import style

LINES: dict[object, dict[str, Any]] = {
    "foundations": {"color": style.BLUE, "linewidth": 3, "zorder": 5},
    "heel": {"color": style.VERMILION, "linewidth": 2, "linestyle": "--", "zorder": 4},
    "columns": {"color": style.GREEN, "linewidth": 1.6, "linestyle": "-.", "zorder": 3},
    "hand": {"color": style.ORANGE, "linewidth": 0.9},
    "waste": {"color": style.PURPLE, "linewidth": 1.2, "linestyle": ":"},
}
SHADES = {
    "winnable": ("Winnable", style.SKY, None),
    "unwinnable": ("Lost", style.VERMILION, "////"),
    "unknown": ("Unknown", style.GREY, "...."),
}


class _Curve(NamedTuple):
    measure: Measure
    label: str
    heights: list[float]
    look: dict[str, Any]
    fault: str


def progress(
    game: Game | Any,
    ax: Axes | None = None,
    *,
    review: solver.Review | bool | None = None,
    chance: bool = False,
    measures: MeasuresGiven | None = None,
) -> Axes:
    """A game move by move, with the redeals and the grace marked; or several games, to compare.

    Args:
        game: A game, a board or a row of `simulate`'s table. For several, give a list of them, or
            a mapping from their labels.
        ax: The Axes to draw on. None makes a new figure.
        review: Shades one game's moves as winnable, lost or unknown. Give its review, or True to
            make one.
        chance: Adds the fair estimate of the chance of winning, which takes a moment a move.
        measures: Columns of `stats`, "chance", or your own functions of a view. By default they
            are the foundations, the heel and the columns, or for several games the foundations.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> ax = demon.plots.progress({"me": game, "idle": demon.Game(166)}, measures=["heel"])
        >>> ax.figure.savefig("progress.png")
    """
    games = _labelled(game)
    alone = games.get("")
    chosen = read_measures((STORY if alone else STORY[:1]) if measures is None else measures)
    if chance and not any(measure.is_chance for measure in chosen):
        chosen += read_measures(CHANCE)
    if not games or not chosen:
        raise ValueError("Give at least one game and one measure.")
    verdicts = _verdicts(alone, review) if review else ()
    curves = []
    for number, (label, each) in enumerate(games.items()):
        for place, measure in enumerate(chosen):
            # Among several games, the colour tells the game, and the dashes the measure.
            dashes = style.series(place if chosen[1:] else number)["linestyle"]
            look = style.series(number) | {"linestyle": dashes, "linewidth": 2}
            own = f"{label}: {measure.name}" if chosen[1:] else label
            if alone:
                own, look = measure.label, _look(measure, place)
            curves.append(_curve(each, measure, own, look))
    ax = style.axes(ax)
    low, high = _scale(ax, curves)
    keys = [_draw(ax, curve, low, high) for curve in curves]
    if alone:
        keys += _mark_events(
            ax, *story(alone), on_score="foundations" in (m.source for m in chosen)
        )
    keys += [_shade(ax, verdicts, verdict, low, high) for verdict in SHADES if verdicts]
    beside_chance = any(m.is_chance for m in chosen) and not all(m.is_chance for m in chosen)
    if beside_chance:
        _add_chance_axis(ax, low, high)
    labels = [str(key.get_label()) for key in keys]
    style.legend(ax, keys, labels, bbox_to_anchor=(1.16 if beside_chance else 1.01, 1))
    if faults := [textwrap.fill(curve.fault, 70) for curve in curves if curve.fault]:
        ax.set_title("\n".join(faults[:3]), color=style.VERMILION, size="small", parse_math=False)
    return ax


def _labelled(given: Any) -> dict[str, Game]:
    """A game that was given by itself has the empty label."""
    if hasattr(given, "itertuples") and len(given) != 1:
        given = list(given.itertuples())
    if stands_for_a_game(given) or not isinstance(given, Mapping | list | tuple):
        return {"": game_of(given)}
    games = list(map(game_of, given.values() if isinstance(given, Mapping) else given))
    own = (g.player or (f"deal {g.deal}" if isinstance(g.deal, int) else "game") for g in games)
    labels = told_apart(map(str, given) if isinstance(given, Mapping) else own, taken=[""])
    return dict(zip(labels, games, strict=True))


def _verdicts(game: Game | None, review: solver.Review | bool) -> Sequence[str]:
    if not game:
        raise ValueError("A review shades one game: plot that game by itself.")
    found = review if isinstance(review, solver.Review) else solver.review(game)
    if len(found.verdicts) != len(game.positions):
        raise ValueError("This review is of other moves: review the game again.")
    return found.verdicts


def _look(measure: Measure, place: int) -> dict[str, Any]:
    if measure.is_chance:
        return {"color": style.ink(), "linewidth": 1.5, "zorder": 5}
    return LINES[measure.source] if measure.is_pile else style.series(place + 3) | {"linewidth": 2}


def _curve(game: Game, measure: Measure, label: str, look: dict[str, Any]) -> _Curve:
    positions, moves = story(game)
    if isinstance(measure.source, str):
        return _Curve(measure, label, [*column(measure.source, positions, moves)], look, "")
    readings = [take_reading(measure.source, position.view) for position in positions]
    heights = [math.nan if each.number is None else each.number for each in readings]
    return _Curve(measure, label, heights, look, first_fault(measure, readings))


def _scale(ax: Axes, curves: list[_Curve]) -> tuple[float, float]:
    """Set the axes, keeping all that is on them already. Returns the range of the values."""
    counted = [curve for curve in curves if not curve.measure.is_chance]
    names = {curve.measure.label for curve in counted or curves}
    values = [value for curve in counted for value in curve.heights if not math.isnan(value)]
    is_cards = counted and all(curve.measure.is_pile for curve in counted)
    low, high = min([0, *values]), 52 if is_cards else max([0, *values]) or 1
    span, unit = max(10, *(len(curve.heights) - 1 for curve in curves)), (high - low) / 52
    right, bottom, top = 1.02 * span, low - unit, high + 5 * unit
    if ax.has_data():
        right = max(right, ax.get_xlim()[1])
        bottom, top = min(bottom, ax.get_ylim()[0]), max(top, ax.get_ylim()[1])
    ax.set(xlabel="Move", xlim=(-0.01 * right, right), ylim=(bottom, top))
    ax.set_ylabel("Cards" if is_cards else "" if len(names) > 1 else names.pop(), parse_math=False)
    if is_cards:
        ax.set_yticks(range(0, 53, 13))
    elif not counted:
        ax.yaxis.set_major_formatter(style.percentages())
    ax.xaxis.set_major_locator(style.whole_numbers())
    style.grid(ax, "y")
    return low, high


def _draw(ax: Axes, curve: _Curve, low: float, high: float) -> Artist:
    heights, look = curve.heights, curve.look
    if curve.measure.is_chance:
        heights = [low + share * (high - low) for share in heights]
    # Before the first move, this dot is all there is to see.
    ax.scatter(len(heights) - 1, heights[-1], 12 * look["linewidth"], look["color"], zorder=5)
    return ax.plot(heights, label=curve.label, **look)[0]


def _mark_events(
    ax: Axes, positions: Sequence[Position], moves: Sequence[Move], *, on_score: bool
) -> list[Artist]:
    redeals = [number for number, move in enumerate(moves, start=1) if move == REDEAL]
    look: dict[str, Any] = {"linewidth": 0.7, "alpha": 0.6, "zorder": 1}
    ax.vlines(redeals, *ax.get_ylim(), style.GREY, label="Redeal", **look)
    keys: list[Artist] = [
        Line2D([], [], color=style.GREY, marker="|", ms=12, ls="", label="Redeal")
    ]
    if positions[0].grace_left:
        graces = [number for number, move in enumerate(moves, start=1) if is_grace(move)]
        scores = [positions[number].score if on_score else 0 for number in graces]
        keys += ax.plot(graces, scores, "*", color=style.ink(), ms=12, label="Grace", zorder=6)
    return keys


def _add_chance_axis(ax: Axes, low: float, high: float) -> None:
    from ..players import CHANCE_LABEL

    scale: Any = (lambda y: (y - low) / (high - low), lambda share: low + share * (high - low))
    side = ax.secondary_yaxis("right", functions=scale)
    side.set_ticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
    side.set_ylabel(textwrap.fill(CHANCE_LABEL, 45), fontsize="small")


def _shade(ax: Axes, verdicts: Sequence[str], wanted: str, low: float, high: float) -> Artist:
    """A faint tint behind the lines, and above them a bold ribbon that needs no colour."""
    label, colour, hatch = SHADES[wanted]
    spans, left = [], -0.5
    for verdict, run in groupby(verdicts):
        width = len(list(run))
        if verdict == wanted:
            spans.append((left, width))
        left += width
    unit = (high - low) / 52
    look: dict[str, Any] = {"facecolor": colour, "edgecolor": "white", "linewidth": 0}
    ax.broken_barh(spans, (low - unit, 58 * unit), alpha=0.12, zorder=0, **look)
    return ax.broken_barh(
        spans, (high + 2 * unit, 3 * unit), label=label, hatch=hatch, zorder=2, **look
    )
