"""A cancellable future: slow work, done beside the board.

It runs in a thread. A browser's Python has none, so there it takes short turns on the event loop,
between which the board answers clicks (see `solver/pausing.py`).

The work only computes. The page asks for the result, so the widget's traits and the user's
observers are never touched from a thread that belongs to no cell.
"""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from threading import Event, Thread
from typing import Generic, TypeVar

from ...solver.pausing import Effort, Paused
from .solver_loading import SOLVER_PREPARATION

Result = TypeVar("Result")

# Work that ends this soon is shown at once, with no flash of "Searching…".
MOMENT_SECONDS = 0.04
# The rest after a turn lets a click go through all its steps in the kernel, and not just one.
TURN_SECONDS, REST_SECONDS = 0.08, 0.004


class Task(Generic[Result]):
    def __init__(self, work: Callable[[Event], Result], *, uses_solver: bool = True) -> None:
        self._uses_solver = uses_solver
        self.stop = Event()
        """Asks the work to end with what it has."""
        self.work: Callable[[], Result] = partial(work, self.stop)
        self.outcome: Future[Result] = Future()
        self._dropped = Event()
        self.effort = Effort(self._dropped.is_set)

    def start(self, moment: float = MOMENT_SECONDS) -> None:
        """Set the work going, and give it a moment to end."""
        if self._uses_solver:
            SOLVER_PREPARATION.begin()
        try:
            Thread(target=self._run, args=(math.inf,), name="demon-board", daemon=True).start()
        except RuntimeError:
            self._run(MOMENT_SECONDS)
        else:
            wait([self.outcome], moment)

    def drop(self) -> None:
        """End the work, whose result is no longer wanted."""
        self._dropped.set()
        self.stop.set()

    def _run(self, seconds: float) -> None:
        try:
            self._take_turn(seconds)
        except Exception as error:
            self.outcome.set_exception(error)

    def _take_turn(self, seconds: float) -> None:
        if not self._uses_solver:
            return self.outcome.set_result(self.work())
        SOLVER_PREPARATION.done.wait()
        if self._dropped.is_set():
            return
        try:
            self.outcome.set_result(self.effort.take_turn(self.work, seconds))
        except Paused:
            if not self._dropped.is_set():
                asyncio.get_running_loop().call_later(REST_SECONDS, self._run, TURN_SECONDS)
