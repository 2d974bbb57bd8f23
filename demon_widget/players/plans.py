"""Plans: what `expert` will do, up to the next hidden card that could change its mind.

A plan is found by playing `expert` forward, and not by trusting the macro-move that it has in mind.
So the plan after its first move is the rest of it, and nothing that a hint promises is dropped.
"""

from collections.abc import Iterable
from dataclasses import fields
from itertools import accumulate, repeat
from typing import NamedTuple

from .. import solver
from ..model import DRAW, Move, Position, View
from .monte_carlo.determinize import determinize, is_news, require_view
from .monte_carlo.memory import remembered
from .monte_carlo.policy import expert, is_looking


class Planned(NamedTuple):
    """A move of a plan, with the views before and after it.

    If it `reveals` a card, `then` holds a stand-in for that card, which must never be shown.
    """

    view: View
    move: Move
    then: View
    reveals: bool

    @property
    def is_shuttle(self) -> bool:
        """Whether it only moves a run between columns, and sets off no refill or forced move."""
        before, after = ((each.heights, len(each.heel)) for each in (self.view, self.then))
        return self.move.source == self.move.target == "column" and before == after


Plan = tuple[Planned, ...]


def plan_from(view: View) -> Plan:
    """The plan, which is empty if the game is won or stuck."""
    require_view(view)
    plan: list[Planned] = []
    plays = 0
    while plays < solver.BUDGETS.plan and (planned := _next(view)):
        if is_looking(view):
            return (*plan, *_look(view))
        plan.append(planned)
        if planned.reveals or _is_down_to_the_grace(planned):
            break
        view = planned.then
        plays += bool(planned.move.card) and not planned.is_shuttle
    return tuple(plan)


def planned_move(view: View, move: Move) -> Planned:
    then = determinize(view, 0).play(move).view
    return Planned(view, move, then, is_news(view, then))


def open_plan(position: Position, moves: Iterable[Move]) -> Plan:
    """A line that the solver found, as the plan of a player who sees every card."""
    positions = list(accumulate(moves := list(moves), Position.play, initial=position))
    views = [View(*(getattr(each, part.name) for part in fields(each))) for each in positions]
    return tuple(map(Planned, views, moves, views[1:], repeat(False)))


def _is_down_to_the_grace(planned: Planned) -> bool:
    """Whether the plan should stop here, since all that follows is a grace that gains nothing."""
    if planned.move.source == "foundation" and planned.view.only_grace_left:
        back = _next(planned.then)
        return back is not None and back.move == f"{planned.move.card}-F"
    # A draw counts only if it is the one that shows that nothing but the grace is left.
    counts = planned.move.card or not planned.view.only_grace_left
    if not (counts and planned.then.grace_left and planned.then.only_grace_left):
        return False
    last = plan_from(planned.then)[-1]
    return not (last.reveals or last.then.won)


def _look(view: View) -> Plan:
    """A free look through the hand, which goes on whatever cards it shows."""
    plan = [planned_move(view, DRAW)]
    while is_looking(plan[-1].then):
        plan.append(planned_move(plan[-1].then, DRAW))
    return tuple(plan)


@remembered(1024)
def _next(view: View) -> Planned | None:
    move = expert(view)
    return planned_move(view, move) if move else None
