"""The state space: a position as a few bitboards.

Two reductions here, and one in `talon`, make the space smaller than the game's own.

**Abstraction: if any run may move, the columns are two sets**, their cards and their heads. A run
can hop between twins, so a pair has a card that can be uncovered whenever it has more cards in the
columns than there are cards lying on it, and then either twin will do. These *abstract* columns
never allow too little, so a loss is still proved. They can allow too much, because a column of 26
or more cannot move onto itself. Such a win is *spurious*, and the solver then refines the
abstraction: it searches again in *exact* columns.

**Symmetry: the order of the columns is forgotten**, even in exact ones, where `crossed` records
which twin each card lies on. Forced moves only uncover cards, so in any order they end in the same
piles.
"""

from typing import NamedTuple

from .bitboards import ALL, doubles, pairs, parents, twins
from .intrinsics import count
from .jit import Ints, helper

# The waste holds from 0 to 40 cards, and the heel up to 15.
OFFSETS, MOST_IN_HEEL = 41, 15
# Where each table starts in `Problem.tables`.
HEEL, EARLIER, FRONT, WEIGHTS, REACH = 0, 16, 68, 69, 116


class Problem(NamedTuple):
    """What no action changes: the rules, and the order of the heel and of the talon.

    `tables[HEEL + n]` is the heel when it has n cards. `tables[EARLIER + card]` is the talon cards
    that are drawn before that card. Bit i of `tables[REACH + size * OFFSETS + offset]` says that
    drawing can bring the waste to i cards. `tables[FRONT]` is the first six cards of the talon, and
    `tables[WEIGHTS:REACH]` is the weights in `heuristic`. `loose` is empty but in the abstraction
    of `loose_cards`.
    """

    tables: Ints
    abstract: bool
    partial_runs: bool
    only_foot: bool
    heel_to_column: bool
    late_gaps: int
    forced: bool
    last_two_singly: bool
    build_on_base: bool
    draw_count: int
    count_passes: bool
    loose: int


class State(NamedTuple):
    """A position. The first four fields are bitboards, and the rest are counts.

    `crossed` holds the cards that lie on the twin of `parents(card)`. `offset` is the size of the
    waste, and `heel` the size of the heel.
    """

    talon: int
    columns: int
    heads: int
    crossed: int
    heel: int
    offset: int
    grace: int
    redeals: int


@helper
def foundation_cards(problem: Problem, state: State) -> int:
    return ALL ^ state.talon ^ state.columns ^ problem.tables[HEEL + state.heel]


@helper
def talon_size(problem: Problem, talon: int) -> int:
    """How many of its cards are drawn in threes."""
    return count(talon & ~problem.loose)


@helper
def heel_top(problem: Problem, size: int) -> int:
    return problem.tables[HEEL + size] ^ problem.tables[HEEL + max(size - 1, 0)]


@helper
def covered(lying: int, crossed: int) -> int:
    """The cards that `lying` lie on, in exact columns."""
    return parents(lying & ~crossed) | twins(parents(lying & crossed))


@helper
def uncovered(problem: Problem, state: State) -> int:
    """The column cards that are feet or, in abstract columns, can become feet."""
    lying = state.columns & ~state.heads
    if problem.abstract:
        # Those pairs have more cards in the columns than cards lying on them.
        loaded = parents(lying)
        return state.columns & ~pairs(loaded) | doubles(state.columns) & ~doubles(loaded)
    return state.columns & ~covered(lying, state.crossed)
