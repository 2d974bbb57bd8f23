"""Slow work, done beside the board.

The worker thread only computes. The page asks for the result, so the widget's traits and the
user's observers are never touched from a thread that belongs to no cell.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

Result = TypeVar("Result")
Stop = threading.Event


class Job(Generic[Result]):
    def __init__(
        self, label: str, work: Callable[[Stop], Result], then: Callable[[Result], object]
    ) -> None:
        self.label = label
        self._work, self._then = work, then
        self._cancelled = threading.Event()
        self._outcome: Future[Result] = Future()
        self.blocks = False
        try:
            threading.Thread(target=self._run, name="demon-board", daemon=True).start()
        except RuntimeError:
            # JupyterLite has no threads: the work waits until the page has shown the label.
            self.blocks = True

    @property
    def ready(self) -> bool:
        return self.blocks or self._outcome.done()

    def ends_within(self, seconds: float) -> bool:
        return not self.blocks and bool(wait([self._outcome], seconds).done)

    def cancel(self) -> None:
        self._cancelled.set()

    def finish(self) -> None:
        """Act on the result, or raise what the work raised."""
        if self.blocks:
            self._run()
        self._then(self._outcome.result())

    def _run(self) -> None:
        try:
            self._outcome.set_result(self._work(self._cancelled))
        except Exception as error:
            self._outcome.set_exception(error)
