"""Running many jobs, with progress: here, in joblib's workers or on Dask."""

import os
import sys
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor
from functools import partial
from importlib.util import find_spec
from numbers import Integral
from typing import Any, TextIO, TypeVar

from .capture import notebook_shell
from .cluster import on_cluster
from .journal import take_journal
from .processes import end_with_parent

Result = TypeVar("Result")


def uses_workers(n_jobs: int | None) -> bool:
    """Whether joblib would spread the work. JupyterLite has no joblib, and works alone."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise ValueError(f"n_jobs is a number of workers, or -1 for one a core; not {n_jobs!r}.")
    if n_jobs == 1 or sys.platform == "emscripten" or not find_spec("joblib"):
        return False
    from joblib import Parallel

    return bool(Parallel(n_jobs=n_jobs).n_jobs != 1)


def run_jobs(
    work: Callable[..., Result],
    jobs: Iterable[tuple[Any, ...]],
    keep: Callable[[int, Result], None],
    total: int,
    unit: str,
    n_jobs: int | None,
    progress: bool,
) -> bool:
    """Call `keep(number, work(*job))` for each job, in any order. Returns False if cut short.

    Jobs are taken only as workers need them, so none but those in hand use memory. Within a
    journal's `writing`, its jobs are not done again: `keep` gets them with lists for tuples.
    """
    journal = take_journal()
    earlier = journal.earlier if journal else {}
    for number, result in earlier.items():
        keep(number, result)
    left = ((number, job) for number, job in enumerate(jobs) if number not in earlier)
    do = partial(_numbered, work)
    results = _in_workers(do, left, n_jobs) if uses_workers(n_jobs) else (do(*job) for job in left)
    finished = len(earlier)
    # Held by a name, so that leaving the loop does not close `results` before it is silenced.
    counted = iter(with_progress(results, total, unit, progress, finished))
    try:
        for number, result in counted:
            if journal:
                journal.record(number, result)
            keep(number, result)
            finished += 1
    except (KeyboardInterrupt, BrokenExecutor) as error:
        died = "A worker died, for want of memory or because the code ended it"
        cause = died if isinstance(error, BrokenExecutor) else "Interrupted"
        say(f"{cause}: the table holds the {finished:,} of {total:,} {unit}s that finished.")
        return False
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib warns of the jobs that it cancels.
            results.close()
    return True


def _numbered(work: Callable[..., Result], number: int, job: tuple[Any, ...]) -> tuple[int, Result]:
    return number, work(*job)


def with_progress(
    items: Iterable[Result], total: int, unit: str, shown: bool, done: int = 0
) -> Iterable[Result]:
    from tqdm import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # Or it warns that it cannot start a thread.
    return tqdm(
        items, total=total, initial=done, unit=unit, file=_console(), disable=not shown, miniters=1
    )


def _in_workers(
    work: Callable[..., Result], jobs: Iterable[tuple[Any, ...]], n_jobs: int | None
) -> Generator[Result, None, None]:
    from joblib import Parallel, delayed
    from joblib.parallel import LokyBackend, get_active_backend

    backend, _ = get_active_backend()
    if type(backend).__name__ == "DaskDistributedBackend":
        yield from on_cluster(backend, work, jobs)
        return
    # Left to themselves, the workers of a parent that is killed would idle for five minutes.
    watch = {"initializer": end_with_parent, "initargs": (os.getpid(),)}
    options = watch if isinstance(backend, LokyBackend) else {}
    parallel = Parallel(n_jobs=n_jobs, return_as="generator_unordered", **options)
    yield from parallel(delayed(work)(*job) for job in jobs)


def say(note: str) -> None:
    print(note, file=_console())


def _console() -> TextIO:
    # nbgrader gives no marks to a cell that writes to stderr; in a terminal, stdout is for data.
    in_notebook = hasattr(notebook_shell(), "kernel") or sys.platform == "emscripten"
    return sys.stdout if in_notebook else sys.stderr
