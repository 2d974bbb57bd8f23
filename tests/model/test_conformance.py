"""Games computed by a separate program from the written rules."""

import json
from pathlib import Path

import pytest

import demon_widget as demon

LINES = (Path(__file__).parents[1] / "data" / "games.jsonl").read_text().splitlines()
GAMES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"{game['rules']}-{game['deal']}")
def test_every_step_agrees(game):
    position = demon.start(game["deal"], game["rules"])
    for move, legal, status in game["steps"]:
        for table in (position, position.view):
            assert " ".join(map(str, table.legal_moves())) == legal
            assert table.status == status
        position = position.play(move)
    assert (position.score, position.status) == (game["score"], game["status"])
