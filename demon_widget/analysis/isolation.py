"""Keeping a strategy's habits (printing, asking, exiting, `random`) from spoiling a run."""

import builtins
import io
import random
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn

MAX_PRINTED = 2000

# Streams and random generators belong to the whole process, and a Dask worker has many threads.
_one_game_at_a_time = threading.RLock()
_DASKS_RANDOM = random.Random()


class Printed(io.TextIOBase):
    """Keeps the start of what is written to it."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)

    def publish(self, data: dict[str, str], *_: Any, **__: Any) -> None:
        self.write(f"{data.get('text/plain', '')}\n")


@contextmanager
def isolated(seed: int) -> Iterator[Printed]:
    """Seed the global random generators and catch the output; afterwards, put all back."""
    import numpy

    if sizing := sys.modules.get("dask.sizeof"):
        # A Dask worker samples results on its other threads, which would use up a game's numbers.
        vars(sizing)["random"] = _DASKS_RANDOM
    printed = Printed()
    with _one_game_at_a_time, ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        undo.callback(numpy.random.set_state, numpy.random.get_state())
        random.seed(seed)
        numpy.random.seed(seed % 2**32)
        _swap(undo, sys, stdout=printed, stderr=printed, stdin=io.StringIO())
        _swap(undo, builtins, input=_refuse_input)
        if shell := notebook_shell():
            _swap(undo, shell.display_pub, publish=printed.publish, clear_output=_do_nothing)
        yield printed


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


def _swap(undo: ExitStack, owner: object, **stand_ins: object) -> None:
    for name, stand_in in stand_ins.items():
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)


def _refuse_input(_prompt: object = "") -> NoReturn:
    raise EOFError("a strategy cannot call input(): it must choose its move by itself")


def _do_nothing(*_: Any, **__: Any) -> None:
    pass
