"""Lines past the next hidden card: a plan, and then a win on some guess at the heel.

A play may be for a card that the plan does not reach, and only such a line can name it. The guesses
are the coach's own, so nothing here depends on the real order of the heel.
"""

from collections.abc import Iterator
from functools import reduce

from .. import solver
from ..model import Move, Position
from ..model.needs import Blocked
from .monte_carlo.determinize import determinize, unseen
from .monte_carlo.memory import remembered
from .monte_carlo.policy import verdict_within
from .plans import Plan

StartAndMoves = tuple[Position, tuple[Move, ...]]
# How many of them are read for one sentence.
WINS_READ = 4


def line_of(plan: Plan) -> StartAndMoves | None:
    """None if the hand is unseen, since another line's draws would then show other cards."""
    view = plan[0].view
    return None if None in view.hand else (determinize(view, 0), tuple(at.move for at in plan))


def guessed_wins(plan: Plan, lost_by: Move | None = None) -> Iterator[StartAndMoves]:
    """With `lost_by`, only on guesses where the solver finds no win after that move."""
    view, line = plan[0].view, line_of(plan)
    if line and unseen(view) > 1 and plan[-1].reveals and not view.rules.forced_foundations:
        for number in range(solver.BUDGETS.obvious):
            position = determinize(view, number)
            if lost_by and verdict_within(position.play(lost_by), solver.BUDGETS.win) == "winnable":
                continue
            if win := _win(reduce(Position.play, line[1], position)):
                yield position, line[1] + win


def is_in_sight(blocked: Blocked, plan: Plan) -> bool:
    """Whether it can be told without naming a card that has not been seen."""
    heel = determinize(plan[0].view, 0).heel
    return not {*blocked.cards} & {*heel[:-1]}


@remembered(256)
def _win(position: Position) -> tuple[Move, ...]:
    return solver.quick_win(position, solver.BUDGETS.win)
