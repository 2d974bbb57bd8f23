"""The heuristic and the novelty penalty, which choose the state to expand next.

The state with the lowest priority number goes first. That number is a *heuristic*, an estimate of
the work left to do, plus a *novelty penalty* that grows with the number of similar states seen.
Without the penalty the search sinks into one doomed region and stays there. Nothing here can change
a verdict, only how soon it comes.
"""

from .bitboards import BASE_CARDS, LAST_CARDS, children, next_up, pairs, twins
from .intrinsics import count, highest, scramble
from .jit import Ints, helper
from .relaxation import HIGH_CARDS
from .state import FRONT, HEEL, WEIGHTS, Problem, State, foundation_cards, uncovered
from .talon import reach

PRIORITIES = 4096
_CELL_BITS = 14
FEATURE_CELLS = 5 << _CELL_BITS
# From scripts/fit_priority.py, one for each feature in `greedy_priority`. The first are for long
# searches, and the second find the most wins in the expert's many small ones.
THOROUGH_WEIGHTS = (26, 41, 28, 44, 3, -5, 0, 0, 22, 1, -13, 70, 71, 58, 33, 20)
QUICK_WEIGHTS = (74, 75, 48, 56, -28, 6, 38, 21, 25, 5, -5, 28, 34, 18, 5, 8)
# Under `partial_runs=foot` one set serves for both, and another is for `_wrap_features`.
FOOT_WEIGHTS = (122, 84, 98, 128, 9, -38, -16, 8, 35, 15, 2, 68, 55, -40, 97, 31)
WRAP_WEIGHTS = (103, 44, 58, 26, 29, 40, -47, 7, 60, 121, 74, -50, -7, 5, 4)


@helper
def greedy_priority(problem: Problem, state: State, visits: Ints, quick: bool) -> int:
    """For greedy best-first search: a weighted sum of features, of which the last are penalties."""
    phase = state.heel << 52 | state.grace << 56
    heads = scramble(state.heads | phase, 0x3F58476D1CE4E5B9)
    awkward = state.talon & (HIGH_CARDS | problem.tables[FRONT])
    features = (
        count(state.talon),
        state.heel,
        count(state.columns),
        count(state.columns & BASE_CARDS),
        count(state.talon & BASE_CARDS),
        count(state.columns & ~state.heads & LAST_CARDS),
        3 * state.grace,
        count(state.heads),
        count(reach(problem, state)),
        count(state.talon & HIGH_CARDS),
        count(state.talon & problem.tables[FRONT]),
        _novelty_penalty(visits, 0, phase | foundation_cards(problem, state)),
        _novelty_penalty(visits, 1, heads ^ state.columns),
        _novelty_penalty(visits, 2, state.talon),
        _novelty_penalty(visits, 3, heads ^ count(state.talon)),
        _novelty_penalty(visits, 4, awkward),
    )
    first, total = WEIGHTS + (len(features) if quick else 0), 0
    for place, feature in enumerate(features):
        total += problem.tables[first + place] * feature
    if problem.only_foot:
        total += 600  # Some of these weights are negative, and no priority may be.
        for place, feature in enumerate(_wrap_features(problem, state)):
            total += problem.tables[WEIGHTS + 2 * len(features) + place] * feature
    return max(0, min(total >> 2, PRIORITIES - 1))


@helper
def _wrap_features(problem: Problem, state: State) -> tuple[int, ...]:
    """How hard it is to undo the *wraps*, which are the runs that lie on base cards.

    Where only a foot may move, a wrap comes off a card at a time. A deep one needs two gaps.
    """
    lying, feet = state.columns & ~state.heads, uncovered(problem, state)
    layer, depth, wrapped, shallow = lying & LAST_CARDS, 0, 0, 0
    while layer:
        wrapped |= layer
        if depth < 4:
            shallow |= layer
        layer = lying & (children(layer) & ~state.crossed | twins(children(layer)) & state.crossed)
        depth += 1
    spare = pairs(state.talon | problem.tables[HEEL + state.heel])
    linked = layer = pairs(feet)
    for _ in range(6):
        layer = children(layer) & spare
        linked |= layer
    # Of two gaps, how many could be had by moving columns: now, and after building a few links.
    gaps = 4 - count(state.heads)
    now = min(gaps + count(state.heads & pairs(children(feet))), 2)
    later = min(gaps + count(state.heads & children(linked)), 2)
    deep = int(depth > 2)
    wanted = next_up(foundation_cards(problem, state))
    return (
        min(depth, 1),
        int(depth > 1),
        deep,
        int(depth > 3),
        count(shallow),
        count(wrapped) >> 1,
        2 - now,
        2 - later,
        deep * (2 - now),
        deep * (2 - later),
        int(now < 2 or state.heel > 0) * deep,
        count(wanted & state.columns & ~feet),
        count(state.heads & HIGH_CARDS),
        deep * state.heel >> 1,
        deep * count(state.talon) >> 2,
    )


@helper
def weighted_priority(problem: Problem, state: State, visits: Ints, length: int) -> int:
    """For weighted A*: it adds the `length` of the line so far, and finds fewer, shorter wins."""
    progress = state.heel << 52 | foundation_cards(problem, state)
    penalty = _novelty_penalty(visits, 0, progress) + _novelty_penalty(visits, 2, state.talon)
    work = 24 * (count(state.talon) + state.heel) + 8 * count(state.columns)
    return min(8 * length + work + 3 * penalty, PRIORITIES - 1)


@helper
def _novelty_penalty(visits: Ints, feature: int, key: int) -> int:
    """Count one more visit to this value of a feature, and return twice the count's logarithm."""
    cell = scramble(key ^ key >> 29, 0x1E3779B97F4A7C15) >> 63 - _CELL_BITS
    cell += feature << _CELL_BITS
    size = int(visits[cell]) + 1
    visits[cell] = size
    return highest(size * size)
