"""The `expert` player, whose moves are the hints."""

from __future__ import annotations

from dataclasses import replace

from ..model import DRAW, Move, Position, View
from .advice import book
from .foresight import looking_is_free, require_view, sample, unseen
from .memory import remembered
from .options import options
from .plans import Plan, before, plans
from .race import best_route
from .routes import Route
from .sampling import budget

PLENTY_OF_PASSES = 8


def expert(view: View) -> Move | None:
    """Look through the hand; then guess the hidden cards many times, and solve each guess."""
    plan, _ = decide(view)
    return plan.moves[0] if plan else None


def decide(view: View) -> tuple[Plan | None, Route]:
    """The plan to follow and, if it was chosen by sampling, the route that it starts."""
    require_view(view)
    if unseen(view) <= 1:
        return _nearest_win(view) or book.plan(view), ()
    view = with_passes_to_spare(view)
    if looking_is_free(view):
        return Plan((), (), DRAW, view.columns, len(view.waste)), ()
    choices = options(view)
    if not choices:
        return None, ()
    route = best_route(tuple(choices))
    return choices[route[0]], route


def with_passes_to_spare(view: View) -> View:
    """The view with no limit on passes, if the limit is too far off to plan for."""
    if (view.passes_left or 0) <= PLENTY_OF_PASSES:
        return view
    return replace(view, rules=view.rules.replace(passes=None), passes_left=None)


def _nearest_win(view: View) -> Plan | None:
    """The nearest plan that is proved to keep the win, with the grace only if it must be.

    One hidden card is no secret, so the only sample is the real position.
    """
    if verdict(sample(view, 0)) == "unwinnable":
        return None
    for grace in (False, True):
        for plan in plans(view):
            if (plan.move.source == "foundation") == grace and _keeps_win(view, plan):
                return plan
    return None


def _keeps_win(view: View, plan: Plan) -> bool:
    return verdict(sample(before(view, plan), 0).play(plan.move)) == "winnable"


@remembered(512)
def verdict(position: Position) -> str:
    from ..solver.quick import probe

    return probe(position, budget().endgame_states).verdict
