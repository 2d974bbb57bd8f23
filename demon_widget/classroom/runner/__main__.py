"""The child's side: it reads its orders, confines itself, does its job and exits."""

import faulthandler
import json
import os
import pkgutil
import random
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy

from ...execution.processes import end_with_parent
from .confinement import confine

MEMORY_BYTES = 2 * 2**30


def serve(job: str, orders: Any, watchdog: float, private: list[str]) -> None:
    os.remove("orders")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # IPython would take it for the cell's own error.
    end_with_parent(int(sys.argv.pop()))
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))

    def write(kind: str, details: Any) -> None:
        log.write(json.dumps([kind, details]) + "\n")
        if kind == "doing":
            clock.write(b".")
            # A loop in C can starve `end_with_parent`, but this watchdog does not need the GIL.
            faulthandler.dump_traceback_later(watchdog, file=2, exit=True)

    work, seed = pkgutil.resolve_name(job), orders.get("seed", 0)
    with open("log", "w", 1, "utf-8") as log, open("clock", "wb", 0) as clock:
        # Last, as in Jupyter, so that a student's random.py cannot replace Python's own.
        sys.path[:] = [*(p for p in sys.path if p != os.getcwd()), os.path.abspath("own/work")]
        os.chdir("own/work")
        confine(Path.cwd().parent, private)
        random.seed(seed)
        numpy.random.seed(seed % 2**32)
        write("doing", None)
        work(orders, write)
        write("done", None)


if __name__ == "__main__":
    serve(*json.loads(Path("orders").read_bytes()))
    os._exit(0)  # A thread that the user's code started must not keep the process alive.
