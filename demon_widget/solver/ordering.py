"""Which layout to look at next. Nothing here can change a verdict, only how soon it comes."""

from __future__ import annotations

from .jit import Ints, count, helper, highest, scramble
from .layout import Deal, Layout

PRICES = 1024
CROWDS = 1 << 14


@helper
def price(deal: Deal, at: Layout, crowds: Ints) -> int:
    cell = scramble(at.heads | at.heel << 52 | at.grace << 56, 0x1E3779B97F4A7C15) >> 49
    crowds[cell] += 1
    cost = 5 * at.heel + count(at.columns) + 2 * count(at.talon) + 6 * (1 - at.grace)
    return cost + 4 * highest(crowds[cell])
