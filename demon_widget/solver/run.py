"""Running a search within a budget of states, time and memory."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import NamedTuple

from .jit import COMPILED, Ints, ints, zeros
from .layout import Deal, Layout
from .nodes import WORDS, steps_to
from .ordering import CROWDS, PRICES
from .search import (
    INDEXED,
    MOST_STEPS,
    NEAREST,
    OUTCOME,
    SEARCHING,
    STORED,
    WON,
    advance,
)

# Each slice takes a few milliseconds, after which the clock and interrupts get their turn.
_SLICE = 50_000 if COMPILED else 500
_SMALL = 1 << 15 if COMPILED else 1 << 11
_VERDICTS = ("unknown", "winnable", "unwinnable")


class Result(NamedTuple):
    """`nearest` is the fewest cards off the foundations in any layout that was reached."""

    verdict: str
    states: int
    nearest: int
    steps: list[int]


class _Workspace(threading.local):
    """Memory that each thread reuses, because most searches are over in microseconds."""

    def __init__(self) -> None:
        self.nodes = zeros((_SMALL + MOST_STEPS) * WORDS)
        self.table = zeros(2 * _SMALL, 32)
        self.queue = zeros(PRICES, 32)
        self.crowds = zeros(CROWDS, 32)


_workspace = _Workspace()


def search(
    deal: Deal,
    root: Layout,
    max_states: int,
    give_up: Callable[[], bool] = bool,
    *,
    with_steps: bool = True,
    thrifty: bool = False,
) -> Result:
    """Search until `max_states` are stored or `give_up()` is true. `thrifty` seeks a short win."""
    nodes, table = _workspace.nodes, _workspace.table
    progress = ints([0] * 5)
    # numba takes plain tuples far more quickly than named ones.
    fixed = tuple(deal), tuple(root)
    while True:
        stored = int(progress[STORED])
        if stored >= len(table) // 2:
            del table
            table = zeros(_table_size(stored, max_states), 32)
            progress[INDEXED] = 0
            nodes = _with_room(nodes, max_states if COMPILED else len(table) // 2)
        limit = min(max_states, len(table) // 2, stored + _SLICE)
        advance(*fixed, nodes, table, _workspace.queue, _workspace.crowds, progress, limit, thrifty)
        stored, outcome = int(progress[STORED]), progress[OUTCOME]
        if outcome != SEARCHING or stored >= max_states or give_up():
            steps = steps_to(nodes, stored) if outcome == WON and with_steps else []
            return Result(
                _VERDICTS[outcome], min(stored, max_states), int(progress[NEAREST]), steps
            )


def _table_size(stored: int, max_states: int) -> int:
    """A power of two, so that the table is never over half full."""
    return 1 << (2 * min(6 * stored, max_states) - 1).bit_length()


def _with_room(nodes: Ints, states: int) -> Ints:
    """The nodes, in an array with room for `states`. Untouched pages of it cost no memory."""
    size = (states + MOST_STEPS) * WORDS
    if len(nodes) >= size:
        return nodes
    larger = zeros(size)
    larger[: len(nodes)] = nodes
    return larger
