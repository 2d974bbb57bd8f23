"""Strategy."""

from functools import cache
from statistics import fmean
from typing import Any

from ...analysis.referee import Outcome, Strategy, play_game
from ...model import Game, Move, View, start
from ..exercise import Attempt, MistakeError, exercise, shown
from .samples import sample_positions

TRIAL_DEALS = range(1001, 1101)
LEAD = 2
MOVE_SECONDS = 10


@exercise("4.1")
def upward_moves(function: Any) -> None:
    attempt = Attempt(function)
    hint = "It must hold every legal move whose target is a foundation, and no other."
    for view in (position.view for position in sample_positions()):
        ups = [move for move in view.legal_moves() if move.target == "foundation"]
        attempt.expect(view, gives=ups, hint=hint)


@exercise("4.2", points=2)
def heel_first(function: Any) -> None:
    attempt = Attempt(function)
    for view in (position.view for position in sample_positions() if not position.won):
        choice, best = attempt(view), _heel_first(view)
        if best is None:
            attempt.require(choice is None, f"gave {shown(choice)}, but here it should resign.")
            continue
        is_legal = isinstance(choice, Move | str) and choice in view.legal_moves()
        attempt.require(is_legal, f"gave {shown(choice)}, which is not one of the legal moves.")
        attempt.require(
            _rung(view.read_move(choice)) == _rung(best),
            f"chose {choice}, but a move higher on the list can be played here.",
        )


@exercise("4.3")
def tally(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Compare the two scores on each deal in turn. The order is ahead, level, behind."
    for first, second, counts in (
        ([9, 4, 52, 7], [3, 4, 20, 2], [3, 1, 0]),
        ([1, 8, 30, 5, 5, 6], [2, 7, 31, 5, 5, 9], [1, 2, 3]),
        ([], [], [0, 0, 0]),
    ):
        attempt.expect(first, second, gives=counts, hint=hint)


@exercise("4.4")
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


@exercise("4.5", points=3)
def my_strategy(function: Any) -> None:
    Attempt(function)(start(TRIAL_DEALS[0]).view)
    games = {}
    for deal in TRIAL_DEALS:
        game = games[deal] = play_game(function, start(deal), deal, MOVE_SECONDS)
        if game.ended in ("illegal", "error"):
            fault = f"It failed in this position, on deal {deal}. {game.message}"
            raise MistakeError(fault, _end(deal, game))
    score = fmean(game.score for game in games.values())
    needed = fmean(_scores(_heel_first, TRIAL_DEALS)) + LEAD
    if score < needed:
        deal = min(games, key=lambda deal: (games[deal].ended == "stuck", games[deal].score))
        raise MistakeError(
            f"Its mean score is {score:.2f}, and it needs {needed:.2f} to be {LEAD} cards ahead of "
            f"heel_first.\nOn deal {deal} it got no further than this. {games[deal].message}",
            _end(deal, games[deal]),
        )


def _rung(move: Move) -> int:
    """A move's place on heel_first's list; 4 if it is not on the list."""
    tests = (move.source == "heel", move.target == "foundation", move.source == "waste")
    return (*tests, move.source == "hand", True).index(True)


def _heel_first(view: View) -> Move | None:
    return min((move for move in view.legal_moves() if _rung(move) < 4), key=_rung, default=None)


@cache
def _scores(strategy: Strategy, deals: range) -> list[int]:
    return [play_game(strategy, start(deal), deal, MOVE_SECONDS).score for deal in deals]


def _end(deal: int, outcome: Outcome) -> View:
    game = Game(deal)
    for move in outcome.moves.split():
        game.play(move)
    return game.position.view
