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

LAST_DEAL = 2**64 - 1
_PART_SIZES = {"heel": 13, "base": 1, "columns": 4, "hand": 34}
_NUMBER = re.compile(r"(?:DEAL\s*)?#?\s*([-+]?(?:[0-9]+|[0-9]{1,3}(?:[, _][0-9]{3})+))")


def read_deal(deal: int | str | SolvitaireDeal) -> int | str:
    """A deal's number, or its cards in one spelling. Raises NotationError if it is neither."""
    if isinstance(deal, str | Mapping) and is_solvitaire(deal):
        return write_deal(read_piles(deal).as_dealt())
    if isinstance(deal, str):
        text = normalize(deal, "a deal")
        number = _NUMBER.fullmatch(text)
        if not number:
            return write_deal(_read_text(text))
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
    return _shuffled(deal) if isinstance(deal, int) else _read_text(deal)


def write_deal(cards: Pile) -> str:
    return " | ".join(map(write_cards, (cards[:13], cards[13:14], cards[14:18], cards[18:])))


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


def _read_text(text: str) -> Pile:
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
        return cards
    if len(parts) != len(_PART_SIZES):
        raise NotationError(
            f"A deal has four parts, heel | base | columns | hand, but this has {len(parts)}"
        )
    for (name, size), part in zip(_PART_SIZES.items(), parts, strict=True):
        if len(part) != size:
            raise NotationError(
                f"The deal's {name} must hold {size}, not {len(part)}, of the cards"
            )
    return cards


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
