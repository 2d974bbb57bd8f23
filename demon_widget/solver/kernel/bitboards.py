"""Bitboards: a set of cards is one 52-bit integer, so one instruction works on every card.

Two cards of one rank and colour are *twins*, and make a *pair*. Each pair fits on exactly one
other, and the 26 pairs form one ring. Bits 2k and 2k + 1 are pair k, which fits on pair k + 1.
Ranks are counted from the base, so pairs 0 and 13 are the base cards in every deal.
"""

from .jit import helper

ALL = (1 << 52) - 1
FIRST_TWINS = ALL // 3
BASE_CARDS = 0b11 | 0b11 << 26
LAST_CARDS = BASE_CARDS << 24


@helper
def twins(cards: int) -> int:
    return (cards & FIRST_TWINS) << 1 | cards >> 1 & FIRST_TWINS


@helper
def pairs(cards: int) -> int:
    """The cards and their twins."""
    return cards | twins(cards)


@helper
def doubles(cards: int) -> int:
    """The cards whose twins are there too."""
    return cards & twins(cards)


@helper
def parents(cards: int) -> int:
    """For each card, one of the two that it fits on. The other is that one's twin."""
    return cards << 2 & ALL | cards >> 50


@helper
def children(cards: int) -> int:
    """For each card, one of the two that fit on it."""
    return cards >> 2 | (cards & 0b11) << 50


@helper
def successors(cards: int) -> int:
    """For each card, the next in its suit, which is 14 pairs round the ring."""
    return (cards & 0xFFFFFF) << 28 | cards >> 24


@helper
def predecessors(cards: int) -> int:
    """For each card but a base card, the one before it in its suit."""
    followers = cards & ~BASE_CARDS
    return followers >> 28 | (followers & 0xFFFFFFF) << 24


@helper
def next_up(up: int) -> int:
    """The cards that the foundations need next, when they hold `up`."""
    return (BASE_CARDS | successors(up)) & ~up


@helper
def tops(up: int) -> int:
    """The top card of each foundation."""
    return up & ~predecessors(up)
