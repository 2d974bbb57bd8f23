"""Running many jobs, with progress: here, in joblib's workers or on Dask."""

import sys
import warnings
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor
from importlib.util import find_spec
from numbers import Integral
from typing import Any, TextIO, TypeVar

from .capture import notebook_shell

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
    keep: Callable[[Result], None],
    *,
    total: int,
    unit: str,
    n_jobs: int | None,
    progress: bool,
) -> bool:
    """Call `keep(work(*job))` for each job, in any order. Returns False if cut short.

    Jobs are taken only as workers need them, so none but those in hand use memory.
    """
    results = _in_workers(work, jobs, n_jobs) if uses_workers(n_jobs) else (work(*j) for j in jobs)
    finished = 0
    try:
        for result in with_progress(results, total, unit, progress):
            keep(result)
            finished += 1
    except KeyboardInterrupt:
        say(f"Interrupted: the table holds the {finished:,} of {total:,} {unit}s that finished.")
        return False
    except BrokenExecutor:
        say(
            "A worker died, for want of memory or because the code ended it: "
            f"the table holds the {finished:,} of {total:,} {unit}s that finished."
        )
        return False
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib warns of the jobs that it cancels.
            results.close()
    return True


def with_progress(items: Iterable[Result], total: int, unit: str, shown: bool) -> Iterable[Result]:
    from tqdm import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # Or it warns that it cannot start a thread.
    return tqdm(items, total=total, unit=unit, file=_console(), disable=not shown, miniters=1)


def _in_workers(
    work: Callable[..., Result], jobs: Iterable[tuple[Any, ...]], n_jobs: int | None
) -> Generator[Result, None, None]:
    from joblib import Parallel, delayed

    parallel = Parallel(n_jobs=n_jobs, return_as="generator_unordered")
    yield from parallel(delayed(work)(*job) for job in jobs)


def say(note: str) -> None:
    print(note, file=_console())


def _console() -> TextIO:
    # nbgrader gives no marks to a cell that writes to stderr; in a terminal, stdout is for data.
    in_notebook = hasattr(notebook_shell(), "kernel") or sys.platform == "emscripten"
    return sys.stdout if in_notebook else sys.stderr
