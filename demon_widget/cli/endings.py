"""The ways in which a command may be ended from outside, or by the code that it runs."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NoReturn


@contextmanager
def ending_as_interrupt() -> Iterator[None]:
    """Take `kill` and a closed terminal as Ctrl-C, which stops the children and keeps the work."""
    may_set = threading.current_thread() is threading.main_thread()
    with ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # Under nohup, a closed terminal is to be ignored.
            if may_set and number and signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                undo.callback(signal.signal, number, signal.SIG_DFL)
        yield


@contextmanager
def no_silent_exit() -> Iterator[None]:
    """A strategy that calls `os._exit(0)` must not make the command look as if it had worked."""
    real_exit, process = os._exit, os.getpid()

    def fail(status: int) -> NoReturn:
        if os.getpid() == process:
            said = (
                f"demon: The strategy ended Python with os._exit({status}), so there is no table\n"
            )
            os.write(2, said.encode())
            status = 1
        real_exit(status)

    vars(os)["_exit"] = fail
    try:
        yield
    finally:
        vars(os)["_exit"] = real_exit
