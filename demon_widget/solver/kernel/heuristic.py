"""The heuristic and the novelty penalty, which choose the state to expand next.

The state with the lowest priority number goes first. That number is a *heuristic*, an estimate of
the work left to do, plus a *novelty penalty* that grows with the number of similar states seen.
Without the penalty the search sinks into one doomed region and stays there. Nothing here can change
a verdict, only how soon it comes.
"""

from .bitboards import BASE_CARDS, LAST_CARDS
from .intrinsics import count, highest, scramble
from .jit import Ints, helper
from .relaxation import HIGH_CARDS
from .state import FRONT, WEIGHTS, Problem, State, foundation_cards
from .talon import reach

PRIORITIES = 4096
_CELL_BITS = 14
FEATURE_CELLS = 5 << _CELL_BITS
# From scripts/fit_priority.py, one for each feature in `greedy_priority`. The first are for long
# searches, and the second find the most wins in the expert's many small ones.
THOROUGH_WEIGHTS = (26, 41, 28, 44, 3, -5, 0, 0, 22, 1, -13, 70, 71, 58, 33, 20)
QUICK_WEIGHTS = (74, 75, 48, 56, -28, 6, 38, 21, 25, 5, -5, 28, 34, 18, 5, 8)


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
    return max(0, min(total >> 2, PRIORITIES - 1))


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
