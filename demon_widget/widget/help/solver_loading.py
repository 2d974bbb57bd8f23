"""Getting the solver ready while the player looks at the cards, so that help need not wait.

A thread loads it from disk. If it is not there, the thread first waits for a child process to
compile it. A browser has no threads and nothing to compile, and only imports it, between clicks.
"""

import asyncio
import logging
from contextlib import suppress
from threading import Event, Lock, Thread

from ... import solver
from ...execution.processes import start_compiler
from ..host import IN_BROWSER

LOADING = "Loading the solver…"
COMPILING = "Compiling the solver, which is needed only once and takes about a quarter of a minute…"
REST_SECONDS = 0.25


class Preparation:
    def __init__(self) -> None:
        self.waiting_for: str | None = None
        """What the board should say that it is waiting for, if help is asked for now."""
        self.done = Event()
        self._begun = Lock()

    def begin(self) -> None:
        """Start, unless that has been done, and return at once."""
        if not self._begun.acquire(blocking=False):
            return
        self.waiting_for = LOADING
        if IN_BROWSER:
            asyncio.get_event_loop().call_later(REST_SECONDS, _import_solver)
        else:
            with suppress(RuntimeError):  # No thread can be had.
                return Thread(target=self._prepare, name="demon-solver", daemon=True).start()
        self._end()

    def _prepare(self) -> None:
        try:
            _import_solver()
            if solver.COMPILED:
                self._load()
        except Exception:
            # The first search will meet the same error, and show it on the board.
            logging.getLogger("demon_widget").debug("The solver failed to load", exc_info=True)
        finally:
            self._end()

    def _load(self) -> None:
        from ...solver.cache import NotCompiledError, loading_only

        try:
            with loading_only():
                solver.warm_up()
        except NotCompiledError:
            self.waiting_for = COMPILING
            with suppress(OSError):
                start_compiler().wait()
            solver.warm_up()  # If the child has failed, this compiles.

    def _end(self) -> None:
        self.waiting_for = None
        self.done.set()


def _import_solver() -> None:
    for name in dir(solver):
        getattr(solver, name)


SOLVER_PREPARATION = Preparation()
