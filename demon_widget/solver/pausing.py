"""Pausing by replay: how a long search shares one thread with the board, in a browser.

Python cannot set a call aside half done. So when its turn is over, a `checkpoint` raises `Paused`,
and the next turn calls the work again from the start. That soon gets back to the same place, since
all that was slow has been kept: by the players' own caches, or else by `carried`.

Outside an `Effort`, as in a call from a notebook, none of this has any effect.
"""

import math
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from time import perf_counter
from typing import Any, TypeVar

Value = TypeVar("Value")


class Paused(BaseException):
    """The turn is over. It is no error, so `except Exception` does not catch it."""


class Effort:
    """One piece of work, over all its turns. It ends at a checkpoint once `is_dropped()`."""

    def __init__(self, is_dropped: Callable[[], bool] = bool) -> None:
        self.is_dropped = is_dropped
        self.states = 0
        self.kept: dict[Hashable, Any] = {}
        self.seconds = self.began = self.replayed = self.deadline = math.inf

    def take_turn(self, work: Callable[[], Value], seconds: float) -> Value:
        """What `work` returns, if it ends in about so many seconds. If not, it raises `Paused`."""
        self.seconds, self.deadline = seconds, math.inf
        self.began = self.replayed = perf_counter()
        token = _current.set(self)
        try:
            return work()
        finally:
            _current.reset(token)


_current: ContextVar[Effort | None] = ContextVar("effort", default=None)


def made_progress(states: int = 0) -> None:
    """Count new work, which the next turn will not have to repeat."""
    if effort := _current.get():
        effort.states += states
        # Only now is there a deadline, so that replay never takes a whole turn, or over half.
        effort.deadline = effort.replayed + max(effort.seconds, effort.replayed - effort.began)


def checkpoint() -> None:
    """Pause here if the turn is over."""
    if effort := _current.get():
        now = perf_counter()
        if now > effort.deadline or effort.is_dropped():
            raise Paused
        if effort.deadline == math.inf:
            effort.replayed = now


def carried(key: Callable[[], Hashable], fresh: Value) -> Value:
    """`fresh`, or else the object that had this key in an earlier turn, as it was left."""
    effort = _current.get()
    if effort is None or effort.seconds == math.inf:
        return fresh
    kept: Value = effort.kept.setdefault(key(), fresh)
    return kept
