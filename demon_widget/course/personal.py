"""A deal of a student's own, proved winnable.

A name must give the same deal in every release, or saved work would stop passing its check. So the
solver, whose answers change as it is tuned, is not asked. The name gives a list of deal numbers,
and the student gets the first that the plain player below wins: its game is the proof. Under rules
so harsh that it wins none, such as the casino's, cards are swapped until it does.

Never change what a function in this file returns. Teachers' solution notebooks name the file, too.
"""

import hashlib
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice
from numbers import Real
from typing import SupportsInt, cast

from ..model import Game, Move, Position, Rules, start
from ..model.deals import dealt_cards, write_deal
from ..model.formats.saved_game import MAX_PLAYER
from ..wording import quoted

DEALS = 10**9
NUMBERED_TRIES = 1000
SWAPS_A_ROUND = 3000
ROUNDS = 20
UNNAMED = "your name"


def deal_for(student: str | int, rules: Rules | str = "british") -> int | str:
    """A winnable deal for this name or student number, the same for ever.

    It is a deal's number; or its text, under rules that are seldom won. Case, spacing, the way an
    accent was typed and a number's leading zeros make no difference.

    Args:
        student: A name or a student number.
        rules: The rules under which the deal must be winnable.

    Example:
        >>> from demon_widget import course
        >>> course.deal_for("Ann Lee") == course.deal_for(" ann  LEE")
        True
    """
    return _first_won(student_key(student), Rules.of(rules))


def student_key(student: object) -> str:
    """One spelling for all the ways of typing a name or a number."""
    # A spreadsheet turns the student number 00123 into 123, and pandas may make that 123.0.
    if isinstance(student, Real) and not isinstance(student, bool) and student % 1 == 0:
        student = str(int(cast(SupportsInt, student)))
    if not isinstance(student, str) or len(student) > MAX_PLAYER:
        raise ValueError(
            f"A student is a whole number or a name of at most {MAX_PLAYER} characters, "
            f"not {quoted(student)}"
        )
    visible = "".join(c for c in student if unicodedata.category(c) not in ("Cf", "Cs"))
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    key = " ".join(folded.replace("\u2019", "'").split())
    if not key:
        raise ValueError("A student's name cannot be blank")
    return str(int(key)) if key.isdecimal() else key


def owner(game: Game) -> str | None:
    """The key of the student whose name a game bears, unless that is blank or the lesson's own."""
    try:
        key = student_key(game.player)
    except ValueError:
        return None
    return None if key == UNNAMED else key


@lru_cache(maxsize=1024)
def _first_won(key: str, rules: Rules) -> int | str:
    draws = _draws(key)
    for deal in islice(draws, NUMBERED_TRIES):
        if plain_game(start(deal, rules))[1].won:
            return deal
    for _ in range(ROUNDS):
        if text := _swap_until_won(draws, rules):
            return text
    raise ValueError(f"These rules ({rules.name}) are too hard for a deal of one's own")


def _draws(key: str) -> Iterator[int]:
    for attempt in count():
        digest = hashlib.sha256(f"{attempt}:{key}".encode()).digest()
        yield int.from_bytes(digest[:8], "big") % DEALS


def _swap_until_won(draws: Iterator[int], rules: Rules) -> str | None:
    """Swap two cards at a time, keeping each swap that does not lower the plain player's score."""
    cards, best = dealt_cards(next(draws)), 0
    for draw in islice(draws, SWAPS_A_ROUND):
        one, other, swapped = draw % 52, draw // 52 % 52, list(cards)
        swapped[one], swapped[other] = cards[other], cards[one]
        text = write_deal(tuple(swapped))
        _, end = plain_game(start(text, rules))
        if end.won:
            return text
        if end.score >= best:
            cards, best = tuple(swapped), end.score
    return None


def plain_game(position: Position) -> tuple[list[Move], Position]:
    """The plain player's moves, and where they end."""
    line, seen = [], set()
    while position not in seen and not position.won:
        seen.add(position)
        moves = [move for move in position.legal_moves() if _is_onward(position, move)]
        if moves:
            line.append(min(moves, key=_urgency))
            position = position.play(line[-1])
    return line, position


def _is_onward(position: Position, move: Move) -> bool:
    if move.source == "column" and move.target == "column":
        return any(column[:1] == (move.card,) for column in position.columns)
    return move.source != "foundation"


def _urgency(move: Move) -> tuple[bool, bool, bool]:
    return move.source == "hand", move.source != "heel", move.target != "foundation"
