"""How the search remembers layouts: five words for each, and a hash table of their numbers.

A node holds its whole key, so two layouts are never mistaken for each other.

    word 0   talon, heel, grace; offset
    word 1   heads, redeals
    word 2   columns; the step that led here
    word 3   crossed, a bit for each pair; the offsets already tried from this key
    word 4   parent; the next node in the queue; the moves made so far
"""

from __future__ import annotations

from .bits import ALL, FIRST_TWINS
from .jit import Ints, helper, scramble
from .layout import Layout

WORDS = 5
NODE_BITS = 25
NODE = (1 << NODE_BITS) - 1
_PAIRS = (1 << 26) - 1
_WITHOUT_OFFSET = (1 << 57) - 1


@helper
def store(nodes: Ints, node: int, at: Layout, step: int, parent: int) -> None:
    # Twins that both lie on cards are both crossed or both not, so one bit serves the pair.
    crossed = (at.crossed | at.crossed >> 1) & FIRST_TWINS
    word = node * WORDS
    nodes[word] = at.talon | at.heel << 52 | at.grace << 56 | at.offset << 57
    nodes[word + 1] = at.heads | at.redeals << 52
    nodes[word + 2] = at.columns | step << 52
    nodes[word + 3] = crossed & _PAIRS | crossed >> 26 << 1
    nodes[word + 4] = parent


@helper
def load(nodes: Ints, node: int) -> Layout:
    word = node * WORDS
    first, heads, columns = nodes[word], nodes[word + 1] & ALL, nodes[word + 2] & ALL
    folded = nodes[word + 3] & _PAIRS
    crossed = (folded & FIRST_TWINS | (folded >> 1 & FIRST_TWINS) << 26) * 3 & columns & ~heads
    heel, grace, offset = first >> 52 & 15, first >> 56 & 1, first >> 57
    return Layout(first & ALL, columns, heads, crossed, heel, offset, grace, nodes[word + 1] >> 52)


@helper
def keep(nodes: Ints, draft: int, node: int, tried: int) -> None:
    """Move a draft to its lasting place."""
    for word in range(WORDS):
        nodes[node * WORDS + word] = nodes[draft * WORDS + word]
    nodes[node * WORDS + 3] |= tried << 26


@helper
def offsets_tried(nodes: Ints, node: int) -> int:
    tried: int = nodes[node * WORDS + 3] >> 26
    return tried


@helper
def link(nodes: Ints, node: int, follower: int, length: int) -> None:
    nodes[node * WORDS + 4] |= follower << NODE_BITS | min(length, 4095) << 2 * NODE_BITS


@helper
def line_length(nodes: Ints, node: int) -> int:
    length: int = nodes[node * WORDS + 4] >> 2 * NODE_BITS
    return length


@helper
def follower(nodes: Ints, node: int) -> int:
    following: int = nodes[node * WORDS + 4] >> NODE_BITS & NODE
    return following


def steps_to(nodes: Ints, node: int) -> list[int]:
    """The steps that lead from the first node to this one."""
    steps = []
    while node > 1:
        steps.append(int(nodes[node * WORDS + 2]) >> 52)
        node = int(nodes[node * WORDS + 4]) & NODE
    return steps[::-1]


@helper
def digest(nodes: Ints, node: int) -> int:
    """A 32-bit hash of a node's key."""
    word = node * WORDS
    mixed = scramble(nodes[word] & _WITHOUT_OFFSET, 0x1E3779B97F4A7C15)
    mixed ^= scramble(nodes[word + 1], 0x3F58476D1CE4E5B9)
    mixed ^= scramble(nodes[word + 2] & ALL, 0x14D049BB133111EB)
    mixed ^= scramble(nodes[word + 3] & _PAIRS, 0x2545F4914F6CDD1D)
    return scramble(mixed ^ mixed >> 31, 0x1E3779B97F4A7C15) >> 31


@helper
def entry(node: int, hashed: int) -> int:
    """What the table holds: a node's number, and enough of its hash to spare most comparisons."""
    return node | hashed >> 26 << NODE_BITS


@helper
def find(nodes: Ints, table: Ints, node: int, hashed: int) -> int:
    """The slot that holds this node's key, or the empty one where it belongs."""
    last = len(table) - 1
    slot = hashed & last
    word = node * WORDS
    while table[slot]:
        if table[slot] >> NODE_BITS == hashed >> 26:
            other = (table[slot] & NODE) * WORDS
            if not (
                (nodes[word] ^ nodes[other]) & _WITHOUT_OFFSET
                | nodes[word + 1] ^ nodes[other + 1]
                | (nodes[word + 2] ^ nodes[other + 2]) & ALL
                | (nodes[word + 3] ^ nodes[other + 3]) & _PAIRS
            ):
                break
        slot = slot + 1 & last
    return slot
