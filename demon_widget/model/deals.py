"""Deals: numbered, by a seeded Fisher–Yates shuffle, or written `heel | base | columns | hand`."""

import numbers
import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from ..wording import quoted
from .cards import PACK, Pile, check_whole_pack, read_cards, write_cards
from .errors import NotationError
from .formats.solvitaire_piles import SolvitaireDeal, is_solvitaire, read_piles
from .normalize import normalize
from .rules import HEEL_SIZES, Rules

LAST_DEAL = 2**64 - 1
_NUMBER = re.compile(r"(?:DEAL\s*)?#?\s*([-+]?(?:[0-9]+|[0-9]{1,3}(?:[, _][0-9]{3})+))")


def read_deal(deal: int | str | SolvitaireDeal, heel_size: int | None = 13) -> int | str:
    """A deal's number, or its cards in one spelling. Raises NotationError if it is neither.

    Cards with no bars are given them for `heel_size`. With None, that is left to the rules.
    """
    if isinstance(deal, str | Mapping) and is_solvitaire(deal):
        return write_deal(read_piles(deal).as_dealt())
    if isinstance(deal, str):
        text = normalize(deal, "a deal")
        number = _NUMBER.fullmatch(text)
        if not number:
            cards, own_size = _read_text(text)
            size = own_size or heel_size
            return write_deal(cards, size) if size else write_cards(cards)
        digits = re.sub("[, _]", "", number[1])
        if len(digits) <= 30 and _could_be_a_list(text):
            raise NotationError(
                f"{quoted(text)} could be deal {digits}, or the deals "
                f"{', '.join(re.split('[, ]', text))}: give one deal, with only its digits"
            )
        return _checked_number(int(digits) if len(digits) < 100 else -1)
    if isinstance(deal, bool) or not isinstance(deal, numbers.Integral):
        raise NotationError(f"A deal is a whole number or 52 cards as text, not {quoted(deal)}")
    return _checked_number(int(deal))


def dealt_cards(deal: int | str) -> Pile:
    """The 52 cards in the order heel (bottom first), base, columns, hand (as drawn)."""
    deal = read_deal(deal)
    return _shuffled(deal) if isinstance(deal, int) else _read_text(deal)[0]


def rules_for(deal: int | str | SolvitaireDeal, rules: Rules | str) -> Rules:
    """The rules, with the heel's size of a deal whose bars give one."""
    read, rules = read_deal(deal, None), Rules.of(rules)
    size = None if isinstance(read, int) else _read_text(read)[1]
    return rules.replace(heel_size=size) if size else rules


def deal_out(cards: Pile, heel_size: int) -> tuple[Pile, Pile, Pile, Pile]:
    """The heel, the base card, the columns' cards and the hand."""
    rest = cards[heel_size:]
    return cards[:heel_size], rest[:1], rest[1:5], rest[5:]


def write_deal(cards: Pile, heel_size: int = 13) -> str:
    return " | ".join(map(write_cards, deal_out(cards, heel_size)))


def _checked_number(number: int) -> int:
    if not 0 <= number <= LAST_DEAL:
        raise NotationError(f"A deal's number is from 0 to {LAST_DEAL}")
    return number


def _could_be_a_list(text: str) -> bool:
    """101 102 could be two deals, and 99,100,101 three. 12 345 and 123,456,789 are one each."""
    if re.fullmatch(r"[1-9]\d\d( [1-9]\d\d)+", text):
        return True
    if not re.fullmatch(r"[1-9]\d*([ ,][1-9]\d\d){2,}", text):
        return False
    steps = {b - a for a, b in pairwise(map(int, re.split("[ ,]", text)))}
    return len(steps) == 1 and 0 < steps.pop() <= 100


def _read_text(text: str) -> tuple[Pile, int | None]:
    """The cards and, if there are bars, the size of the heel."""
    if text.startswith("{"):
        raise NotationError(
            "This JSON is not a Solvitaire deal. For a saved game, use Game.from_json or Game.load"
        )
    if not re.search("[CDHS]", text) or ("|" not in text and len(text) < 12):
        raise NotationError(
            f"{quoted(text)} is not a deal: give a whole number, or 52 cards as "
            "heel | base | columns | hand"
        )
    parts = [read_cards(part) for part in text.split("|")]
    cards = sum(parts, ())
    check_whole_pack(cards)
    if len(parts) == 1:
        return cards, None
    if len(parts) != 4:
        raise NotationError(
            f"A deal has four parts, heel | base | columns | hand, but this has {len(parts)}"
        )
    if len(parts[0]) not in HEEL_SIZES:
        sizes = f"from {HEEL_SIZES[0]} to {HEEL_SIZES[-1]}"
        raise NotationError(f"The deal's heel must hold {sizes}, not {len(parts[0])}, of the cards")
    for name, size, part in (("base", 1, parts[1]), ("columns", 4, parts[2])):
        if len(part) != size:
            raise NotationError(
                f"The deal's {name} must hold {size}, not {len(part)}, of the cards"
            )
    return cards, len(parts[0])


# A number names the same deal for ever: never change the two functions below.
def _shuffled(number: int) -> Pile:
    cards = list(PACK)
    for last, random in zip(range(51, 0, -1), _splitmix64(number), strict=False):
        other = random % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


def _splitmix64(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB % 2**64
        yield mixed ^ mixed >> 31
