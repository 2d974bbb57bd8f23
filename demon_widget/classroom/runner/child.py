"""A child process for a user's code, with a transcript of what it has done.

The child writes a line of JSON after each piece of work, so a crash or a loop that nothing else can
stop loses only what was still to come. This contains accidents. It is no security sandbox.
"""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple, NoReturn, TypeVar

from ...execution.orphans import end_with_parent

GLANCE_SECONDS = 0.02
STARTING_SECONDS = 120
LONGEST_SECONDS = 10**6
# A child whose parent has gone ends itself this long after its time is up.
ORPHAN_SECONDS = 5
# Written to the transcript, this is not kept, but gives the child its time afresh.
RESTART_CLOCK = object()
MEMORY_BYTES = 2 * 2**30
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}

Item = TypeVar("Item")
Result = TypeVar("Result")
Orders = dict[str, Any]
Write = Callable[[Any], None]


class ChildExit(NamedTuple):
    """What a child wrote, and its exit status: None if it ran out of time."""

    transcript: list[Any]
    status: int | None


class StoppedError(Exception):
    """The whole run was interrupted."""


def side_by_side(
    work: Callable[[Item, threading.Event], Result], items: Iterable[Item], n_jobs: int | None
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with `work(item, stop)`, as they finish. Closing this sets `stop`."""
    from joblib import effective_n_jobs

    stop = threading.Event()
    with ThreadPoolExecutor(effective_n_jobs(n_jobs)) as pool:
        try:
            waits = {pool.submit(work, item, stop): item for item in items}
            for wait in as_completed(waits):
                yield waits[wait], wait.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def run_child(
    module: str, orders: Orders, seconds: float, stop: threading.Event, *, per_line: bool = False
) -> ChildExit:
    """Run a module that calls `serve`, allowing it `seconds` in all, or for each line it writes.

    Python's own start-up is not counted.
    """
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        names = ("orders", "transcript", "clock", "work")
        orders_file, transcript, clock, workplace = (Path(scratch, name) for name in names)
        own = {"child": [str(transcript), str(clock), os.getpid(), seconds, per_line]}
        orders_file.write_text(json.dumps(orders | own), encoding="utf-8")
        transcript.touch()
        clock.touch()
        workplace.mkdir()
        process = subprocess.Popen(
            [sys.executable, "-m", module, str(orders_file)],
            cwd=workplace,
            env=os.environ | SETTINGS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        # Held open, so that they can be read whatever the child deletes.
        with process, transcript.open("rb") as file, clock.open("rb") as restarts:
            try:
                status = _wait(process, restarts.fileno(), seconds, stop)
            finally:
                _kill(process)
            # The last line is empty or cut short.
            return ChildExit([json.loads(line) for line in file.read().split(b"\n")[:-1]], status)


def _wait(
    process: subprocess.Popen[bytes], clock: int, seconds: float, stop: threading.Event
) -> int | None:
    """The clock is a file that grows. Unlike a pipe, it does not care who else holds it open."""
    deadline, written = monotonic() + STARTING_SECONDS, 0
    while process.poll() is None and monotonic() < deadline:
        if stop.wait(GLANCE_SECONDS):
            raise StoppedError
        if (size := os.fstat(clock).st_size) > written:
            deadline, written = monotonic() + seconds, size
    return process.returncode


def _kill(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # Any processes that it started.


def serve(work: Callable[[Orders, Write], None]) -> NoReturn:
    """The child's side: call `work(orders, write)`, and exit."""
    # Loaded first, so as not to come out of the user's time, or race with the work's own imports.
    import numpy  # noqa: F401

    orders = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    transcript_path, clock_path, parent, seconds, per_line = orders.pop("child")
    end_with_parent(parent)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))

    def write(entry: object) -> None:
        if entry is not RESTART_CLOCK:
            transcript.write(json.dumps(entry) + "\n")
        if entry is RESTART_CLOCK or per_line:
            clock.write(b".")
            # A loop in C can starve `end_with_parent`, but this watchdog does not need the GIL.
            latest = min(seconds, LONGEST_SECONDS) + ORPHAN_SECONDS
            faulthandler.dump_traceback_later(latest, file=2, exit=True)

    with (
        open(transcript_path, "w", encoding="utf-8", buffering=1) as transcript,
        open(clock_path, "wb", buffering=0) as clock,
    ):
        write(RESTART_CLOCK)
        work(orders, write)
    # A thread that the user's code started must not keep the process alive.
    os._exit(0)
