"""Ending a long command from outside."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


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
