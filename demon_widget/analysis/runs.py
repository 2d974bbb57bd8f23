"""What `survey` and `simulate` share: reading their deals, and running many jobs."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from importlib.util import find_spec
from itertools import islice
from numbers import Integral
from typing import Any, TextIO, TypeVar

from ..model import Position, Rules, read_deal, start
from .isolation import notebook_shell

MAX_DEALS = 10_000_000

Deal = int | str | Position
RulesGiven = str | Rules | Iterable[str | Rules] | None
Result = TypeVar("Result")


def read_deals(deals: Iterable[Deal]) -> Sequence[Deal]:
    """The deals, all checked before any work starts. A range stays a range."""
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise TypeError(
            "deals must be several deals, such as range(1, 101) for the first hundred, "
            "or [42] for deal 42 alone."
        )
    listed = deals if isinstance(deals, range) else list(islice(deals, MAX_DEALS + 1))
    if listed[MAX_DEALS:]:
        raise ValueError(f"One run takes at most {MAX_DEALS:,} deals.")
    if isinstance(listed, range):
        for end in (*listed[:1], *listed[-1:]):
            read_deal(end)
        return listed
    return [deal if isinstance(deal, Position) else read_deal(deal) for deal in listed]


def read_rules(rules: RulesGiven, deals: Sequence[Deal]) -> list[Rules | None]:
    """Each different set of rules. None stands for a Position's own, or else the default."""
    if rules is None:
        return [None]
    several = [rules] if isinstance(rules, str) or not isinstance(rules, Iterable) else rules
    chosen: list[Rules | None] = list(dict.fromkeys(Rules.of(each) for each in several))
    for deal in () if isinstance(deals, range) else deals:
        if isinstance(deal, Position) and chosen != [deal.rules]:
            raise ValueError(f"A position brings its own rules ({deal.rules.name}): omit rules=.")
    return chosen


def opening(deal: Deal, rules: Rules | None) -> Position:
    return deal if isinstance(deal, Position) else start(deal, rules or "british")


def label(deal: Deal) -> int | str:
    """What stands for a deal in a table."""
    return str(deal) if isinstance(deal, Position) else deal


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
    from tqdm import tqdm

    if sys.platform == "emscripten":
        tqdm.monitor_interval = 0  # Or it warns that it cannot start a thread.

    results = _in_workers(work, jobs, n_jobs) if uses_workers(n_jobs) else (work(*j) for j in jobs)
    finished = 0
    try:
        with tqdm(total=total, unit=unit, file=_console(), disable=not progress, miniters=1) as bar:
            for result in results:
                keep(result)
                finished += 1
                bar.update()
    except KeyboardInterrupt:
        say(f"Interrupted: the table holds the {finished:,} of {total:,} {unit}s that finished.")
        return False
    except BrokenExecutor:
        say(
            "A worker died, perhaps for want of memory: "
            f"the table holds the {finished:,} of {total:,} {unit}s that finished."
        )
        return False
    finally:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # joblib warns of the jobs that it cancels.
            results.close()
    return True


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
