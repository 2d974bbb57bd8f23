"""Options: the plays that can be made after any amount of drawing, and of moving runs.

Idle moves that can be undone change no option. So a choice that depends on the options alone stands
while the player draws and shuttles towards it, and is worked out only once.
"""

from dataclasses import replace
from typing import NamedTuple

from ...model import DRAW, REDEAL, Move, View
from ...model.cards import Pile
from ...model.moves import card_move
from ...model.reachability import free_stops
from ..approaches import Approach, approaches, before
from .determinize import after
from .memory import remembered


class Option(NamedTuple):
    """The play, and the view once the drawing and shuttling are done."""

    view: View
    move: Move


def options(view: View) -> dict[Option, Approach]:
    """Each different way of making progress, with the nearest approach for it."""
    stops = [] if None in view.hand else free_stops(view)
    alike: dict[tuple[object, ...], list[Approach]] = {}
    for approach in approaches(view):
        alike.setdefault(_effect(view, approach, stops), []).append(approach)
    return {
        _option(view, min(group, key=_arrangement), stops): group[0]
        for _, group in sorted(alike.items())
    }


def _effect(view: View, approach: Approach, stops: list[int]) -> tuple[object, ...]:
    """What an approach does, leaving out what idle moves could undo."""
    move = approach.move
    what = (move.card.index if move.card else -1, move.target, move.under)
    when = (_turned(approach, stops), view.passes_left is not None and REDEAL in approach.draws)
    if move == DRAW:  # Any shuttle can wait until the new cards have been seen.
        return (*what, *when)
    if view.rules.partial_runs and not view.rules.forced_foundations:
        # A run can hop between twins at will, so only the heads of the columns matter.
        heads = tuple(sorted(column[0].index for column in approach.columns if column))
        if move.column:
            target = approach.columns[move.column - 1]
            return (*what, *when, heads, target[0].index if move.under else bool(target))
        return (*what, *when, heads, 0)
    return (*what, *when, *_arrangement(approach))


def _arrangement(approach: Approach) -> tuple[int, tuple[Pile, ...], Pile]:
    """The number of gaps, the columns in a fixed order, and the one that the move goes to."""
    target = approach.columns[approach.move.column - 1] if approach.move.column else ()
    return approach.columns.count(()), tuple(sorted(approach.columns)), target


def _turned(approach: Approach, stops: list[int]) -> int:
    """The size of the waste, or 0 if the move has no use for it and drawing gives it back."""
    return 0 if approach.move.source != "waste" and approach.turned in stops else approach.turned


def _option(view: View, approach: Approach, stops: list[int]) -> Option:
    _, columns, target = _arrangement(approach)
    move = approach.move
    if move.column:
        move = card_move(move.card, move.source, columns.index(target) + 1, move.under)
    then = before(view, approach._replace(columns=columns, turned=_turned(approach, stops)))
    return Option(then, move)


def reveals(option: Option) -> bool:
    """Whether the option shows a card that was hidden."""
    view, move = option
    if view.rules.forced_foundations:
        return after(view, move) is None
    heads = [column[0] for column in view.columns if column]
    return move == DRAW or (len(view.heel) > 1 and (move.source == "heel" or move.card in heads))


def is_grace(option: Option) -> bool:
    return option.move.source == "foundation"


def needs_grace(option: Option, grace: Option) -> bool:
    """Whether an option that follows a grace could not have been taken without it."""
    card, target = option.move.card, option.move.target
    if card is None or card is grace.move.card:
        return target == "column"
    return (card, target) not in _plays_without_grace(grace.view)


@remembered(64)
def _plays_without_grace(view: View) -> set[tuple[object, ...]]:
    graceless = replace(view, grace_left=False)
    return {(each.move.card, each.move.target) for each in approaches(graceless)}


@remembered(1024)
def options_after(option: Option) -> tuple[Option, ...]:
    then = after(*option)
    return tuple(options(then)) if then else ()
