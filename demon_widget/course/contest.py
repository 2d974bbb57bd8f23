"""A tournament: each entry in a process of its own. It contains accidents, and is no sandbox."""

from __future__ import annotations

import json
import math
import os
import random
import signal
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import monotonic
from typing import Any

from ..analysis.referee import Outcome
from ..analysis.runs import read_deals, run_jobs
from ..analysis.simulation import COLUMNS
from ..analysis.tables import table_of
from ..model import Rules, read_deal
from ..model.files import FilePath
from .standings import Standings, rank
from .submissions import ENTRY, find_entries

MAX_DEALS = 100_000
# One endless loop costs its entrant one game and this share of its time.
MOVE_SHARE = 0.1
GLANCE_SECONDS = 0.1
SETTINGS = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def tournament(
    folder: FilePath,
    *,
    deals: Iterable[int | str] = range(1, 201),
    rules: Rules | str = "british",
    time_limit: float = 60,
    n_jobs: int | None = -1,
    seed: int = 0,
    progress: bool = True,
) -> Standings:
    """Play every entry in a folder on the same deals, and rank them.

    An entry is a .py file or a notebook that defines `my_strategy(view)`. It has `time_limit`
    seconds for all its games; any that it does not finish score 0. `n_jobs` entries run at once.
    Entries run with your own rights: this is no security sandbox.
    """
    from joblib import effective_n_jobs

    if not 0 < time_limit < math.inf:
        raise ValueError("The time limit is a number of seconds above zero.")
    listed, rules = _numbered(deals), Rules.of(rules)
    entries, skipped = find_entries(folder)
    if not entries:
        raise ValueError(f"{folder} has no entries: .py files or notebooks that define {ENTRY}.")
    job = {
        "deals": listed,
        "rules": rules.name,
        "seed": seed,
        "seeds": [random.Random(f"{seed} {deal}").getrandbits(56) for deal in listed],
        "move_seconds": time_limit * MOVE_SHARE,
    }
    rows: list[tuple[Any, ...]] = []
    stop = Event()

    def games_of(name: str) -> list[tuple[Any, ...]]:
        outcomes = _run_entry(job | {"entry": str(entries[name])}, time_limit, stop)
        return [(name, rules.name, d, *o[:-1]) for d, o in zip(listed, outcomes, strict=True)]

    with ThreadPoolExecutor(effective_n_jobs(n_jobs)) as pool:
        try:
            waits = [(pool.submit(games_of, name),) for name in entries]
            options: dict[str, Any] = {"unit": "entrant", "n_jobs": 1, "progress": progress}
            run_jobs(lambda wait: wait.result(), waits, rows.extend, total=len(waits), **options)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    if not rows:
        raise KeyboardInterrupt
    return rank(table_of(rows, COLUMNS), skipped)


def _numbered(deals: Iterable[int | str]) -> list[int | str]:
    listed = [read_deal(deal) for deal in read_deals(deals)[: MAX_DEALS + 1]]  # type: ignore[arg-type]
    if not 0 < len(listed) <= MAX_DEALS:
        raise ValueError(f"A tournament takes from 1 to {MAX_DEALS:,} deals.")
    return listed


def _run_entry(job: dict[str, Any], time_limit: float, stop: Event) -> list[Outcome]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        job_file, results, workplace = (Path(scratch, n) for n in ("job", "results", "work"))
        job_file.write_text(json.dumps(job | {"results": str(results)}), encoding="utf-8")
        workplace.mkdir()
        results.touch()
        status = _run_process(job_file, workplace, time_limit, stop)
        # The last piece is empty, or a line that was cut short.
        lines = [json.loads(line) for line in results.read_text("utf-8").split("\n")[:-1]]
    if lines and isinstance(lines[-1], str):
        reason = lines.pop()
    elif status is None:
        reason = f"It used up its {time_limit:g} s."
    else:
        reason = f"Its process ended early, with exit status {status}."
    outcomes = [_as_played(Outcome(*line), job["move_seconds"]) for line in lines]
    return outcomes + [Outcome(False, 0, 0, "error", reason, "", "")] * (
        len(job["deals"]) - len(lines)
    )


def _as_played(outcome: Outcome, move_seconds: float) -> Outcome:
    """simulate's own message for a slow move names a setting that a tournament does not have."""
    slow = f"It took over {move_seconds:g} s to choose a move. Is there an endless loop?"
    return outcome._replace(message=slow) if outcome.timed_out else outcome


def _run_process(job_file: Path, workplace: Path, time_limit: float, stop: Event) -> int | None:
    """The process's exit status, or None if it had to be stopped."""
    with subprocess.Popen(
        [sys.executable, "-m", f"{__package__}.entrant", str(job_file)],
        cwd=workplace,
        env=os.environ | SETTINGS | {"MPLBACKEND": "agg"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            assert process.stdout
            process.stdout.read()
            deadline = monotonic() + time_limit
            while monotonic() < deadline and not stop.is_set():
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(GLANCE_SECONDS)
            return None
        finally:
            process.kill()
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)  # Any processes that it started.
