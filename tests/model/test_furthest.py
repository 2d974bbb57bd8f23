"""The best that a game has reached is never lost."""

import copy
import random

import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.model import Game


def test_a_win_outlives_two_undos_and_another_move(tmp_path):
    ending = course.puzzle("grace-2")
    game = Game(ending.position).fork(ending.line)
    game.go_to(len(ending.line) - 2)
    game.play(game.position.legal_moves()[-1])
    game.save(tmp_path / "game.json")
    assert not game.undone and game.status != "won"
    for kept in (game, game.fork(), copy.deepcopy(game), Game.load(tmp_path / "game.json")):
        assert kept.furthest.won
    assert list(demon.analysis.history(tmp_path)["won"]) == [1]


def test_a_fork_with_a_line_of_its_own_has_its_own_furthest():
    game = Game(166).fork(["4C-F"])
    game.restart()
    game.play("draw")
    assert (game.furthest.score, game.fork(["draw"]).furthest.score) == (2, 1)


@pytest.mark.parametrize("seed", range(5))
def test_furthest_has_the_best_score_ever_reached(seed):
    chance, ending = random.Random(seed), course.puzzles(grade=3)[seed]
    game, best = Game(ending.position), ending.position.score
    for _ in range(120):
        if chance.random() < 0.15 or not game.position.legal_moves():
            game.go_to(chance.randint(0, len(game.moves + game.undone)))
        else:
            game.play(chance.choice(game.position.legal_moves()))
        best, loaded = max(best, game.score), Game.from_json(game.to_json())
        assert game.furthest.score == best and loaded.furthest == game.furthest
        game = chance.choice([game, game.fork(), loaded])
