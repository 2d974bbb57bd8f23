"""A child process for a user's code, with a transcript of what it has done.

The child writes a line of JSON for each piece of work, so a crash or a loop that nothing else can
stop loses only what was still to come. It is then started again, without the statement to blame.
"""

import faulthandler
import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple, NoReturn, TypeVar

from ...execution.orphans import end_with_parent
from ...execution.precompile import start_compiler
from ...execution.stopwatch import Stopwatch
from .confinement import confine

GLANCE_SECONDS = 0.05
STARTING_SECONDS = 120
LONGEST_SECONDS = 10**5
MAX_RUNS = 6
# If its time takes this many times as long on the clock, the machine is too busy to judge by.
SLOWEST = 10
MEMORY_BYTES = 2 * 2**30
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "JOBLIB_MULTIPROCESSING": "0",
}
SECRET = re.compile("TOKEN|SECRET|PASSW|KEY|CREDENTIAL", re.IGNORECASE)
# The signals that faulty code brings on itself. Any other comes from outside.
CRASHES = {
    getattr(signal, name, 0) for name in ("SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL")
}
WINDOWS_INTERRUPTED = 0xC000013A

Item = TypeVar("Item")
Result = TypeVar("Result")
Orders = dict[str, Any]
Transcript = list[list[Any]]
Write = Callable[[Any], None]


class ChildExit(NamedTuple):
    """What a child wrote, and why it ended early if it did."""

    transcript: Transcript
    cut_short: str


class StoppedError(Exception):
    """The whole run was interrupted."""


class MachineError(Exception):
    """The child ended through no fault of its code."""


@dataclass(frozen=True)
class Child:
    """A module that calls `serve`. It has `seconds` of work for each "doing" that it writes.

    It cannot read the `private` paths, even if they lie among Python's libraries.
    """

    module: str
    seconds: float
    private: Sequence[Path] = ()
    stop: threading.Event = field(default_factory=threading.Event)

    def run(self, orders: Orders, lay_out: Callable[[Path], object] = lambda _: None) -> ChildExit:
        """`lay_out` puts files in its folder. `orders["fatal"]` will say what to leave out."""
        fatal: dict[str, str] = {}
        for _ in range(MAX_RUNS):
            transcript, cut_short = self._run_once(orders | {"fatal": fatal}, lay_out)
            place = next((line[1] for line in reversed(transcript) if line[0] == "doing"), None)
            if not cut_short or not place or place in fatal:
                break
            fatal[place] = cut_short
        return ChildExit([line for line in transcript if line[0] != "doing"], cut_short)

    def _run_once(self, orders: Orders, lay_out: Callable[[Path], object]) -> ChildExit:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            orders_file, transcript, clock, own = (
                Path(scratch, n) for n in ("orders", "transcript", "clock", "own")
            )
            private = [str(path.expanduser().resolve()) for path in self.private]
            orders_file.write_text(
                json.dumps([orders, os.getpid(), self.seconds, private]), "utf-8"
            )
            transcript.touch()
            clock.touch()
            (own / "work").mkdir(parents=True)
            lay_out(own / "work")
            inherited = {
                name: value for name, value in os.environ.items() if not SECRET.search(name)
            }
            temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP", "IPYTHONDIR"), str(own))
            with subprocess.Popen(
                [sys.executable, "-m", self.module],
                cwd=scratch,
                env=inherited | SETTINGS | temporary,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                # Out of reach of the teacher's Ctrl+C, which only `stop` passes on.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            ) as process:
                try:
                    cut_short = self._wait(process, clock)
                finally:
                    _kill(process)
            # The last line is empty or cut short.
            lines = [json.loads(line) for line in transcript.read_bytes().split(b"\n")[:-1]]
        return ChildExit(lines, "" if ["done"] in lines else cut_short)

    def _wait(self, process: "subprocess.Popen[bytes]", clock: Path) -> str:
        """The clock is a file that grows at each restart."""
        stopwatch, restarts, restarted = (
            Stopwatch(partial(_cpu_seconds, process.pid)),
            0,
            monotonic(),
        )
        while (status := process.poll()) is None:
            if self.stop.wait(GLANCE_SECONDS):
                raise StoppedError
            if (size := clock.stat().st_size) > restarts:
                restarts, restarted = size, monotonic()
                stopwatch.restart()
            if restarts and stopwatch.read() > self.seconds:
                return f"It used up its {self.seconds:g} s."
            if monotonic() - restarted > (SLOWEST * self.seconds if restarts else STARTING_SECONDS):
                raise MachineError("The machine was too busy to run it")
        if status == WINDOWS_INTERRUPTED or (status < 0 and -status not in CRASHES):
            raise MachineError("Its process was stopped from outside, perhaps for want of memory")
        if not clock.stat().st_size:
            raise MachineError("Python could not be started for it")
        return f"Its process ended early, with exit status {status}."


@cache
def fill_caches() -> None:
    """A confined child cannot keep the compiled solver or the list of fonts."""
    with suppress(OSError), start_compiler():
        import_module("matplotlib.font_manager")


def side_by_side(
    work: Callable[[Item, threading.Event], Result], items: Iterable[Item], n_jobs: int | None
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with `work(item, stop)`, as they finish. Closing this sets `stop`."""
    from joblib import effective_n_jobs

    stop = threading.Event()
    with ThreadPoolExecutor(effective_n_jobs(n_jobs)) as pool:
        try:
            waits = {pool.submit(work, item, stop): item for item in items}
            while waits:
                # On Windows, a wait with no timeout cannot be interrupted.
                for done in wait(waits, 0.5, FIRST_COMPLETED).done:
                    yield waits.pop(done), done.result()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _cpu_seconds(pid: int) -> float:
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # In a Windows venv, the child is a launcher, and Python is its own child.
        family = [process, *(process.children() if sys.platform == "win32" else ())]
        return float(sum(sum(each.cpu_times()[:2]) for each in family))
    return 0


def _kill(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)  # Any processes that it started.


def serve(work: Callable[[Orders, Write], None]) -> NoReturn:
    """The child's side: call `work(orders, write)` in its own folder, and exit."""
    orders, parent, seconds, private = json.loads(Path("orders").read_text("utf-8"))
    os.remove("orders")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # IPython would take it for the cell's own error.
    end_with_parent(parent)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))

    def write(line: Any) -> None:
        transcript.write(json.dumps(line) + "\n")
        if line[0] == "doing":
            clock.write(b".")
            # A loop in C can starve `end_with_parent`, but this watchdog does not need the GIL.
            latest = SLOWEST * min(seconds, LONGEST_SECONDS) + 5
            faulthandler.dump_traceback_later(latest, file=2, exit=True)

    with open("transcript", "w", 1, "utf-8") as transcript, open("clock", "wb", 0) as clock:
        # Last, as in Jupyter, so that a student's random.py cannot replace Python's own.
        sys.path[:] = [
            *(each for each in sys.path if each != os.getcwd()),
            os.path.abspath("own/work"),
        ]
        os.chdir("own/work")
        confine(Path.cwd().parent, private)
        write(("doing", None))
        work(orders, write)
        write(("done",))
    # A thread that the user's code started must not keep the process alive.
    os._exit(0)
