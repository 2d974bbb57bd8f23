"""From the model's positions to the solver's packed ones."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, pairwise
from operator import or_

from ..model import PACK, Card, Position
from .jit import Ints, ints
from .layout import EARLIER, HEEL, OFFSETS, REACH, Deal, Layout

_LATE_GAPS = ("never", "waste", "any")


@cache
def bit_numbers(base: int) -> dict[Card, int]:
    """Each card's bit, in a deal with this base."""
    numbers = {}
    for card in PACK:
        height = (card.rank - base) % 13
        pair = height if height % 2 == card.red else height + 13
        numbers[card] = 2 * pair + (card.suit in "HS")
    return numbers


def pack(position: Position, *, exact: bool = False) -> tuple[Deal, Layout]:
    """Pack a position. `exact` keeps the arrangement of the columns, whatever the rules."""
    rules = position.rules
    number = bit_numbers(position.base)
    loose = rules.partial_runs and not rules.forced_foundations and not exact
    talon = (*position.waste, *reversed(position.hand))
    # With a redeal for each talon card, a limit can never bite, unless drawing forces moves.
    count_passes = position.passes_left is not None and (
        rules.forced_foundations or position.passes_left < len(talon)
    )

    def as_set(cards: Iterable[Card]) -> int:
        return sum([1 << number[card] for card in cards])

    dealt = [0] * REACH
    talon_set = 0
    for card in talon:
        dealt[EARLIER + number[card]] = talon_set
        talon_set |= 1 << number[card]
    tables = _reach_table(
        rules.draw_count, rules.last_two_singly, rules.forced_foundations, count_passes
    ).copy()
    tables[:REACH] = dealt

    deal = Deal(
        tables=tables,
        loose=loose,
        partial_runs=rules.partial_runs,
        heel_to_column=rules.heel_to_column,
        late_gaps=_LATE_GAPS.index(rules.late_gaps),
        forced=rules.forced_foundations,
        last_two_singly=rules.last_two_singly,
        build_on_base=rules.build_on_base,
        draw_count=rules.draw_count,
        count_passes=count_passes,
    )
    set_heel(deal, position.heel, position.base)
    lying = () if loose else (pair for column in position.columns for pair in pairwise(column))
    layout = Layout(
        talon=talon_set,
        columns=as_set(sum(position.columns, ())),
        heads=as_set(column[0] for column in position.columns if column),
        crossed=as_set(upper for lower, upper in lying if (number[lower] ^ number[upper]) & 1),
        heel=len(position.heel),
        offset=len(position.waste),
        grace=int(position.grace_left),
        redeals=(position.passes_left or 0) if count_passes else 0,
    )
    return deal, layout


def uncompiled(deal: Deal) -> Deal:
    """The deal in Python's own integers, for calling a helper outside compiled code."""
    return deal._replace(tables=list(map(int, deal.tables)))


def set_heel(deal: Deal, heel: Sequence[Card], base: int) -> None:
    number = bit_numbers(base)
    sets = accumulate([1 << number[card] for card in heel], or_, initial=0)
    deal.tables[HEEL : HEEL + len(heel) + 1] = list(sets)


@cache
def _reach_table(draw_count: int, singly: bool, forced: bool, count_passes: bool) -> Ints:
    table = [0] * (REACH + OFFSETS * OFFSETS)
    for size in range(OFFSETS):
        onward = [0] * size + [1 << size]
        for offset in reversed(range(size)):
            left = size - offset
            turned = draw_count if left >= draw_count else 1 if singly else left
            onward[offset] = 1 << offset | onward[offset + turned]
        for offset in range(size + 1):
            drawn = onward[offset] if count_passes else onward[offset] | onward[0]
            table[REACH + size * OFFSETS + offset] = 1 << offset if forced else drawn & ~1
    return ints(table)
