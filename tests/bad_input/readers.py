"""Each reader of text, with a clean sample and a way to write what it read."""

import json
from collections.abc import Callable
from typing import NamedTuple

from demon_widget import (
    Card,
    Game,
    Move,
    NotationError,
    Position,
    Rules,
    SavedGameError,
    View,
    start,
)
from demon_widget.model import read_deal
from demon_widget.model.solvitaire import from_solvitaire, to_solvitaire

DEAL_1 = (
    "7D 9C 4D 8H 8D 5S JD 6D 9S JC 5D KD 3C | 2D | JH 5H 7H 4H | 2C AD 6S KC KH TH TS JS TD 8S QC "
    "4S 6C 7C AS 5C AH KS 6H QS QH QD 9D 3D 3S AC 4C 2H 8C TC 3H 2S 9H 7S"
)


def sample_game(player="Zoë Ñúñez 李"):
    game = Game(1)
    game.id, game.started, game.player = "a" * 32, "2026-01-05T09:00:00+00:00", player
    for move in ("3C-4", "draw", "6S-3", "draw"):
        game.play(move)
    game.undo()
    return game


class Reader(NamedTuple):
    read: Callable
    write: Callable
    clean: str
    error: type = NotationError


def _indented(text):
    return json.dumps(json.loads(text), indent=2, ensure_ascii=False)


READERS = {
    "card": Reader(Card.parse, str, "TH"),
    "move": Reader(Move.parse, str, "TH-2"),
    "rules": Reader(Rules.of, str, "british, grace=no, passes=3"),
    "deal number": Reader(read_deal, str, "12345"),
    "deal": Reader(read_deal, str, DEAL_1),
    "position": Reader(Position.parse, str, str(sample_game().position)),
    "view": Reader(View.parse, str, str(sample_game().position.view)),
    "solvitaire": Reader(
        from_solvitaire, to_solvitaire, _indented(to_solvitaire(start(1, "canfield")))
    ),
    "result code": Reader(Game.from_code, Game.to_code, sample_game().to_code(), SavedGameError),
    "saved game": Reader(
        Game.from_json, Game.to_json, _indented(sample_game().to_json()), SavedGameError
    ),
}
