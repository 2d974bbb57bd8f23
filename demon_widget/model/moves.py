"""Moves, and how they are written."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cache, total_ordering
from itertools import product
from typing import Literal

from ..wording import quoted
from .cards import CARD_PATTERN, PACK, Card, read_cards
from .errors import NotationError
from .normalize import normalize

Source = Literal["heel", "waste", "column", "foundation", "hand"]
Target = Literal["foundation", "column", "waste", "hand"]

_CARD_MOVE = re.compile(rf"({CARD_PATTERN})(\^|->|-|→|TO)?(F|[0-9]{{1,3}})")


@total_ordering
@dataclass(frozen=True, eq=False, repr=False)
class Move:
    """A move. It equals any move with the same notation.

    `move == "draw"` works too, but a set or dict with text for keys needs `str(move)`.

    Args:
        card: The card that moves, or None for a draw or a redeal.
        source: "heel", "waste", "column", "foundation" or "hand". Notation does not say where a
            card lies, so a parsed card move has None until `read_move` matches it to a position.
        target: "foundation", "column", "waste" (a draw) or "hand" (a redeal).
        column: The column that it goes to, from 1 to 4.
        under: Whether it is a grace under the head of that column.

    Example:
        >>> from demon_widget import Move
        >>> move = Move.parse("10♠-2")
        >>> move, move.card.name, move.column
        (TS-2, 'ten of spades', 2)
    """

    card: Card | None
    source: Source | None
    target: Target
    column: int | None = None
    under: bool = False
    notation: str = field(init=False)

    def __post_init__(self) -> None:
        if self.card is None:
            notation = "draw" if self.target == "waste" else "redeal"
        else:
            notation = f"{self.card}{'^' if self.under else '-'}{self.column or 'F'}"
        object.__setattr__(self, "notation", notation)

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read a move such as "draw", "7H-F", "10♠-2" or "7h^2"."""
        if isinstance(text, str) and text in _BY_NOTATION:
            return _BY_NOTATION[text]
        squeezed = "".join(normalize(text, "a move").split())
        if squeezed == "DRAW":
            return DRAW
        if squeezed in ("REDEAL", "RE-DEAL"):
            return REDEAL
        match = _CARD_MOVE.fullmatch(squeezed)
        if not match or match.groups()[1:] == ("^", "F"):
            raise NotationError(
                f"{quoted(text)} is not a move: write draw, redeal, 7H-F (to a foundation), "
                "7H-2 (to column 2) or 7H^2 (a grace under the head of column 2)"
            )
        (card,) = read_cards(match[1])
        if match[3] == "F":
            return card_move(card, None)
        if not 1 <= int(match[3]) <= 4:
            raise NotationError(f"There is no column {match[3]}: the columns are 1 to 4")
        return card_move(card, None, int(match[3]), match[2] == "^")

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return self.notation

    def __eq__(self, other: object) -> bool:
        return self.notation == (other.notation if isinstance(other, Move) else other)

    def __lt__(self, other: Move) -> bool:
        return self.notation < other.notation if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.notation)


DRAW = Move(None, "hand", "waste")
REDEAL = Move(None, "hand", "hand")


@cache
def card_move(
    card: Card, source: Source | None, column: int | None = None, under: bool = False
) -> Move:
    """A move to a column, or with no column to a foundation. Cached: searches make millions."""
    return Move(card, source, "column" if column else "foundation", column, under)


_TARGETS = [(None, False), *product((1, 2, 3, 4), (False, True))]
_BY_NOTATION = {
    move.notation: move
    for move in (DRAW, REDEAL, *(card_move(card, None, *to) for card in PACK for to in _TARGETS))
}
