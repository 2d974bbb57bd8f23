"""Measures: a number for each position of a game.

A measure is a column of `stats`, "chance", or the user's own function of a view.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ..execution.tracebacks import last_line
from ..model import REDEAL, Move, Position, View
from ..wording import function_name, quoted, storable, told_apart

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
        return self.source is _chance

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
        several = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
        sources = list(dict.fromkeys(map(_source, several)))
        names = [
            s if isinstance(s, str) else CHANCE if s is _chance else function_name(s)
            for s in sources
        ]
    # A function that has a column's name must not take that column's place.
    own = iter(
        told_apart((n for n, s in zip(names, sources, strict=True) if n != s), ("move", *COLUMNS))
    )
    return [Measure(n if n == s else next(own), s) for n, s in zip(names, sources, strict=True)]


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
        is_ours = (
            getattr(given, "__module__", "") == "demon_widget.players.monte_carlo.win_probability"
        )
        return _chance if is_ours and function_name(given) == CHANCE else given
    name = given.strip().lower().replace(" ", "_") if isinstance(given, str) else None
    if name == CHANCE:
        return _chance
    if name not in COLUMNS:
        raise (ValueError if name else TypeError)(
            f"{quoted(given)} is not a measure: choose from {', '.join(COLUMNS)} and {CHANCE}, or "
            "give your own function of a view, with no quotes or brackets."
        )
    return name


def _chance(view: View) -> float:
    from ..players import chance

    return chance(view)
