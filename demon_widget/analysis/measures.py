"""Measures: a number for each position of a game.

A measure is a column of `stats`, "chance", or the user's own function of a view.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from ..execution.tracebacks import last_line
from ..model import REDEAL, Game, Move, Position, View, game_of
from ..players import chance
from ..wording import function_name, quoted, several, storable, told_apart
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame

PILES = ("foundations", "heel", "columns", "hand", "waste")
COLUMNS = (*PILES, "pass", "legal_moves", "grace")
CHANCE = "chance"
# The hand and the waste swap their cards at every pass, and those saw teeth would drown the rest.
STORY = PILES[:3]

OfView = Callable[[View], Any]
MeasuresGiven = str | OfView | Iterable[str | OfView] | Mapping[str, str | OfView]


class Measure(NamedTuple):
    name: str
    source: str | OfView
    """A column's name, or a function."""

    @property
    def label(self) -> str:
        is_ours = self.name == self.source or (self.is_chance and self.name == CHANCE)
        return self.name.replace("_", " ").capitalize() if is_ours else self.name

    @property
    def is_chance(self) -> bool:
        return self.source is chance

    @property
    def is_pile(self) -> bool:
        return self.source in PILES


class Reading(NamedTuple):
    """A function's value as a point on a plot. With no `number` the line has a gap."""

    number: float | None
    fault: str = ""


def read_measures(given: MeasuresGiven) -> list[Measure]:
    """A function is named for itself, unless a mapping names it."""
    if isinstance(given, Mapping):
        names, sources = list(map(str, given)), list(map(_source, given.values()))
    else:
        sources = list(dict.fromkeys(map(_source, several(given))))
        names = [s if isinstance(s, str) else function_name(s) for s in sources]
    named = list(zip(names, sources, strict=True))
    # A function that has a column's name must not take that column's place.
    own = iter(told_apart((name for name, source in named if name != source), ("move", *COLUMNS)))
    return [Measure(name if name == source else next(own), source) for name, source in named]


def column(name: str, positions: Sequence[Position], moves: Sequence[Move]) -> list[int]:
    if name == "pass":
        return list(accumulate((move == REDEAL for move in moves), initial=1))
    if name == "grace":
        return [False, *map(is_grace, moves)]
    if name == "legal_moves":
        return [len(position.legal_moves()) for position in positions]
    pile = PILES.index(name)
    return [pile_sizes(position)[pile] for position in positions]


def take_reading(function: OfView, view: View) -> Reading:
    try:
        value = function(view)
    except (Exception, SystemExit) as error:
        return Reading(None, storable(f"raised {last_line(error)[:200]}"))
    try:
        number = math.nan if value is None else math.fsum([value])
    except (TypeError, ValueError, OverflowError):
        return Reading(None, storable(f"gave {quoted(value)}, which is not a number"))
    return Reading(number if math.isfinite(number) else None)


def first_fault(measure: Measure, readings: Iterable[Reading]) -> str:
    faults = (f"At move {n}, {measure.name} {r.fault}" for n, r in enumerate(readings) if r.fault)
    return next(faults, "")


def pile_sizes(position: Position) -> tuple[int, ...]:
    """The number of cards in each of PILES."""
    in_columns = sum(map(len, position.columns))
    return position.score, len(position.heel), in_columns, len(position.hand), len(position.waste)


def is_grace(move: Move | None) -> bool:
    return move is not None and move.source == "foundation"


def _source(given: object) -> str | OfView:
    if callable(given):
        return given
    name = given.strip().lower().replace(" ", "_") if isinstance(given, str) else None
    if name == CHANCE:
        return chance
    if name not in COLUMNS:
        raise (ValueError if name else TypeError)(
            f"{quoted(given)} is not a measure: choose from {', '.join(COLUMNS)} and {CHANCE}, or "
            "give your own function of a view, with no quotes or brackets."
        )
    return name


def stats(game: Game | Any, *, measures: MeasuresGiven = ()) -> DataFrame:
    """A row for the deal and one for each move, describing the position that it led to.

    The index is the move's number. `pass` counts the passes through the hand from 1, and `grace`
    marks the move that used the grace.

    Args:
        game: A game, a board or a row of `simulate`'s table.
        measures: Adds a column for "chance", and for each of your own functions of a view.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> list(demon.stats(game)["foundations"])
        [1, 2]
    """
    positions, moves = story(game)
    columns: dict[str, list[Any]] = {"move": ["", *map(str, moves)]}
    for name, source in (*read_measures(COLUMNS), *read_measures(measures)):
        if isinstance(source, str):
            columns[name] = column(source, positions, moves)
        else:
            columns[name] = [source(position.view) for position in positions]
    return table_of(zip(*columns.values(), strict=True), list(columns)).rename_axis("move_number")


def story(game: Game | Any) -> tuple[Sequence[Position], Sequence[Move]]:
    """A game's positions and moves, taken at one instant."""
    game = game_of(game)
    with game.lock:
        return game.positions, game.moves
