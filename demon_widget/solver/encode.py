"""Encoding: from the model's position to the kernel's problem and first state."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from itertools import accumulate
from operator import or_
from typing import Any, cast

from ..model import PACK, Card, Position, Rules
from ..model.cards import Pile
from ..model.piles import AnyPiles
from ..model.reachability import talon, waste_sizes
from .backend import BACKEND
from .kernel.actions import NEVER
from .kernel.heuristic import FOOT_WEIGHTS, QUICK_WEIGHTS, THOROUGH_WEIGHTS, WRAP_WEIGHTS
from .kernel.state import EARLIER, FRONT, HEEL, MOST_IN_HEEL, OFFSETS, WEIGHTS, Problem, State

_LATE_GAPS = ("never", "waste", "any")


@cache
def bit_numbers(base: int) -> list[int]:
    """Each card's bit in a deal with this base, by the card's index."""
    heights = ((card, (card.rank - base) % 13) for card in PACK)
    return [2 * (h if h % 2 == card.red else h + 13) + (card.suit in "HS") for card, h in heights]


@cache
def cards_by_bit(base: int) -> dict[int, Card]:
    return dict(zip(bit_numbers(base), PACK, strict=True))


def encode(position: Position, *, exact: bool = False) -> tuple[Problem, State]:
    """Encode a position. `exact` keeps the arrangement of the columns, whatever the rules."""
    number = bit_numbers(position.base)
    row = [number[card.index] for card in cast(Pile, talon(position))]
    problem, root = encode_unordered(position, exact=exact)
    sets = list(accumulate([1 << bit for bit in row], or_, initial=0))
    earlier = [0] * WEIGHTS
    for bit, before in zip(row, sets, strict=False):
        earlier[EARLIER + bit] = before
    earlier[FRONT] = sets[:7][-1]
    problem.tables[:WEIGHTS] = BACKEND.ints(earlier)
    set_heel(problem, position.heel, position.base)
    return problem, root._replace(talon=sets[-1])


def encode_unordered(table: AnyPiles, *, exact: bool) -> tuple[Problem, State]:
    """All but the cards of the heel and the talon, which a playout lays out for itself."""
    rules, number = table.rules, bit_numbers(table.base)
    abstract = rules.partial_runs is True and not rules.forced_foundations and not exact
    talon_size = len(table.hand) + len(table.waste)
    # Compiled code checks no index.
    if len(table.columns) != 4 or len(table.heel) > MOST_IN_HEEL or talon_size >= OFFSETS:
        raise ValueError(
            f"The solver needs four columns, at most {MOST_IN_HEEL} cards in the heel, and at most "
            f"{OFFSETS - 1} in the hand and waste"
        )
    # With a redeal for each talon card, a limit can never bite, unless drawing forces moves.
    count_passes = table.passes_left is not None and (
        rules.forced_foundations or table.passes_left < talon_size
    )
    columns = heads = crossed = 0
    for column in filter(None, table.columns):
        lower = number[column[0].index]
        heads |= 1 << lower
        for card in column:
            upper = number[card.index]
            columns |= 1 << upper
            crossed |= ((lower ^ upper) & 1) << upper
            lower = upper
    tables, *switches = _problem(rules, abstract, count_passes)
    redeals = (table.passes_left or 0) if count_passes else 0
    counts = len(table.heel), len(table.waste), int(table.grace_left), redeals
    root = State(0, columns, heads, 0 if abstract else crossed, *counts)
    return Problem(copy(tables), *switches), root


@lru_cache(maxsize=64)
def _problem(rules: Rules, abstract: bool, count_passes: bool) -> Any:
    return Problem(
        tables=_reach_table(rules, count_passes),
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


def uncompiled(problem: Problem) -> Problem:
    """The problem in Python's own integers, for calling a helper outside compiled code."""
    return problem._replace(tables=BACKEND.to_list(problem.tables))


def set_heel(problem: Problem, heel: Sequence[Card], base: int) -> None:
    """Write the order of the heel into the problem's tables."""
    number = bit_numbers(base)
    sets = accumulate([1 << number[card.index] for card in heel], or_, initial=0)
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
