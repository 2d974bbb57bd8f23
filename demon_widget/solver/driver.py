"""The driver: it runs the kernel's search a slice at a time, within a budget.

The kernel can neither allocate memory nor be interrupted, so between slices the driver grows the
transposition table, asks whether to give up, and lets the board have its turn.
"""

import threading
import warnings
from collections.abc import Callable
from copy import copy
from hashlib import blake2b
from itertools import islice
from typing import Literal, NamedTuple

from .backend import BACKEND, BUDGETS
from .encode import loosened
from .kernel.best_first import (
    BREADTH_FIRST,
    INDEXED,
    MOST_ACTIONS,
    NEAREST,
    OUTCOME,
    QUICK,
    SEARCHING,
    STORED,
    THOROUGH,
    WON,
)
from .kernel.heuristic import FEATURE_CELLS, PRIORITIES
from .kernel.state import Problem, State
from .kernel.transposition import WORDS, heel_size, path_to
from .pausing import carried, checkpoint, made_progress

Verdict = Literal["winnable", "unwinnable", "unknown"]
Path = tuple[int, ...]
# In the order of the kernel's outcomes.
_VERDICTS: tuple[Verdict, ...] = ("unknown", "winnable", "unwinnable")


class Result(NamedTuple):
    """`nearest` is the fewest cards off the foundations in any state that was reached.

    `path` is the actions that win, if they were found and asked for.
    """

    verdict: Verdict
    states: int
    nearest: int
    path: Path


class _Workspace(threading.local):
    """Memory that each thread reuses, because most searches are over in microseconds."""

    def __init__(self) -> None:
        self.nodes = BACKEND.zeros((BUDGETS.workspace + MOST_ACTIONS) * WORDS, 64)
        self.table = BACKEND.zeros(2 * BUDGETS.workspace, 32)
        self.queue = BACKEND.zeros(PRIORITIES, 32)
        self.visits = BACKEND.zeros(FEATURE_CELLS, 32)


_workspace = _Workspace()


