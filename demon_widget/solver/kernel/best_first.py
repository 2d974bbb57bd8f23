"""Best-first search: always expand the most promising state that has not been expanded yet.

The frontier is a bucket queue, with a linked list of nodes for each priority. When it is empty,
every state that could matter has been tried, which proves a loss. All that the search knows is in
the arrays that it is given, so it can stop after a slice of work and carry on later.
"""

from typing import Any

from . import transposition
from .actions import NEVER, TURN, play
from .case_analysis import every_case_is_lost
from .commuting import follows_a_dead_end
from .dominance import undominated_actions
from .heuristic import PRIORITIES, greedy_priority, weighted_priority
from .intrinsics import count, lowest, prefetch
from .jit import Ints, entry_point
from .relaxation import Case, play_relaxed
from .state import Problem, State
from .talon import can_turn, draws_between, reach
from .transposition import (
    NODE,
    WORDS,
    entry,
    find,
    hash_key,
    last_action,
    load,
    offsets_tried,
    store,
)

MOST_ACTIONS = 128
SEARCHING, WON, EXHAUSTED = range(3)
# The orders of search. The first two are greedy, and THOROUGH stores no state that case analysis
# proves lost. Breadth first is for a player who cannot see under the heel's top card, so it stops
# there and knows of no dead end.
THOROUGH, QUICK, WEIGHTED, BREADTH_FIRST = range(4)
# The entries of `progress`.
STORED, INDEXED, BEST, OUTCOME, NEAREST = range(5)


@entry_point
def advance(
    fields: tuple[Any, ...],
    root: tuple[int, ...],
    nodes: Ints,
    table: Ints,
    queue: Ints,
    visits: Ints,
    progress: Ints,
    limit: int,
    steps: int,
    order: int,
) -> None:
    """Search on until there is an outcome, `limit` nodes are stored or `steps` are expanded."""
    problem, start = Problem(*fields), State(*root)
    if not progress[STORED]:
        for array in (table, queue, queue if order == BREADTH_FIRST else visits):
            for slot in range(len(array)):
                array[slot] = 0
        store(nodes, 1, start, 0, 0)
        transposition.inherit_trail(nodes, 1, 0)
        queue[0] = progress[STORED] = 1
        progress[NEAREST] = 52
    stored, best, nearest = progress[STORED], progress[BEST], progress[NEAREST]
    for node in range(progress[INDEXED] + 1, stored + 1):
        if node + 8 <= stored:
            prefetch(table, hash_key(nodes, node + 8) & len(table) - 1)
        hashed = hash_key(nodes, node)
        table[find(nodes, table, node, hashed)] = entry(node, hashed)

    outcome = SEARCHING
    while outcome == SEARCHING and stored < limit and steps:
        steps -= 1
        while best < PRIORITIES and not queue[best]:
            best += 1
        if best == PRIORITIES:
            outcome = EXHAUSTED
            break
        parent = queue[best] & NODE
        queue[best] = transposition.follower(nodes, parent)
        prefetch(nodes, queue[best] * WORDS)
        state = load(nodes, parent)
        if order == BREADTH_FIRST:
            if state.heel < start.heel:
                continue
        elif order != THOROUGH and play_relaxed(problem, state, Case(0, 0, 0))[0]:
            continue
        choices = undominated_actions(problem, state, offsets_tried(nodes, parent))
        # What was tried a step ago. The first state had no such step.
        before, earlier_choices = state, (0, 0, 0, 0, 0, 0)
        if order == THOROUGH and parent > 1:
            earlier = transposition.parent_of(nodes, parent)
            before = load(nodes, earlier)
            earlier_choices = undominated_actions(problem, before, offsets_tried(nodes, earlier))

        # Draft all the children first, so that what they need is fetched from memory together.
        first = last = stored + 1
        for kind in range(TURN + 1):
            cards = choices[kind] if kind < TURN else int(can_turn(problem, state))
            while cards:
                action = kind << 6 | lowest(cards)
                cards &= cards - 1
                store(nodes, last, play(problem, state, action), action, parent)
                prefetch(table, hash_key(nodes, last) & len(table) - 1)
                last += 1
        for draft in range(first, last):
            prefetch(nodes, (table[hash_key(nodes, draft) & len(table) - 1] & NODE) * WORDS)
        for draft in range(first, last):
            child = load(nodes, draft)
            hashed = hash_key(nodes, draft)
            slot = find(nodes, table, draft, hashed)
            # A key seen before is stored again only if it brings other talon cards into reach,
            # and then plays only those.
            tried = 0
            if table[slot]:
                known = table[slot] & NODE
                tried = offsets_tried(nodes, known) | reach(problem, load(nodes, known))
                if not reach(problem, child) & ~tried:
                    continue
            if order == THOROUGH:
                transposition.inherit_trail(nodes, draft, parent)
                two = last_action(nodes, parent), last_action(nodes, draft)
                if not tried and (
                    follows_a_dead_end(problem, before, earlier_choices, two, child, nodes, table)
                    or every_case_is_lost(problem, child, nodes, draft)
                ):
                    continue
            stored += 1
            table[slot] = entry(stored, hashed)
            transposition.keep(nodes, draft, stored, tried)
            nearest = min(nearest, count(child.talon & ~problem.loose | child.columns) + child.heel)
            if problem.loose and problem.late_gaps != NEVER and count(child.heads) < 4:
                nearest = 0  # A gap takes any card, so no loss is likely to be proved from here.
            if not nearest and order != BREADTH_FIRST:
                outcome = WON
                break
            if order == BREADTH_FIRST:
                plays = int(last_action(nodes, stored) >> 6 != TURN)
                length = priority = transposition.line_length(nodes, parent) + plays
            elif order == WEIGHTED:
                length = transposition.line_length(nodes, parent) + 1
                if child.talon != state.talon and not problem.forced:
                    size = count(state.talon)
                    length += draws_between(problem, size, state.offset, child.offset + 1)
                priority = weighted_priority(problem, child, visits, length)
            else:
                length, priority = 0, greedy_priority(problem, child, visits, order == QUICK)
            transposition.link(nodes, stored, queue[priority], length)
            queue[priority] = stored
            best = min(best, priority)
    progress[STORED] = progress[INDEXED] = stored
    progress[BEST], progress[OUTCOME], progress[NEAREST] = best, outcome, nearest
