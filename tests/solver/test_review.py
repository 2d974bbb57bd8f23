import random
import threading
from functools import reduce

import pytest

from demon_widget import Game, Position, review, solve, start
from demon_widget.solver import decide
from demon_widget.solver.backend import BUDGETS


def careless_game(deal, rules="canfield"):
    game, rng = Game(deal, rules), random.Random(deal)
    while game.status == "playing" and len(game.moves) < 120:
        moves = game.position.legal_moves()
        game.play(rng.choice([move for move in moves if move.source == "waste"] or moves))
    return game


def test_the_losing_move_is_the_one_between_a_win_and_a_proved_loss():
    blamed = 0
    for deal in range(1, 16):
        game = careless_game(deal)
        found = review(game)
        if found.losing_move is None:
            continue
        blamed += 1
        before, after = game.positions[found.last_winnable : found.first_unwinnable + 1]
        assert before.play(found.losing_move) == after
        assert solve(after).verdict == "unwinnable"
        assert reduce(Position.play, found.better_line, before).won
        assert found.better_line == solve(before).moves
        assert found.better_move == found.better_line[0] != found.losing_move
        assert found.summary.startswith(f"Move {found.first_unwinnable} (")
        lost = len(game.positions) - found.first_unwinnable
        assert found.verdicts == ("winnable",) * found.first_unwinnable + ("unwinnable",) * lost
    assert blamed >= 5


def test_a_game_that_is_won_or_can_still_be_won_has_no_losing_move():
    game = Game(2)
    for number, move in enumerate(solve(game.position).moves):
        if number in (0, 20):
            found = review(game)
            assert (found.last_winnable, found.first_unwinnable) == (number, None)
            assert "can still be won" in found.summary
        game.play(move)
    found = review(game)
    assert (found.last_winnable, found.losing_move) == (len(game.moves), None)
    assert str(found).startswith("You won")


def test_a_deal_that_could_never_be_won_blames_no_move():
    deal = next(n for n in range(99) if decide(start(n, "canfield"), 999).verdict == "unwinnable")
    found = review(careless_game(deal))
    assert (found.last_winnable, found.first_unwinnable, found.better_move) == (None, 0, None)
    assert "could not be won from the start" in found.summary


def test_an_undecided_search_says_so_and_blames_no_move(monkeypatch):
    monkeypatch.setattr(BUDGETS, "review_rounds", (300,))
    found = review(careless_game(100040, "british"))
    assert (found.last_winnable, found.losing_move, found.verdicts[0]) == (None, None, "unknown")
    assert "undecided" in found.summary


def test_a_stopped_review_claims_nothing():
    stop = threading.Event()
    stop.set()
    assert set(review(careless_game(1), stop=stop).verdicts) == {"unknown"}


def test_review_takes_a_game():
    with pytest.raises(TypeError, match=r"board\.game"):
        review(start(1))
