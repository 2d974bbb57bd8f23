"""The transposition table, by which a state that is reached in two ways is searched only once.

Each state is a *node* of seven 64-bit words, and the table is a hash table of node numbers, with
linear probing. A node holds its whole key, so a clash of hashes cannot turn a win into a loss.

    word 0   talon and crossed, heel, grace; offset
    word 1   heads, redeals
    word 2   columns; the action that led here
    word 3   the offsets already tried from this key
    word 4   parent; the next node in the queue; the moves made so far
    5 and 6  the trail of `case_analysis`, a byte for each assumption

The key is what stands before the semicolon in words 0 to 2. Crossed cards are in the columns, which
tells them from those of the talon.
"""

from .bitboards import ALL
from .intrinsics import scramble
from .jit import Ints, helper
from .state import State

WORDS = 7
TRAIL_LENGTH = 16
NODE_BITS = 25
NODE = (1 << NODE_BITS) - 1
_WITHOUT_OFFSET = (1 << 57) - 1


@helper
def store(nodes: Ints, node: int, state: State, action: int, parent: int) -> None:
    word, cards = node * WORDS, state.talon | state.crossed
    nodes[word] = cards | state.heel << 52 | state.grace << 56 | state.offset << 57
    nodes[word + 1] = state.heads | state.redeals << 52
    nodes[word + 2] = state.columns | action << 52
    nodes[word + 3] = 0
    nodes[word + 4] = parent


@helper
def load(nodes: Ints, node: int) -> State:
    word = node * WORDS
    first, heads, columns = nodes[word], nodes[word + 1] & ALL, nodes[word + 2] & ALL
    talon, crossed = first & ALL & ~columns, first & columns
    heel, grace, offset = first >> 52 & 15, first >> 56 & 1, first >> 57
    return State(talon, columns, heads, crossed, heel, offset, grace, nodes[word + 1] >> 52)


@helper
def keep(nodes: Ints, draft: int, node: int, tried: int) -> None:
    """Move a draft to its lasting place."""
    for word in range(WORDS):
        nodes[node * WORDS + word] = nodes[draft * WORDS + word]
    nodes[node * WORDS + 3] = tried


@helper
def offsets_tried(nodes: Ints, node: int) -> int:
    return nodes[node * WORDS + 3]


@helper
def link(nodes: Ints, node: int, follower: int, length: int) -> None:
    nodes[node * WORDS + 4] |= follower << NODE_BITS | min(length, 4095) << 2 * NODE_BITS


@helper
def line_length(nodes: Ints, node: int) -> int:
    return nodes[node * WORDS + 4] >> 2 * NODE_BITS


@helper
def last_action(nodes: Ints, node: int) -> int:
    return nodes[node * WORDS + 2] >> 52


@helper
def parent_of(nodes: Ints, node: int) -> int:
    return nodes[node * WORDS + 4] & NODE


@helper
def follower(nodes: Ints, node: int) -> int:
    return nodes[node * WORDS + 4] >> NODE_BITS & NODE


@helper
def assumption(nodes: Ints, node: int, depth: int) -> int:
    """An entry of the node's trail, or 0 past its end."""
    return nodes[node * WORDS + 5 + (depth >> 3)] >> 8 * (depth & 7) & 127


@helper
def assume(nodes: Ints, node: int, depth: int, code: int) -> None:
    word = node * WORDS + 5 + (depth >> 3)
    nodes[word] ^= (assumption(nodes, node, depth) ^ code) << 8 * (depth & 7)


@helper
def inherit_trail(nodes: Ints, node: int, parent: int) -> None:
    for word in (5, 6):
        nodes[node * WORDS + word] = nodes[parent * WORDS + word] if parent else 0


def heel_size(nodes: Ints, node: int) -> int:
    return int(nodes[node * WORDS]) >> 52 & 15


def path_to(nodes: Ints, node: int) -> tuple[int, ...]:
    """The actions that lead from the first node to this one."""
    actions = []
    while node > 1:
        actions.append(int(last_action(nodes, node)))
        node = int(parent_of(nodes, node))
    return tuple(reversed(actions))


@helper
def hash_key(nodes: Ints, node: int) -> int:
    """A 32-bit hash of a node's key."""
    word = node * WORDS
    mixed = scramble(nodes[word] & _WITHOUT_OFFSET, 0x1E3779B97F4A7C15)
    mixed ^= scramble(nodes[word + 1], 0x3F58476D1CE4E5B9)
    mixed ^= scramble(nodes[word + 2] & ALL, 0x14D049BB133111EB)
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
            ):
                break
        slot = slot + 1 & last
    return slot
