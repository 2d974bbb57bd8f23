"""A stopwatch that a busy machine cannot hurry: it counts CPU time, and time spent asleep."""

from collections.abc import Callable
from time import monotonic

WINDOW_SECONDS = 0.5
# Code that gets less of the CPU than this is waiting for something, and not for its turn.
IDLE_SHARE = 0.02


class Stopwatch:
    def __init__(self, cpu_seconds: Callable[[], float]) -> None:
        self._cpu_seconds = cpu_seconds
        self.restart()

    def restart(self) -> None:
        self._counted, self._window = 0.0, (monotonic(), self._cpu_seconds())

    def read(self) -> float:
        """The seconds since the restart. Read it often, so that it can tell sleep from work."""
        (began, used), now = self._window, (monotonic(), self._cpu_seconds())
        passed = now[0] - began
        worked = min(passed, now[1] - used)
        if passed < WINDOW_SECONDS:
            return self._counted + worked
        # A far longer window means that the whole machine stood still.
        asleep = min(passed, 2 * WINDOW_SECONDS) if worked < IDLE_SHARE * passed else 0
        self._counted, self._window = self._counted + max(worked, asleep), now
        return self._counted
