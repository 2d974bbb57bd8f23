"""Shortening a win: drop a step, or make it earlier or later, while that saves moves.

A *plan* is a list of steps with the drawing left implied. Its length is the number of moves that
a player would make, draws and redeals included.
"""

from __future__ import annotations

from .jit import Ints, count, helper, kernel
from .layout import (
    EARLIER,
    MOST_TURNS,
    TURN,
    UP,
    Deal,
    Layout,
    can_turn,
    draws_between,
    foundation_cards,
    legal_steps,
    play,
    reach,
)
from .nodes import load, store

LOST = 1 << 20


@helper
def follow(deal: Deal, at: Layout, step: int) -> tuple[Layout, int]:
    """Make a step, drawing as needed. Returns the layout and the moves made, or LOST."""
    kind, card = step >> 6, step & 63
    moves = 0
    while moves < MOST_TURNS:
        if kind == UP and foundation_cards(deal, at) >> card & 1:
            return at, moves
        size = count(at.talon)
        wanted = count(at.talon & deal.tables[EARLIER + card]) + 1
        in_talon = at.talon >> card & 1 != 0
        turning = kind == TURN or (in_talon and not reach(deal, at) >> wanted & 1)
        if not (can_turn(deal, at) if turning else legal_steps(deal, at)[kind] >> card & 1):
            break
        if (turning or in_talon) and not deal.forced:
            moves += draws_between(deal, size, at.offset, size if turning else wanted)
        at = play(deal, at, TURN << 6 if turning else step)
        moves += 1
        if kind == TURN or not turning:
            return at, moves
    return at, LOST


@helper
def edited(plan: Ints, index: int, source: int, target: int) -> int:
    """`plan[index]`, were the step at `source` moved to `target`."""
    if index == target:
        index = source
    elif source <= index < target:
        index += 1
    elif target < index <= source:
        index -= 1
    step: int = plan[index]
    return step


@kernel
def shorten(
    fields: tuple[Ints, ...],
    root: tuple[int, ...],
    plan: Ints,
    spare: Ints,
    layouts: Ints,
    lengths: Ints,
    effort: int,
) -> tuple[int, int]:
    """Improve `plan` in place, trying about `effort` steps, and return its new size and length.

    `layouts` and `lengths` are room for the layout and the moves made before each step.
    """
    deal, size = Deal(*fields), len(plan)
    store(layouts, 0, Layout(*root), 0, 0)
    # The first edit changes nothing: it fills in `layouts` and `lengths`.
    source = target = unimproved = 0
    best, keeping = LOST, True
    while effort > 0 or keeping:
        # A step is dropped by moving it past the end.
        dropping = target == size
        first, end = min(source, target), size - dropping
        at, length = load(layouts, first), lengths[first]
        for index in range(first, end):
            at, moves = follow(deal, at, edited(plan, index, source, target))
            length += moves
            effort -= 1
            if moves == LOST:
                break
            if keeping:
                store(layouts, index + 1, at, 0, 0)
                lengths[index + 1] = length
            elif index >= max(source, target) and at == load(layouts, index + 1):
                # Back on the old line, so the rest is known.
                length += best - lengths[index + 1]
                at = load(layouts, size)
                break
        if keeping:
            for index in range(first, end):
                spare[index] = edited(plan, index, source, target)
            for index in range(first, end):
                plan[index] = spare[index]
            size, best, keeping, unimproved = end, length, False, 0
            source, target = source % size, size
        elif length < best + dropping and not at.talon | at.columns:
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
