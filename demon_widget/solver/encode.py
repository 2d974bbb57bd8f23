"""Encoding: from the model's position to the kernel's problem and first state."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import or_
from typing import Any, cast

from ..model import PACK, Card, Position, Rules
from ..model.cards import Pile
from ..model.reachability import talon, waste_sizes
from .backend import BACKEND
from .kernel.actions import NEVER
from .kernel.heuristic import FOOT_WEIGHTS, QUICK_WEIGHTS, THOROUGH_WEIGHTS, WRAP_WEIGHTS
from .kernel.state import EARLIER, FRONT, HEEL, MOST_IN_HEEL, OFFSETS, WEIGHTS, Problem, State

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


@cache
def cards_by_bit(base: int) -> dict[int, Card]:
    return {number: card for card, number in bit_numbers(base).items()}


def encode(position: Position, *, exact: bool = False) -> tuple[Problem, State]:
    """Encode a position. `exact` keeps the arrangement of the columns, whatever the rules."""
    rules = position.rules
    number = bit_numbers(position.base)
    abstract = rules.partial_runs is True and not rules.forced_foundations and not exact
    row = cast(Pile, talon(position))
    # Compiled code checks no index.
    if len(position.columns) != 4 or len(position.heel) > MOST_IN_HEEL or len(row) >= OFFSETS:
        raise ValueError(
            f"The solver needs four columns, at most {MOST_IN_HEEL} cards in the heel, and at most "
            f"{OFFSETS - 1} in the hand and waste"
        )
    # With a redeal for each talon card, a limit can never bite, unless drawing forces moves.
    count_passes = position.passes_left is not None and (
        rules.forced_foundations or position.passes_left < len(row)
    )

    def as_set(cards: Iterable[Card]) -> int:
        return sum([1 << number[card] for card in cards])

    earlier = [0] * WEIGHTS
    talon_set = 0
    for card in row:
        earlier[EARLIER + number[card]] = talon_set
        talon_set |= 1 << number[card]
    earlier[FRONT] = as_set(row[:6])
    tables = copy(_reach_table(rules, count_passes))
    tables[:WEIGHTS] = BACKEND.ints(earlier)

    problem = Problem(
        tables=tables,
        abstract=abstract,
        partial_runs=bool(rules.partial_runs),
        only_foot=rules.partial_runs == "foot",
        heel_to_column=rules.heel_to_column,
        late_gaps=_LATE_GAPS.index(rules.late_gaps),
        forced=rules.forced_foundations,
        last_two_singly=rules.last_two_singly,
        build_on_base=rules.build_on_base,
        draw_count=rules.draw_count,
        count_passes=count_passes,
        loose=0,
    )
    set_heel(problem, position.heel, position.base)
    lying = () if abstract else (pair for column in position.columns for pair in pairwise(column))
    root = State(
        talon=talon_set,
        columns=as_set(sum(position.columns, ())),
        heads=as_set(column[0] for column in position.columns if column),
        crossed=as_set(upper for lower, upper in lying if (number[lower] ^ number[upper]) & 1),
        heel=len(position.heel),
        offset=len(position.waste),
        grace=int(position.grace_left),
        redeals=(position.passes_left or 0) if count_passes else 0,
    )
    return problem, root


def uncompiled(problem: Problem) -> Problem:
    """The problem in Python's own integers, for calling a helper outside compiled code."""
    return problem._replace(tables=BACKEND.to_list(problem.tables))


def set_heel(problem: Problem, heel: Sequence[Card], base: int) -> None:
    """Write the order of the heel into the problem's tables."""
    number = bit_numbers(base)
    sets = accumulate([1 << number[card] for card in heel], or_, initial=0)
    problem.tables[HEEL : HEEL + len(heel) + 1] = BACKEND.ints(list(sets))


def loosened(problem: Problem, root: State) -> Iterator[tuple[Problem, State]]:
    """The abstractions of `loose_cards` that apply, from the coarsest to the finest."""
    has_gap = problem.late_gaps != NEVER and root.heads.bit_count() < 4
    unargued = root.grace or problem.forced or problem.count_passes or problem.only_foot
    if has_gap or unargued or problem.build_on_base:
        return
    cards = [card for card in range(len(PACK)) if root.talon >> card & 1]
    earlier = sorted(root.talon & int(problem.tables[EARLIER + card]) for card in cards)
    for exact in range(0, len(cards), 3):
        loose = root.talon ^ earlier[exact]
        yield problem._replace(loose=loose), root._replace(offset=min(root.offset, exact))


@lru_cache(maxsize=64)
def _reach_table(rules: Rules, count_passes: bool) -> Any:
    """For each size of talon and of waste, the sizes that one action's draws can give the waste."""
    usual = THOROUGH_WEIGHTS + QUICK_WEIGHTS
    first = FOOT_WEIGHTS * 2 if rules.partial_runs == "foot" else usual
    table = [0] * WEIGHTS + [*first, *WRAP_WEIGHTS]
    for size in range(OFFSETS):
        for offset in range(OFFSETS):
            sizes = {offset, *waste_sizes(rules, size, offset)}
            if not count_passes:
                sizes.update(waste_sizes(rules, size))
            drawn = sum(1 << each for each in sizes if each)
            table.append(1 << offset if rules.forced_foundations else drawn)
    return BACKEND.ints(table)
