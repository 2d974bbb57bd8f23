"""What a position and a view have in common: the piles, and all that follows from sight."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import Generic, TypeVar

from .cards import FULL_FOUNDATIONS, SUITS, Card, Pile
from .errors import IllegalMoveError
from .legal import find_legal_moves, moves_like
from .move_words import describe_move, explain_refusal
from .moves import Move
from .rules import Rules
from .stuck import can_progress

FaceDown_co = TypeVar("FaceDown_co", bound=Card | None, covariant=True)


@dataclass(frozen=True, repr=False)
class Table(Generic[FaceDown_co]):
    """The piles of a game. The last card of each is the one in play.

    `heights` counts the cards on each suit's foundation. `passes_left` counts the redeals left,
    and is None when there is no limit. `turned_over` says whether there has been a redeal.
    """

    rules: Rules
    base: int
    heights: tuple[int, ...]
    heel: tuple[FaceDown_co, ...]
    columns: tuple[Pile, ...]
    hand: tuple[FaceDown_co, ...]
    waste: Pile
    grace_left: bool
    passes_left: int | None
    turned_over: bool

    @property
    def foundations(self) -> dict[str, Pile]:
        """Each suit's foundation."""
        piles = zip(SUITS, FULL_FOUNDATIONS[self.base], self.heights, strict=True)
        return {suit: cards[:height] for suit, cards, height in piles}

    @property
    def score(self) -> int:
        """The number of cards on the foundations."""
        return sum(self.heights)

    @property
    def won(self) -> bool:
        return self.score == 52

    @property
    def status(self) -> str:
        """Whether the game is "playing", "won" or "stuck". Stuck is not unwinnable."""
        if self.won:
            return "won"
        return "playing" if self._outlook != "nothing" else "stuck"

    @property
    def only_grace_left(self) -> bool:
        """Whether the game would be stuck but for the grace."""
        return not self.won and self._outlook == "grace"

    def legal_moves(self) -> list[Move]:
        """Every legal move, in the order of their notation."""
        return self._legal_moves.copy()

    def read_move(self, move: Move | str) -> Move:
        """The legal move that `move` names, or an error that says why there is none."""
        if not isinstance(move, Move):
            move = Move.parse(move)
        for legal in moves_like(self, move):
            if legal.notation == move.notation:
                return legal
        raise IllegalMoveError(explain_refusal(self, move))

    def describe(self, move: Move | str) -> str:
        """A legal move in words: "8♣ from the heel onto 9♦"."""
        return describe_move(self, self.read_move(move))

    def goes_up(self, card: Card) -> bool:
        """Whether `card` is the next that its foundation needs."""
        return (card.rank - self.base) % 13 == self.heights[card.index // 13]

    def builds_on(self, card: Card, other: Card) -> bool:
        """Whether these rules let `card` lie on `other` in a column."""
        return card.fits_on(other) and (other.rank != self.base or self.rules.build_on_base)

    def cards_turned(self, hand_size: int) -> int:
        """How many cards a draw turns from a hand of this size."""
        if hand_size >= self.rules.draw_count:
            return self.rules.draw_count
        return min(hand_size, 1) if self.rules.last_two_singly else hand_size

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Cards and numbers only: the hashes of text and of None differ between processes.
        face_down = tuple(filter(None, self.heel + self.hand))
        flags = (self.grace_left, self.turned_over, self.passes_left or 0)
        return hash((self.heights, self.columns, self.waste, face_down, flags))

    @cached_property
    def _legal_moves(self) -> list[Move]:
        return sorted(find_legal_moves(self), key=attrgetter("notation"))

    @cached_property
    def _outlook(self) -> str:
        if (self.hand and not self.turned_over) or can_progress(self, with_grace=False):
            return "progress"
        return "grace" if self.grace_left and can_progress(self, with_grace=True) else "nothing"

    def _repr_svg_(self) -> str:
        from .picture import picture

        return picture(self)


AnyTable = Table[Card | None]
