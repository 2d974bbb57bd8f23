"""Best-first search over packed layouts, in slices so that it can be stopped."""

from __future__ import annotations

from .deadlock import is_deadlocked
from .jit import Ints, count, kernel, lowest, prefetch
from .layout import TURN, Deal, Layout, can_turn, draws_between, play, reach
from .nodes import (
    NODE,
    WORDS,
    digest,
    entry,
    find,
    follower,
    keep,
    line_length,
    link,
    load,
    offsets_tried,
    store,
)
from .ordering import PRICES, price, thrifty_price
from .pruning import useful_steps

MOST_STEPS = 128
SEARCHING, WON, EXHAUSTED = range(3)
# The entries of `progress`.
STORED, INDEXED, CHEAPEST, OUTCOME, NEAREST = range(5)


@kernel
def advance(
    fields: tuple[Ints, ...],
    root: tuple[int, ...],
    nodes: Ints,
    table: Ints,
    queue: Ints,
    crowds: Ints,
    progress: Ints,
    limit: int,
    thrifty: bool,
) -> None:
    """Search on until there is an outcome, or `limit` nodes are stored."""
    deal = Deal(*fields)
    if not progress[STORED]:
        for slot in range(len(table)):
            table[slot] = 0
        for slot in range(len(queue)):
            queue[slot] = 0
        for slot in range(len(crowds)):
            crowds[slot] = 0
        store(nodes, 1, Layout(*root), 0, 0)
        queue[0] = progress[STORED] = 1
        progress[NEAREST] = 52
    stored, cheapest, nearest = progress[STORED], progress[CHEAPEST], progress[NEAREST]
    for node in range(progress[INDEXED] + 1, stored + 1):
        if node + 8 <= stored:
            prefetch(table, digest(nodes, node + 8) & len(table) - 1)
        hashed = digest(nodes, node)
        table[find(nodes, table, node, hashed)] = entry(node, hashed)

    outcome = SEARCHING
    while outcome == SEARCHING and stored < limit:
        while cheapest < PRICES and not queue[cheapest]:
            cheapest += 1
        if cheapest == PRICES:
            outcome = EXHAUSTED
            break
        parent = queue[cheapest] & NODE
        queue[cheapest] = follower(nodes, parent)
        prefetch(nodes, queue[cheapest] * WORDS)
        at = load(nodes, parent)
        if is_deadlocked(deal, at):
            continue
        choices = useful_steps(deal, at, offsets_tried(nodes, parent))

        # Draft all the children first, so that what they need is fetched from memory together.
        first = last = stored + 1
        for kind in range(TURN + 1):
            cards = choices[kind] if kind < TURN else int(can_turn(deal, at))
            while cards:
                step = kind << 6 | lowest(cards)
                cards &= cards - 1
                store(nodes, last, play(deal, at, step), step, parent)
                prefetch(table, digest(nodes, last) & len(table) - 1)
                last += 1
        for draft in range(first, last):
            prefetch(nodes, (table[digest(nodes, draft) & len(table) - 1] & NODE) * WORDS)
        for draft in range(first, last):
            child = load(nodes, draft)
            hashed = digest(nodes, draft)
            slot = find(nodes, table, draft, hashed)
            # A key seen before is stored again only if it brings other talon cards into reach,
            # and then plays only those.
            tried = 0
            if table[slot]:
                known = table[slot] & NODE
                tried = offsets_tried(nodes, known) | reach(deal, load(nodes, known))
                if not reach(deal, child) & ~tried:
                    continue
            stored += 1
            table[slot] = entry(stored, hashed)
            keep(nodes, draft, stored, tried)
            nearest = min(nearest, count(child.talon | child.columns) + child.heel)
            if not nearest:
                outcome = WON
                break
            if thrifty:
                length = line_length(nodes, parent) + 1
                if child.talon != at.talon and not deal.forced:
                    length += draws_between(deal, count(at.talon), at.offset, child.offset + 1)
                cost = thrifty_price(deal, child, crowds, length)
            else:
                length, cost = 0, price(deal, child, crowds)
            link(nodes, stored, queue[cost], length)
            queue[cost] = stored
            cheapest = min(cheapest, cost)
    progress[STORED] = progress[INDEXED] = stored
    progress[CHEAPEST], progress[OUTCOME], progress[NEAREST] = cheapest, outcome, nearest
