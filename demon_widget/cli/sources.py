"""Reading whatever a user gives for a deal: a number, a deal's text, or a file."""

import os
import re
import sys

from ..files import MAX_FILE_BYTES, decode, read_text
from ..model import Game, NotationError, Position, Rules, read_deal
from ..model.formats.solvitaire_piles import is_solvitaire
from .values import path


def read_game(source: str, rules: str | None) -> Game:
    """The game that `source` gives or names. "-" is standard input.

    A saved game or a position has rules of its own, which `rules` may not contradict.
    """
    if source == "-":
        return _from_text(decode(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "The input"), rules)
    if not _names_a_file(source):
        return _from_text(source, rules)
    file = path(source)
    text = read_text(file)
    try:
        return _from_text(text, rules)
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def _names_a_file(source: str) -> bool:
    try:
        read_deal(source)
    except NotationError:
        looks_like_one = re.search(r"[/\\]|\.[A-Za-z]\w*$", source) and "\n" not in source
        return bool(looks_like_one) or os.path.exists(source)
    return False


def _from_text(text: str, rules: str | None) -> Game:
    if not text.strip():
        raise NotationError("There is no deal here: it is empty")
    if not text.lstrip().startswith(("{", "[")):
        if "{" in text:
            raise NotationError("There is other text before the JSON: remove it, up to the {")
        return Game(Position.parse(text) if ":" in text else text, rules)
    if is_solvitaire(text):
        return Game(text, rules)
    game = Game.from_json(text)
    if rules is not None and Rules.of(rules) != game.rules:
        raise ValueError(f"This saved game has its own rules ({game.rules.name}): omit --rules")
    return game
