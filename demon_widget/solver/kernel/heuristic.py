"""The heuristic and the novelty penalty, which choose the state to expand next.

The state with the lowest priority number goes first. That number is a *heuristic*, an estimate of
the work left to do, plus a *novelty penalty* that grows with the number of similar states seen.
Without the penalty the search sinks into one doomed region and stays there. Nothing here can change
a verdict, only how soon it comes.

The weights were fitted on deals numbered from 100,001.
"""

from .bitboards import BASE_CARDS, LAST_CARDS
from .intrinsics import count, highest, scramble
from .jit import Ints, helper
from .state import WEIGHTS, Problem, State, foundation_cards
from .talon import reach

PRIORITIES = 4096
_CELL_BITS = 14
FEATURE_CELLS = 4 << _CELL_BITS
# From scripts/fit_priority.py, one for each feature in `quick_priority`.
QUICK_WEIGHTS = (62, 83, 32, 72, -3, 14, 38, 13, 30, 47, 23, 23, 0)


@helper
def greedy_priority(problem: Problem, state: State, visits: Ints) -> int:
    """For greedy best-first search: the heuristic, and a penalty for each of four features."""
    phase = state.heel << 52 | state.grace << 56
    heads = scramble(state.heads | phase, 0x3F58476D1CE4E5B9)
    return (
        9 * count(state.talon)
        + 10 * state.heel
        + 5 * count(state.columns)
        + 10 * count(state.columns & BASE_CARDS)
        + 16 * _novelty_penalty(visits, 0, phase | foundation_cards(problem, state))
        + 14 * _novelty_penalty(visits, 1, heads ^ state.columns)
        + 13 * _novelty_penalty(visits, 2, state.talon)
        + 10 * _novelty_penalty(visits, 3, heads ^ count(state.talon))
    )


@helper
def quick_priority(problem: Problem, state: State, visits: Ints) -> int:
    """For the expert's many small searches: it finds more wins in the first thousand states."""
    phase = state.heel << 52 | state.grace << 56
    heads = scramble(state.heads | phase, 0x3F58476D1CE4E5B9)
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
        _novelty_penalty(visits, 0, phase | foundation_cards(problem, state)),
        _novelty_penalty(visits, 1, heads ^ state.columns),
        _novelty_penalty(visits, 2, state.talon),
        _novelty_penalty(visits, 3, heads ^ count(state.talon)),
    )
    total = 0
    for place, feature in enumerate(features):
        total += problem.tables[WEIGHTS + place] * feature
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
