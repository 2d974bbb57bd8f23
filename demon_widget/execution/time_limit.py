"""A watchdog, which stops a strategy that never returns.

The game runs in a thread of its own while the caller watches the clock. That works in workers and
on Windows, where alarm signals do not; it costs nothing a move; and the user's interrupt reaches
the caller, where no bare `except:` of the strategy's can swallow it.
"""

import sys
import threading
from collections.abc import Callable, Iterator
from contextvars import copy_context
from math import isinf
from time import monotonic, process_time
from types import FrameType
from typing import Any

from .monitoring import MONITORING, watching

WINDOW_SECONDS = 0.5
# Code that gets less of the CPU than this is waiting for something, and not for its turn.
IDLE_SHARE = 0.02
HAS_THREADS = sys.platform != "emscripten"
GLANCE_SECONDS = 0.05
STOPPING_ATTEMPTS = 10
LOADING_SECONDS = 120.0
MAX_MEGABYTES = 500

_this_thread = threading.local()


class Stopwatch:
    """A busy machine cannot hurry it: it counts CPU time, and time spent asleep."""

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


class TimeUp(BaseException):
    """Raised inside a strategy to stop it. `except Exception` does not catch it."""

    def __del__(self) -> None:
        # A bare `except:` has just swallowed it, so raise another from the next line: outside.
        limit = getattr(_this_thread, "limit", None)
        if limit and limit.expired:
            sys.settrace(limit.trace)
            for frame in _callers(sys._getframe(1)):
                frame.f_trace = limit.trace


class TimeLimit:
    """Runs one game, allowing so many seconds of work between one `restart` and the next."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.expired = False
        self._error: BaseException | None = None
        self._stopwatch, self._memory = Stopwatch(process_time if HAS_THREADS else monotonic), 0
        self._loading_left = LOADING_SECONDS

    def restart(self) -> None:
        if self.expired:
            raise TimeUp
        self._stopwatch.restart()
        self._memory = 0

    def run(self, play: Callable[[], None]) -> None:
        """Call `play`, and set `expired` if it had to be stopped. Its errors are passed on."""
        self.restart()
        if HAS_THREADS:
            self._watch(play)
        elif MONITORING and not isinf(self.seconds):
            with watching(self._check):
                self._guarded(play, None)
        else:
            self._guarded(play, None if isinf(self.seconds) else self.trace)
        if self._error:
            raise self._error

    def trace(self, frame: FrameType, event: str, _argument: Any) -> Any:
        """Checks the clock at every line: slow, so only for when there is no other way."""
        late = event == "line" and (self.expired or self._overran(frame))
        if late and frame.f_globals is not globals():
            raise TimeUp
        return self.trace

    def _check(self, frame: FrameType) -> None:
        if self.expired or self._overran(frame):
            raise TimeUp

    def _guarded(self, play: Callable[[], None], tracer: Any) -> None:
        earlier_tracer, earlier_limit = sys.gettrace(), getattr(_this_thread, "limit", None)
        _this_thread.limit = self
        try:
            sys.settrace(tracer or earlier_tracer)
            play()
        except TimeUp:
            pass
        except BaseException as error:
            self._error = error
        finally:
            _this_thread.limit = earlier_limit
            sys.settrace(earlier_tracer)

    def _watch(self, play: Callable[[], None]) -> None:
        finished = threading.Event()

        def in_thread() -> None:
            try:
                self._guarded(play, None)
                finished.set()
            except TimeUp:  # It came just as the game was ending.
                finished.set()

        thread = threading.Thread(target=copy_context().run, args=(in_thread,), daemon=True)
        try:
            thread.start()
            while not finished.wait(GLANCE_SECONDS):
                if self._overran(_frame_of(thread), is_hoarding=self._is_hoarding()):
                    break
        finally:
            if not finished.is_set():
                self._stop(thread, finished)

    def _is_hoarding(self) -> bool:
        """A loop that appends to a list would fill a small machine before its time was up."""
        if isinf(self.seconds):
            return False
        import psutil

        used = psutil.Process().memory_info().rss
        first_seen = self._memory = self._memory or used
        return bool(used - first_seen > MAX_MEGABYTES * 10**6)

    def _stop(self, thread: threading.Thread, finished: threading.Event) -> None:
        """A thread that is blocked, as in a long sleep, is left behind, and stops when it wakes."""
        import ctypes

        interrupted, self.expired = not self.expired, True
        # An import or a compilation cut short would stay broken for the whole session.
        if interrupted and _is_loading(_frame_of(thread)):
            return
        ident = ctypes.c_ulong(thread.ident or 0)
        for _attempt in range(STOPPING_ATTEMPTS):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(TimeUp))
            if finished.wait(GLANCE_SECONDS):
                return

    def _overran(self, frame: FrameType | None, *, is_hoarding: bool = False) -> bool:
        if (spent := self._stopwatch.read()) > self.seconds or is_hoarding:
            if self._loading_left > 0 and _is_loading(frame):
                self._loading_left -= spent
                self._stopwatch.restart()
                self._memory = 0
            else:
                self.expired = True
        return self.expired


def _frame_of(thread: threading.Thread) -> FrameType | None:
    return sys._current_frames().get(thread.ident or 0)


def _is_loading(frame: FrameType | None) -> bool:
    """Importing a library and compiling the solver are not the strategy's thinking time."""
    return any(
        _is_an_import(caller) or str(caller.f_globals.get("__name__")).startswith("numba.")
        for caller in _callers(frame)
    )


def _is_an_import(frame: FrameType) -> bool:
    """Whether it runs a module's own lines, where a notebook's or a script's have no spec."""
    return frame.f_code.co_name == "<module>" and frame.f_globals.get("__spec__") is not None


def _callers(frame: FrameType | None) -> Iterator[FrameType]:
    """The frame and those that called it, as far as the guard."""
    while frame and frame.f_code is not TimeLimit._guarded.__code__:
        yield frame
        frame = frame.f_back
