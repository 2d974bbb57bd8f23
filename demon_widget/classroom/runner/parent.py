"""Running a user's code in child processes, each with a transcript of what it has done.

The child writes a line of JSON for each piece of work, so a crash or a loop that nothing else can
stop loses only what was still to come. It is then started again, without the statement to blame.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import Any, TypeVar

import psutil

from ...execution.processes import start_child, start_compiler
from ...execution.time_limit import Stopwatch
from ...execution.workers import with_progress
from ...files import FilePath, file_name

GLANCE_SECONDS = 0.05
STARTING_SECONDS = 120
LONGEST_SECONDS = 10**5
MAX_RUNS = 6
# If its time takes this many times as long on the clock, the machine is too busy to judge by.
SLOWEST = 10
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "JOBLIB_MULTIPROCESSING": "0",
}
SECRET = re.compile("TOKEN|SECRET|PASSW|KEY|CREDENTIAL", re.IGNORECASE)
# The signals that faulty code brings on itself. Any other comes from outside.
CRASHES = {getattr(signal, f"SIG{name}", 0) for name in ("SEGV", "ABRT", "BUS", "FPE", "ILL")}
WINDOWS_INTERRUPTED = 0xC000013A

Item = TypeVar("Item")
Result = TypeVar("Result")
Orders = dict[str, Any]
"""What a job is told. "fatal" says why each place that ended an earlier child must be left out."""
Write = Callable[[str, Any], None]
Job = Callable[[Orders, Write], object]
Transcript = defaultdict[str, list[Any]]
"""What a job wrote, by its kind. "cut short" says why it ended early, if it did."""
Files = Mapping[PurePosixPath, Path]


class MachineError(ValueError):
    """The child ended through no fault of its code."""


class Runner:
    """Its children cannot read the `private` paths, even if they lie among Python's libraries."""

    def __init__(self, *private: FilePath | None) -> None:
        self._private = [str(Path(path).expanduser().resolve()) for path in private if path]
        self._stop = Event()

    @contextmanager
    def side_by_side(
        self, work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None, bar: bool
    ) -> Iterator[Iterator[tuple[Item, Result]]]:
        """Each item with its result, as they finish. Leaving this ends every child."""
        from joblib import effective_n_jobs

        def finished() -> Iterator[tuple[Item, Result]]:
            waits = {pool.submit(work, item): item for item in items}
            while waits:
                # On Windows, a wait with no timeout cannot be interrupted.
                for done in wait(waits, 0.5, FIRST_COMPLETED).done:
                    yield waits.pop(done), done.result()

        pool = ThreadPoolExecutor(effective_n_jobs(jobs))
        try:
            yield iter(with_progress(finished(), len(items), "hand-in", bar))
        finally:
            self._stop.set()
            pool.shutdown(cancel_futures=True)

    def run(self, job: Job, seconds: float, files: Files, **orders: Any) -> Transcript:
        """Call a job among copies of the files. It has `seconds` for each "doing" it writes."""
        _fill_caches()
        fatal: dict[str, str] = {}
        name = f"{job.__module__}:{job.__name__}"
        watchdog = SLOWEST * min(seconds, LONGEST_SECONDS) + 5
        for _ in range(MAX_RUNS):
            sent = [name, orders | {"fatal": fatal}, watchdog, self._private]
            with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                Path(scratch, "orders").write_text(json.dumps(sent), "utf-8")
                transcript = self._run_in(Path(scratch), seconds, files)
            place = transcript.pop("doing", [None])[-1]
            if not transcript["cut short"] or not place or place in fatal:
                break
            (fatal[place],) = transcript["cut short"]
        return transcript

    def _run_in(self, scratch: Path, seconds: float, files: Files) -> Transcript:
        (work := scratch / "own" / "work").mkdir(parents=True)
        (scratch / "clock").touch()
        for name, path in files.items():
            # A name that this disk cannot hold shows when the user's code asks for it.
            with suppress(OSError):
                copy = work.joinpath(*map(file_name, name.parts))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
        inherited = {name: value for name, value in os.environ.items() if not SECRET.search(name)}
        temporary = dict.fromkeys(("TMPDIR", "TEMP", "TMP", "IPYTHONDIR"), str(work.parent))
        with start_child(str(__package__), scratch, inherited | SETTINGS | temporary) as child:
            try:
                ending = self._wait(child, scratch / "clock", seconds)
            finally:
                child.kill()
                if sys.platform != "win32":
                    with suppress(ProcessLookupError, PermissionError):
                        os.killpg(child.pid, signal.SIGKILL)  # Any processes that it started.
        transcript: Transcript = defaultdict(list)
        # The last line is empty or cut short.
        for kind, details in map(json.loads, (scratch / "log").read_bytes().split(b"\n")[:-1]):
            transcript[kind].append(details)
        transcript["cut short"] = [] if transcript["done"] else [ending]
        return transcript

    def _wait(self, child: subprocess.Popen[bytes], clock: Path, seconds: float) -> str:
        """The clock is a file that grows at each restart."""
        stopwatch, restarts, restarted = Stopwatch(partial(_cpu_seconds, child.pid)), 0, monotonic()
        while (status := child.poll()) is None:
            if self._stop.wait(GLANCE_SECONDS):
                raise MachineError("The whole run was stopped")
            if (size := clock.stat().st_size) > restarts:
                restarts, restarted = size, monotonic()
                stopwatch.restart()
            if restarts and stopwatch.read() > seconds:
                return f"It used up its {seconds:g} s."
            if monotonic() - restarted > (SLOWEST * seconds if restarts else STARTING_SECONDS):
                raise MachineError("The machine was too busy to run it")
        if status == WINDOWS_INTERRUPTED or (status < 0 and -status not in CRASHES):
            raise MachineError("Its process was stopped from outside, perhaps for want of memory")
        if not clock.stat().st_size:
            raise MachineError("Python could not be started for it")
        return f"Its process ended early, with exit status {status}."


@cache
def _fill_caches() -> None:
    """A confined child cannot keep the compiled solver or the list of fonts."""
    with suppress(OSError), start_compiler():
        import_module("matplotlib.font_manager")


def _cpu_seconds(pid: int) -> float:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        # In a Windows venv, the child is a launcher, and Python is its own child.
        family = [process, *(process.children() if sys.platform == "win32" else ())]
        return float(sum(sum(each.cpu_times()[:2]) for each in family))
    return 0
