import subprocess
import sys

import pytest

from demon_widget import Game, start, stats

from .samples import recorded_game

PILES = ["foundations", "heel", "columns", "hand", "waste"]


def test_a_row_for_the_deal_and_one_a_move():
    game = Game(1)
    game.play("3C-4")
    game.play("draw")
    assert stats(game).to_dict("list") == {
        "move": ["", "3C-4", "draw"],
        "foundations": [1, 1, 1],
        "heel": [13, 12, 12],
        "columns": [4, 5, 5],
        "hand": [34, 34, 31],
        "waste": [0, 0, 3],
        "pass": [1, 1, 1],
        "legal_moves": [2, 2, 3],
        "grace": [False, False, False],
    }
    game.undo()
    assert list(stats(game).index) == [0, 1]


def test_a_whole_game_keeps_52_cards_and_counts_its_passes():
    game = recorded_game(52)
    table = stats(game)
    assert set(table[PILES].sum(axis=1)) == {52}
    assert table["foundations"].iloc[-1] == 52
    assert list(table["pass"].diff() == 1) == list(table["move"] == "redeal")
    assert table["pass"].iloc[-1] == 1 + game.moves.count("redeal") > 1


def test_the_grace_is_marked():
    game = Game(1)
    game.play("3C-4")
    game.play("2D-4")
    assert list(stats(game)["grace"]) == [False, False, True]


def test_a_position_is_not_a_game():
    with pytest.raises(TypeError, match="needs a Game"):
        stats(start(1))


def test_importing_analysis_loads_no_heavy_library():
    code = "import sys, demon_widget.analysis; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "scipy", "numba", "joblib", "matplotlib"} & set(loaded)
