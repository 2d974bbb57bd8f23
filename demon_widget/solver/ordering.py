"""Which layout to look at next. Nothing here can change a verdict, only how soon it comes.

The cheapest layout goes first. Its price is the work left to do, plus a charge for how many like
it have been seen. Without that charge the search sinks into one doomed region and stays there.
The weights were fitted by an evolutionary search, on deals numbered from 100,001.
"""

from __future__ import annotations

from .bits import BASE_CARDS
from .jit import Ints, count, helper, highest, scramble
from .layout import Deal, Layout, foundation_cards

PRICES = 4096
_CROWD_BITS = 14
CROWDS = 4 << _CROWD_BITS


@helper
def price(deal: Deal, at: Layout, crowds: Ints) -> int:
    """The layout's price. Asking counts the layout into each of its crowds."""
    stage = at.heel << 52 | at.grace << 56
    heads = scramble(at.heads | stage, 0x3F58476D1CE4E5B9)
    return (
        9 * count(at.talon)
        + 10 * at.heel
        + 5 * count(at.columns)
        + 10 * count(at.columns & BASE_CARDS)
        + 16 * _join(crowds, 0, stage | foundation_cards(deal, at))
        + 14 * _join(crowds, 1, heads ^ at.columns)
        + 13 * _join(crowds, 2, at.talon)
        + 10 * _join(crowds, 3, heads ^ count(at.talon))
    )


@helper
def thrifty_price(deal: Deal, at: Layout, crowds: Ints, length: int) -> int:
    """A price that counts the moves made so far. It finds shorter wins, but fewer."""
    up = foundation_cards(deal, at)
    crowding = _join(crowds, 0, at.heel << 52 | up) + _join(crowds, 2, at.talon)
    work = 24 * (count(at.talon) + at.heel) + 8 * count(at.columns)
    return min(8 * length + work + 3 * crowding, PRICES - 1)


@helper
def _join(crowds: Ints, likeness: int, key: int) -> int:
    """Count one more layout with this key, and return twice the logarithm of the count."""
    cell = scramble(key ^ key >> 29, 0x1E3779B97F4A7C15) >> 63 - _CROWD_BITS
    cell += likeness << _CROWD_BITS
    size = int(crowds[cell]) + 1
    crowds[cell] = size
    return highest(size * size)
