"""The 52 cards, and how they are written."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import FrozenInstanceError
from functools import total_ordering

from ..wording import quoted
from .errors import NotationError
from .normalize import normalize

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(enumerate(_RANK_NAMES.split(), start=1))
RANK_SYMBOLS = {rank: letter.replace("T", "10") for rank, letter in enumerate(RANKS, start=1)}

CARD_PATTERN = r"(?:10|[A2-9TJQK])\s*[CDHS]"

# A kind is a rank and a colour. The 26 form one cycle, in which each fits on the next.
KINDS = 26


@total_ordering
class Card:
    """A playing card. There is one object for each of the 52, and it never changes.

    Args:
        rank: From 1 (ace) to 13 (king).
        suit: "C", "D", "H" or "S".

    Example:
        >>> from demon_widget import Card
        >>> Card(13, "H").name
        'king of hearts'
        >>> Card.parse("KH").fits_on(Card.parse("A♠"))
        True
    """

    __slots__ = ("index", "kind", "rank", "red", "suit")
    index: int
    kind: int
    rank: int
    red: bool
    suit: str

    # Sharing the 52 objects makes comparing piles quick.
    def __new__(cls, rank: int, suit: str) -> Card:
        if rank not in RANK_NAMES or suit not in SUIT_NAMES:
            raise ValueError("A card has a rank from 1 to 13 and a suit from C, D, H and S")
        return PACK[SUITS.index(suit) * 13 + rank - 1]

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read a card such as "7H", "10d" or "Q♠"."""
        cards = read_cards(normalize(text, "a card"))
        if len(cards) != 1:
            raise NotationError(f"{quoted(text)} is not one card, such as 7H or 10D")
        return cards[0]

    @property
    def symbol(self) -> str:
        """The card as a player sees it: "10♥"."""
        return RANK_SYMBOLS[self.rank] + SUIT_SYMBOLS[self.suit]

    @property
    def name(self) -> str:
        """The card as a player says it: "ten of hearts"."""
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"

    def fits_on(self, other: Card) -> bool:
        """Whether `other` is a rank higher and of the other colour. A king fits on an ace."""
        return (self.kind + 1) % KINDS == other.kind

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    __repr__ = __str__

    def __lt__(self, other: Card) -> bool:
        return self.index < other.index if isinstance(other, Card) else NotImplemented

    def __hash__(self) -> int:
        # The same in every process, so that a strategy that loops over a set repeats.
        return self.index

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError("A card cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError("A card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[int, str]]:
        return Card, (self.rank, self.suit)


def _make_card(index: int) -> Card:
    card = object.__new__(Card)
    suit, rank = SUITS[index // 13], index % 13 + 1
    red = suit in "DH"
    kind = (rank if rank % 2 == red else rank + 13) % KINDS  # Red kinds are odd.
    facts = {"index": index, "kind": kind, "rank": rank, "red": red, "suit": suit}
    for name, value in facts.items():
        object.__setattr__(card, name, value)
    return card


Pile = tuple[Card, ...]

PACK: Pile = tuple(_make_card(index) for index in range(52))
_BY_TEXT = {str(card): card for card in PACK}

# For each base rank, the four complete foundations.
FULL_FOUNDATIONS: dict[int, tuple[Pile, ...]] = {
    base: tuple(
        tuple(Card((base - 1 + height) % 13 + 1, suit) for height in range(13)) for suit in SUITS
    )
    for base in RANK_NAMES
}


def read_cards(normalized: str) -> Pile:
    """The cards in normalized text, with or without spaces or commas between them."""
    cards = []
    for card, stray in re.findall(rf"({CARD_PATTERN})|([^\s,;]+)", normalized):
        if stray:
            raise NotationError(
                f"{quoted(stray)} is not a card: write a rank (A, 2-10, J, Q, K), "
                "then a suit (C, D, H, S)"
            )
        cards.append(_BY_TEXT[card[0].replace("1", "T") + card[-1]])
    return tuple(cards)


def write_cards(cards: Iterable[Card | None]) -> str:
    return " ".join("??" if card is None else str(card) for card in cards)


def check_whole_pack(cards: Iterable[Card]) -> None:
    """Raise a NotationError that names each card that is doubled or missing."""
    counts = Counter(cards)
    faults = [
        f"{_list(found)} {one if len(found) == 1 else many}"
        for found, one, many in (
            ([card for card in PACK if counts[card] > 1], "is doubled", "are doubled"),
            ([card for card in PACK if not counts[card]], "is missing", "are missing"),
        )
        if found
    ]
    if faults:
        raise NotationError("Every card must be there once, but " + " and ".join(faults))


def _list(cards: list[Card]) -> str:
    named = ", ".join(f"{card} ({card.symbol})" for card in cards[:6])
    return named + (f" and {len(cards) - 6} more" if len(cards) > 6 else "")
