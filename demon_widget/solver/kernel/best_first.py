"""Best-first search: always expand the most promising state that has not been expanded yet.

The frontier is a bucket queue, with a linked list of nodes for each priority. When it is empty,
every state that could matter has been tried, which proves a loss. All that the search knows is in
the arrays that it is given, so it can stop after a slice of work and carry on later.
"""

from typing import Any

from . import transposition
from .actions import TURN, play
from .dominance import undominated_actions
from .heuristic import PRIORITIES, greedy_priority, quick_priority, weighted_priority
from .intrinsics import count, lowest, prefetch
from .jit import Ints, entry_point
from .relaxation import is_dead_end
from .state import Problem, State
from .talon import can_turn, draws_between, reach
from .transposition import NODE, WORDS, entry, find, hash_key, load, offsets_tried, store

MOST_ACTIONS = 128
SEARCHING, WON, EXHAUSTED = range(3)
# The orders of search: one for each priority in `heuristic`, and breadth first. That one is for a
# player who cannot see under the heel's top card, so it stops there and knows of no dead end.
GREEDY, QUICK, WEIGHTED, BREADTH_FIRST = range(4)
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
    order: int,
) -> None:
    """Search on until there is an outcome, or `limit` nodes are stored."""
    problem, start = Problem(*fields), State(*root)
    if not progress[STORED]:
        for array in (table, queue, queue if order == BREADTH_FIRST else visits):
            for slot in range(len(array)):
                array[slot] = 0
        store(nodes, 1, start, 0, 0)
        queue[0] = progress[STORED] = 1
        progress[NEAREST] = 52
    stored, best, nearest = progress[STORED], progress[BEST], progress[NEAREST]
    for node in range(progress[INDEXED] + 1, stored + 1):
        if node + 8 <= stored:
            prefetch(table, hash_key(nodes, node + 8) & len(table) - 1)
        hashed = hash_key(nodes, node)
        table[find(nodes, table, node, hashed)] = entry(node, hashed)

    outcome = SEARCHING
    while outcome == SEARCHING and stored < limit:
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
        elif is_dead_end(problem, state):
            continue
        choices = undominated_actions(problem, state, offsets_tried(nodes, parent))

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
            stored += 1
            table[slot] = entry(stored, hashed)
            transposition.keep(nodes, draft, stored, tried)
            nearest = min(nearest, count(child.talon | child.columns) + child.heel)
            if not nearest and order != BREADTH_FIRST:
                outcome = WON
                break
            if order == QUICK:
                length, priority = 0, quick_priority(problem, child, visits)
            elif order == BREADTH_FIRST:
                plays = int(transposition.last_action(nodes, stored) >> 6 != TURN)
                length = priority = transposition.line_length(nodes, parent) + plays
            elif order == WEIGHTED:
                length = transposition.line_length(nodes, parent) + 1
                if child.talon != state.talon and not problem.forced:
                    size = count(state.talon)
                    length += draws_between(problem, size, state.offset, child.offset + 1)
                priority = weighted_priority(problem, child, visits, length)
            else:
                length, priority = 0, greedy_priority(problem, child, visits)
            transposition.link(nodes, stored, queue[priority], length)
            queue[priority] = stored
            best = min(best, priority)
    progress[STORED] = progress[INDEXED] = stored
    progress[BEST], progress[OUTCOME], progress[NEAREST] = best, outcome, nearest
