"""Strategy."""

from functools import cache
from statistics import fmean
from typing import Any

from demon_widget import Move, Position, View
from demon_widget.course.authoring import Attempt, Exercises, require, sample_positions, shown

TRIAL_DEALS = range(1001, 1101)
LEAD = 2
# Nothing is left to draw and no card can go up, but 10♥ can move to another column.
NOTHING_ON_THE_LIST = """
rules: british
base: A
foundations: 9C KD 8H 9S
heel: 9H TC TS JH QS QH KH KC
column 1: JC TH
column 2: JS
column 3: QC
column 4: KS
hand:
waste:
grace left: no
redeals left: no limit
turned over: yes
"""

exercises = Exercises()


@exercises.add("4.1")
def upward_moves(function: Any) -> None:
    attempt = Attempt(function)
    hint = "It must hold every legal move whose target is a foundation, and no other."
    for view in (position.view for position in sample_positions()):
        ups = [move for move in view.legal_moves() if move.target == "foundation"]
        attempt.expect(view, gives=ups, hint=hint)


@exercises.add("4.2", points=2)
def heel_first(function: Any) -> None:
    attempt = Attempt(function)
    positions = (*sample_positions(), Position.parse(NOTHING_ON_THE_LIST))
    for view in (position.view for position in positions if not position.won):
        choice, best = attempt(view), _heel_first(view)
        if best is None:
            attempt.require(
                choice is None,
                f"gave {shown(choice)}, but no move on the list can be played here. What then?",
            )
            continue
        attempt.require(choice is not None, "gave None, but a move on the list can be played here.")
        is_legal = isinstance(choice, Move | str) and choice in view.legal_moves()
        attempt.require(is_legal, f"gave {shown(choice)}, which is not one of the legal moves.")
        attempt.require(
            _rung(view.read_move(choice)) == _rung(best),
            f"chose {choice}, but a move higher on the list can be played here.",
        )


@exercises.add("4.3")
def tally(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Compare the two scores on each deal in turn. The order is ahead, level, behind."
    for first, second, counts in (
        ([9, 4, 52, 7], [3, 4, 20, 2], [3, 1, 0]),
        ([1, 8, 30, 5, 5, 6], [2, 7, 31, 5, 5, 9], [1, 2, 3]),
        ([], [], [0, 0, 0]),
    ):
        attempt.expect(first, second, gives=counts, hint=hint)


@exercises.add("4.4")
def gains(function: Any) -> None:
    def resign(view: View) -> None:
        return None

    def simple(view: View) -> Move | None:
        return _heel_first(view)

    attempt = Attempt(function)
    hint = "Play both on the deals given. On each, take the second's score from the first's."
    for first, second, deals in ((simple, resign, range(1, 6)), (resign, simple, range(20, 24))):
        pairs = zip(_scores(first, deals), _scores(second, deals), strict=True)
        attempt.expect(first, second, deals, gives=[a - b for a, b in pairs], hint=hint)


@exercises.add("4.5", points=3)
def my_strategy(function: Any) -> None:
    games = Attempt(function).play(TRIAL_DEALS)
    score = fmean(game.score for game in games)
    needed = fmean(_scores(_heel_first, TRIAL_DEALS)) + LEAD
    worst = min(games, key=lambda game: (game.status == "stuck", game.score))
    gave_up = (
        " It returned None here, or went round in circles." if worst.status == "playing" else ""
    )
    require(
        score >= needed,
        f"Its mean score is {score:.2f}, and it needs {needed:.2f} to be {LEAD} cards ahead of "
        f"heel_first.\nOn deal {worst.deal} it got no further than this.{gave_up}",
        worst.position.view,
    )


def _rung(move: Move) -> int:
    """A move's place on heel_first's list; 4 if it is not on the list."""
    tests = (move.source == "heel", move.target == "foundation", move.source == "waste")
    return (*tests, move.source == "hand", True).index(True)


def _heel_first(view: View) -> Move | None:
    return min((move for move in view.legal_moves() if _rung(move) < 4), key=_rung, default=None)


@cache
def _scores(strategy: Any, deals: range) -> list[int]:
    return [game.score for game in Attempt(strategy).play(deals)]
