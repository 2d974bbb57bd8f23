"""Partial-order reduction: an action that lost a step ago still loses, if the two steps commute.

Suppose that sending up A♥ was a dead end, and the search built 8♣ instead. Sending up A♥ now would
reach the state that sending it up first and then building 8♣ does. That follows from a dead end,
so it is lost too, and case analysis need not prove it again.
"""

from .actions import TURN, Actions, legal_actions, play
from .jit import Ints, helper
from .state import Problem, State
from .talon import in_reach, reach
from .transposition import find, hash_key, store


@helper
def follows_a_dead_end(
    problem: Problem,
    before: State,
    choices: Actions,
    steps: tuple[int, int],
    after: State,
    nodes: Ints,
    table: Ints,
) -> bool:
    """Whether `after`, which is two `steps` from `before`, is lost because the second step was.

    `choices` is what was tried from `before`. Of those, only dead ends were left out of the table.
    """
    first, second = steps
    if max(first, second) >> 6 == TURN or not choices[second >> 6] >> (second & 63) & 1:
        return False
    swapped, card = play(problem, before, second), 1 << (first & 63)
    at_hand = ~swapped.talon | in_reach(problem, swapped.talon, card, reach(problem, swapped))
    if not card & at_hand & legal_actions(problem, swapped)[first >> 6]:
        return False
    end = play(problem, swapped, first)
    if end[:5] != after[:5] or end[6:] != after[6:] or reach(problem, after) & ~reach(problem, end):
        return False
    store(nodes, 0, swapped, 0, 0)  # Node 0 is spare.
    return not table[find(nodes, table, 0, hash_key(nodes, 0))]
