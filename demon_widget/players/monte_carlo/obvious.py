"""The obvious move: one that frees the heel, or else sends a card up, with no drawing.

A beginner wants to make it, so a hint either does or says what it would cost.
"""

from ... import solver
from ...model import Move, View
from ..routes import frees_heel
from .candidates import Candidate
from .distinct_plays import DistinctPlay
from .evaluate import Trial, lookahead_after, states_for, trial_of_lookahead


def obvious_moves(view: View, hinted: Move | None = None) -> list[Move]:
    """Those that are more obvious than the hinted move, the most obvious first."""

    def rank(move: Move) -> int:
        if frees_heel(view, move):
            return 0 if len(view.heel) > 2 else 1  # The last two cards are no secret.
        return 1 if move.target == "foundation" else 2

    bar = rank(hinted) if hinted else 2
    moves = (move for move in view.legal_moves() if rank(move) < bar)
    return sorted(moves, key=lambda move: (rank(move), move.target != "foundation"))


def is_obvious(play: DistinctPlay) -> bool:
    return frees_heel(*play) or play.move.target == "foundation"


def trial_with(view: View, move: Move, best: Candidate) -> Trial | None:
    """The trial of a candidate with a move put first, or None if that breaks it."""
    root = lookahead_after(view, None)
    action = root.action(move)
    path = tuple(each for each in best.path if each != action)
    end = best.path and root.along((action, *path))
    return trial_of_lookahead(view, end) if end else None


def costs_nothing(view: View, move: Move, best: Candidate) -> bool:
    """Whether the best candidate can follow the move, and win every determinization that it did."""
    states, rival = states_for(view), trial_with(view, move, best)
    if not rival:
        return False

    def wins(trial: Trial, number: int, more: int = 1) -> bool:
        return trial(number, more * states).verdict == "winnable"

    # A win that the first search missed is no cost, so it gets a longer one.
    return all(
        wins(rival, number) or wins(rival, number, solver.BUDGETS.deeper)
        for number in range(solver.BUDGETS.obvious)
        if wins(best.trial, number)
    )
