"""Reading a student's answer, and writing it in feedback."""

import re
import reprlib
from numbers import Real
from typing import Any

from ...model import Card, Game, NotationError, Position, Table, View, cards
from ...model.cards import RANK_NAMES, SUIT_NAMES
from ...model.normalize import normalize
from ..exercise import MistakeError

WORDS = (
    {name: str(Card(rank, "S"))[0] for rank, name in RANK_NAMES.items()}
    | {word: suit for suit, name in SUIT_NAMES.items() for word in (name, name.removesuffix("s"))}
    | dict.fromkeys(("the", "of", "and"), "")
)


def require(condition: object, message: str, picture: Table[Any] | None = None) -> None:
    """Unless the condition holds, fail with this message, and draw the position above it."""
    if not condition:
        raise MistakeError(message, picture)


def read_number(answer: Any) -> float:
    """The number that a student gave."""
    advice = " Write it with no quotes." if isinstance(answer, str) else ""
    require(kind_of(answer) == "a number", f"The answer is a number, not {shown(answer)}.{advice}")
    return float(answer)


def read_cards(answer: Any) -> tuple[Card, ...]:
    """The cards that a student wrote, as "3S" or "3♠" or in words."""
    text = " ".join(map(str, answer)) if isinstance(answer, list | tuple | set) else str(answer)
    try:
        words = re.split(r"[\s,.&+/-]+", normalize(text, "a card"))
        return cards.read_cards(" ".join(filter(None, (WORDS.get(w.lower(), w) for w in words))))
    except NotationError:
        raise MistakeError(
            f"The check cannot read {shown(answer)}. Give each card's rank and then its suit, in "
            'quotes, such as "ten of clubs" or "10C".'
        ) from None


def read_game(board: Any) -> Game:
    """The game on a student's board."""
    game = getattr(board, "game", board)
    if not isinstance(game, Game):
        raise MistakeError(
            f"The check needs the board, but was given {shown(board)}. "
            "This exercise is answered by playing: run the board's cell as it came."
        )
    return game


def shown(value: object) -> str:
    """A value as it should appear in feedback. A position is drawn above the message."""
    if isinstance(value, Position | View):
        return type(value).__name__.lower()
    if isinstance(value, Card):
        return value.symbol
    if callable(value):
        return str(getattr(value, "__name__", "board" if hasattr(value, "game") else "function"))
    if hasattr(value, "game"):
        return "board"
    brief = reprlib.Repr()
    brief.maxlist = brief.maxtuple = 20
    brief.maxstring = brief.maxother = 60
    return brief.repr(value)


def kind_of(value: object) -> str:
    # NumPy's booleans are not Python's.
    if type(value).__name__ in ("bool", "bool_"):
        return "True or False"
    if isinstance(value, Real):
        return "a number"
    if isinstance(value, str):
        return "a string"
    return "a list" if isinstance(value, list | tuple) else f"a {type(value).__name__}"
