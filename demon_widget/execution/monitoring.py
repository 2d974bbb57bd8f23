"""Looking in on the user's code, where there is no thread from which to watch it.

Tracing every line would make a simulation several times slower. `sys.monitoring` can watch only the
loops and calls of the user's own code, and leave the libraries, which always return, at full speed.
"""

import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

# It came with Python 3.12.
MONITORING: Any = getattr(sys, "monitoring", None)
_TOOL = 4  # One that Python has not set aside for debuggers, profilers and the like.
_LIBRARIES = (
    os.path.dirname(os.__file__),
    sysconfig.get_path("purelib"),
    str(Path(__file__).parents[1]),
    "namedtuple_",  # Their constructors have no file.
)

_watchers: list[Callable[[FrameType], None]] = []
_users_code_is_muted = False


@contextmanager
def watching(watcher: Callable[[FrameType], None]) -> Iterator[None]:
    """Call `watcher` at each call and each turn of a loop in the user's code. It may raise."""
    global _users_code_is_muted
    _switch_on()
    if _users_code_is_muted:
        _users_code_is_muted = False
        MONITORING.restart_events()
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.pop()


@cache
def _switch_on() -> None:
    """For good, as switching costs more than a game does. Unwanted events mute themselves."""
    events = MONITORING.events
    MONITORING.use_tool_id(_TOOL, "demon-widget")
    for event in (events.JUMP, events.PY_START):
        MONITORING.register_callback(_TOOL, event, _on_event)
    MONITORING.set_events(_TOOL, events.JUMP | events.PY_START)


def _on_event(*_: object) -> object:
    global _users_code_is_muted
    frame = sys._getframe(1)
    home = frame.f_globals.get("__file__") or frame.f_globals.get("__name__")
    if str(home).startswith(_LIBRARIES):
        return MONITORING.DISABLE
    if not _watchers:
        _users_code_is_muted = True
        return MONITORING.DISABLE
    return _watchers[-1](frame)
