"""The piles on the table, as plain data: what a position and a view have in common."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from .cards import FULL_FOUNDATIONS, SUITS, Card, Pile
from .rules import Rules

FaceDown_co = TypeVar("FaceDown_co", bound=Card | None, covariant=True)


@dataclass(frozen=True, repr=False)
class Piles(Generic[FaceDown_co]):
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

    def goes_up(self, card: Card) -> bool:
        """Whether `card` is the next that its foundation needs."""
        return (card.rank - self.base) % 13 == self.heights[card.index // 13]

    def builds_on(self, card: Card, other: Card) -> bool:
        """Whether these rules let `card` lie on `other` in a column."""
        return card.fits_on(other) and (other.rank != self.base or self.rules.build_on_base)

    def cards_turned(self, hand_size: int) -> int:
        """How many cards a draw turns from a hand of this size."""
        return cards_turned(self.rules, hand_size)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        # Cards and numbers only: the hashes of text and of None differ between processes.
        face_down = tuple(filter(None, self.heel + self.hand))
        flags = (self.grace_left, self.turned_over, self.passes_left or 0)
        return hash((self.heights, self.columns, self.waste, face_down, flags))


AnyPiles = Piles[Card | None]


def awaits_a_card(table: AnyPiles) -> bool:
    """Whether a card that would be face up is still unseen, as it is only in a play's `after`."""
    return None in table.heel[-1:] or None in table.waste


def cards_turned(rules: Rules, hand_size: int) -> int:
    """The rule for drawing: how many cards a draw turns from a hand of this size."""
    if hand_size >= rules.draw_count:
        return rules.draw_count
    return min(hand_size, 1) if rules.last_two_singly else hand_size
