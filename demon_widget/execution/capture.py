"""Capture: keeping a user's printing, asking, exiting and `random` from spoiling a run."""

import builtins
import io
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NoReturn

MAX_PRINTED = 2000

# Streams and random generators belong to the whole process, and a Dask worker has many threads.
_one_game_at_a_time = threading.RLock()


class Printed(io.TextIOBase):
    """Keeps the start of what is written to it by this thread, and by threads that it starts.

    Some kernels answer a board's clicks on another thread while a cell runs. What that thread
    prints or displays goes on to where it would have gone.
    """

    text = ""

    def __init__(self) -> None:
        self._own_thread, self._bystanders = threading.current_thread(), threading.enumerate()
        self._stdout = sys.stdout

    def write(self, text: str) -> int:
        if self.from_bystander():
            return self._stdout.write(text)
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)

    def publish(self, data: dict[str, str], *_: Any, **__: Any) -> None:
        self.write(f"{data.get('text/plain', '')}\n")

    def from_bystander(self) -> bool:
        thread = threading.current_thread()
        # The kernel may start its thread at any moment.
        is_kernels = type(thread).__module__.startswith("ipykernel")
        return thread is not self._own_thread and (is_kernels or thread in self._bystanders)

    def diverting(self, usual: Callable[..., Any], own: Callable[..., Any]) -> Callable[..., Any]:
        """A stand-in for a function, which bystanders still reach."""
        return lambda *args, **named: (usual if self.from_bystander() else own)(*args, **named)


class _PrintedErrors(io.TextIOBase):
    def __init__(self, printed: Printed) -> None:
        self._printed, self._stderr = printed, sys.stderr

    def write(self, text: str) -> int:
        return (self._stderr if self._printed.from_bystander() else self._printed).write(text)


@contextmanager
def captured(why_no_input: str) -> Iterator[Printed]:
    """Catch all that some code prints or displays, and keep it from asking for input."""

    def refuse_input(_prompt: object = "") -> NoReturn:
        raise EOFError(why_no_input)

    printed = Printed()
    with ExitStack() as undo:
        _swap(undo, sys, stdout=printed, stderr=_PrintedErrors(printed), stdin=io.StringIO())
        _swap(undo, builtins, input=refuse_input)
        if shell := notebook_shell():
            for name, own in (
                ("publish", printed.publish),
                ("clear_output", lambda *_, **__: None),
            ):
                usual = getattr(shell.display_pub, name)
                _swap(undo, shell.display_pub, **{name: printed.diverting(usual, own)})
        yield printed


@contextmanager
def isolated(seed: int) -> Iterator[Printed]:
    """For a strategy's game: seed the global random generators too, and afterwards restore them."""
    with _one_game_at_a_time, ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        random.seed(seed)
        if numpy := _numpy():
            undo.callback(numpy.random.set_state, numpy.random.get_state())
            numpy.random.seed(seed % 2**32)
        with captured("a strategy cannot call input(): it must choose its move by itself") as said:
            yield said


@contextmanager
def plain_exit() -> Iterator[None]:
    """In a notebook, `exit()` shuts the kernel down. Make it raise, as it does elsewhere."""
    with ExitStack() as undo:
        if shell := notebook_shell():
            for name in ("exit", "quit"):
                if shell.user_ns.get(name) is shell.exiter:
                    undo.callback(shell.user_ns.__setitem__, name, shell.exiter)
                    shell.user_ns[name] = sys.exit
        yield


def notebook_shell() -> Any:
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


@cache
def _numpy() -> Any:
    """None in a browser that has only Pyodide's core."""
    return import_module("numpy") if find_spec("numpy") else None


def _swap(undo: ExitStack, owner: object, **stand_ins: object) -> None:
    for name, stand_in in stand_ins.items():
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)
