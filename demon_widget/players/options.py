"""Options: plans with their idle moves left out, so that they look the same from every view.

Views that idle moves lead between, in both directions, have the very same options in the same
order. So a choice that depends on the options alone stands while the player draws and shuttles
towards it, and work done for one of those views serves them all.
"""

from __future__ import annotations

from typing import NamedTuple

from ..model import DRAW, REDEAL, Move, View
from ..model.cards import Pile
from ..model.moves import card_move
from .foresight import free_stops
from .plans import Plan, before, plans


class Option(NamedTuple):
    """A move that makes progress, and the view that it is made from."""

    view: View
    move: Move


def options(view: View) -> dict[Option, Plan]:
    """Each different way of making progress, with the nearest plan for it."""
    stops = [] if None in view.hand else free_stops(view)
    alike: dict[tuple[object, ...], list[Plan]] = {}
    for plan in plans(view):
        alike.setdefault(_effect(view, plan, stops), []).append(plan)
    return {
        _option(view, min(group, key=_layout), stops): group[0]
        for _, group in sorted(alike.items())
    }


def _effect(view: View, plan: Plan, stops: list[int]) -> tuple[object, ...]:
    """What a plan does, leaving out what idle moves could undo."""
    move = plan.move
    what = (move.card.index if move.card else -1, move.target, move.under)
    when = (_turned(plan, stops), view.passes_left is not None and REDEAL in plan.draws)
    if move == DRAW:  # Any shuttle can wait until the new cards have been seen.
        return (*what, *when)
    if view.rules.partial_runs and not view.rules.forced_foundations:
        # A run can hop between twins at will, so only the heads of the columns matter.
        heads = tuple(sorted(column[0].index for column in plan.columns if column))
        if move.column:
            target = plan.columns[move.column - 1]
            return (*what, *when, heads, target[0].index if move.under else bool(target))
        return (*what, *when, heads, 0)
    return (*what, *when, *_layout(plan))


def _layout(plan: Plan) -> tuple[int, tuple[Pile, ...], Pile]:
    """The number of gaps, the columns in a fixed order, and the one that the move goes to."""
    target = plan.columns[plan.move.column - 1] if plan.move.column else ()
    return plan.columns.count(()), tuple(sorted(plan.columns)), target


def _turned(plan: Plan, stops: list[int]) -> int:
    """The size of the waste, or 0 if the move has no use for it and drawing gives it back."""
    return 0 if plan.move.source != "waste" and plan.turned in stops else plan.turned


def _option(view: View, plan: Plan, stops: list[int]) -> Option:
    _, columns, target = _layout(plan)
    move = plan.move
    if move.column:
        move = card_move(move.card, move.source, columns.index(target) + 1, move.under)
    then = before(view, plan._replace(columns=columns, turned=_turned(plan, stops)))
    return Option(then, move)
