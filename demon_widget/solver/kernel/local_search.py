"""Local search: shorten a win by dropping an action, or making it earlier or later.

A *path* is a list of actions, with the drawing left implied. Its length is the number of moves that
a player would make, draws and redeals included. An edit is kept if the path still wins and is
shorter, which is hill climbing.
"""

from typing import Any

from .actions import TURN, UP, legal_actions, play
from .intrinsics import count
from .jit import Ints, entry_point, helper
from .state import EARLIER, Problem, State, foundation_cards
from .talon import MOST_TURNS, can_turn, draws_between, reach
from .transposition import load, store

LOST = 1 << 20


@helper
def follow(problem: Problem, state: State, action: int) -> tuple[State, int]:
    """Make an action, drawing as needed. Returns the state and the moves made, or LOST."""
    kind, card = action >> 6, action & 63
    moves = 0
    while moves < MOST_TURNS:
        if kind == UP and foundation_cards(problem, state) >> card & 1:
            return state, moves
        size = count(state.talon)
        wanted = count(state.talon & problem.tables[EARLIER + card]) + 1
        in_talon = state.talon >> card & 1 != 0
        turning = kind == TURN or (in_talon and not reach(problem, state) >> wanted & 1)
        if turning and not can_turn(problem, state):
            break
        if not turning and not legal_actions(problem, state)[kind] >> card & 1:
            break
        if (turning or in_talon) and not problem.forced:
            moves += draws_between(problem, size, state.offset, size if turning else wanted)
        state = play(problem, state, TURN << 6 if turning else action)
        moves += 1
        if kind == TURN or not turning:
            return state, moves
    return state, LOST


@helper
def edited(path: Ints, index: int, source: int, target: int) -> int:
    """`path[index]`, were the action at `source` moved to `target`."""
    if index == target:
        index = source
    elif source <= index < target:
        index += 1
    elif target < index <= source:
        index -= 1
    return path[index]


@entry_point
def improve(
    fields: tuple[Any, ...],
    root: tuple[int, ...],
    path: Ints,
    spare: Ints,
    states: Ints,
    lengths: Ints,
    effort: int,
) -> tuple[int, int]:
    """Improve `path` in place, trying about `effort` actions, and return its new size and length.

    `states` and `lengths` are room for the state and the moves made before each action.
    """
    problem, size = Problem(*fields), len(path)
    store(states, 0, State(*root), 0, 0)
    # The first edit changes nothing: it fills in `states` and `lengths`.
    source = target = unimproved = 0
    best, keeping = LOST, True
    while effort > 0 or keeping:
        # An action is dropped by moving it past the end.
        dropping = target == size
        first, end = min(source, target), size - dropping
        state, length = load(states, first), lengths[first]
        for index in range(first, end):
            state, moves = follow(problem, state, edited(path, index, source, target))
            length += moves
            effort -= 1
            if moves == LOST:
                break
            if keeping:
                store(states, index + 1, state, 0, 0)
                lengths[index + 1] = length
            elif index >= max(source, target) and state == load(states, index + 1):
                # Back on the old path, so the rest is known.
                length += best - lengths[index + 1]
                state = load(states, size)
                break
        if keeping:
            for index in range(first, end):
                spare[index] = edited(path, index, source, target)
            for index in range(first, end):
                path[index] = spare[index]
            size, best, keeping, unimproved = end, length, False, 0
            source, target = source % size, size
        elif length < best + dropping and not state.talon | state.columns:
            keeping = True
        else:
            # Try dropping it, then each later place until one fails, then each earlier place.
            if dropping and source + 1 < size:
                target = source + 1
            elif source < target < size - 1 and (length < LOST or index > target):
                target += 1
            else:
                target = min(source, target) - 1
            if target < 0:
                source, target = (source + 1) % size, size
                unimproved += 1
                if unimproved == size:
                    break
    return size, best