class _Search:
    """A search under way. It starts in the workspace, and moves out when it needs more room."""

    def __init__(self, problem: Problem, root: State, max_states: int, order: int) -> None:
        # numba takes plain tuples far more quickly than named ones.
        self.fixed = tuple(problem), tuple(root)
        self.max_states, self.order = max_states, order
        self.nodes, self.table = _workspace.nodes, _workspace.table
        self.queue, self.visits = _workspace.queue, _workspace.visits
        self.progress = BACKEND.ints([0] * 5)
        self.result: Result | None = None

    def run(self, give_up: Callable[[], bool], with_path: bool) -> Result:
        progress = self.progress
        while self.result is None:
            before = int(progress[STORED])
            limit = min(self.max_states, self._capacity())
            arrays = self.nodes, self.table, self.queue, self.visits
            BACKEND.advance(*self.fixed, *arrays, progress, limit, BUDGETS.slice, self.order)
            del arrays
            stored, outcome = int(progress[STORED]), progress[OUTCOME]
            made_progress(stored - before)
            if outcome != SEARCHING or stored >= self.max_states or give_up() or not self._fit():
                path = path_to(self.nodes, stored) if outcome == WON and with_path else ()
                states = min(stored, self.max_states)
                self.result = Result(_VERDICTS[outcome], states, int(progress[NEAREST]), path)
                del self.nodes, self.table, self.queue, self.visits
            # Another search may use the workspace during a pause.
            elif give_up is not bool and self.nodes is not _workspace.nodes:
                checkpoint()
        return self.result

    def _capacity(self) -> int:
        return min(len(self.table) // 2, len(self.nodes) // WORDS - MOST_ACTIONS)

    def _fit(self) -> bool:
        """Make room for more states, if they need it. Returns False if there is none to be had."""
        stored = int(self.progress[STORED])
        if stored < self._capacity():
            return True
        # A power of two, so that the table is never over half full.
        slots = 1 << (2 * min(6 * stored, self.max_states) - 1).bit_length()
        states = self.max_states if BACKEND.lazy_zeros else min(self.max_states, slots // 2)
        # The old nodes are still there while they are copied.
        spare_words = (BACKEND.max_bytes - 4 * slots) / 8 - len(self.nodes)
        words = int(min((states + MOST_ACTIONS) * WORDS, spare_words))
        if words <= (stored + MOST_ACTIONS) * WORDS:
            return _cut_short(f"it may take only {BACKEND.max_bytes / 1e6:,.0f} MB here")
        try:
            self.table = None  # Freed first, as it is made again from the nodes.
            if len(self.nodes) < words:
                larger = BACKEND.zeros(words, 64)
                larger[: len(self.nodes)] = self.nodes
                self.nodes = larger
            self.table = BACKEND.zeros(slots, 32)
        except MemoryError:
            return _cut_short("there is no more memory")
        self.queue, self.visits = copy(self.queue), copy(self.visits)
        self.progress[INDEXED] = 0
        return True


def _cut_short(reason: str) -> bool:
    warnings.warn(f"The search stopped short of its budget: {reason}.", RuntimeWarning, 1)
    return False


def search(
    problem: Problem,
    root: State,
    max_states: int,
    give_up: Callable[[], bool] = bool,
    *,
    with_path: bool = True,
    order: int | None = None,
) -> Result:
    """Search, in one of the kernel's orders, until `max_states` are stored or `give_up()`.

    With no order, several take turns. A search that can give up can also be paused. The others are
    short, and their callers keep them.
    """
    if not root.talon & ~problem.loose | root.columns:
        return Result("winnable", 0, 0, ())
    if order is None:
        return _in_turn(problem, root, max_states, give_up, with_path)
    under_way = _Search(problem, root, max_states, order)
    if give_up is not bool:
        checkpoint()
        under_way = carried(lambda: _digest(problem, root, max_states, with_path, order), under_way)
    return under_way.run(give_up, with_path)


def _in_turn(
    problem: Problem, root: State, max_states: int, give_up: Callable[[], bool], with_path: bool
) -> Result:
    """Try the searches from the cheapest on, all within the one budget."""
    left = max_states

    def attempt(game: tuple[Problem, State], states: int, order: int) -> Result:
        nonlocal left
        found = search(*game, min(states, left), give_up, with_path=with_path, order=order)
        left -= found.states
        return found._replace(states=max_states - left)

    def is_over() -> bool:
        return found.verdict != "unknown" or not left or give_up()

    # The quick search wins most deals before the thorough one would be under way.
    found = attempt((problem, root), BUDGETS.quick_start, QUICK)
    if not is_over() and left > BUDGETS.loose and (ladder := list(loosened(problem, root))):
        found = attempt((problem, root), BUDGETS.before_loose, THOROUGH)
        for game in ladder:
            if is_over():
                break
            easier = attempt(game, BUDGETS.loose, QUICK)
            verdict: Verdict = "unwinnable" if easier.verdict == "unwinnable" else "unknown"
            found = found._replace(verdict=verdict, states=easier.states)
            if easier.verdict == "unknown":
                break  # A finer one would be larger still.
    return found if is_over() else attempt((problem, root), left, THOROUGH)


def nearest_reveals(problem: Problem, root: State, max_states: int, most: int) -> list[Path]:
    """The shortest paths that take the top card off the heel, each to a different state."""
    # Within the workspace the search needs no larger arrays, so it leaves its nodes there.
    states = min(max_states, BUDGETS.workspace)
    stored = search(problem, root, states, order=BREADTH_FIRST).states
    nodes = _workspace.nodes
    ends = (node for node in range(2, stored + 1) if heel_size(nodes, node) < root.heel)
    return [path_to(nodes, node) for node in islice(ends, most)]


def _digest(problem: Problem, *rest: object) -> bytes:
    """What tells one search from another. A hunt for a winnable deal makes thousands."""
    return blake2b(repr((BACKEND.to_list(problem.tables), problem[1:], rest)).encode()).digest()
