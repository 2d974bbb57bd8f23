"""Running jobs on Dask. joblib's own backend waits for ever for a task that kills its workers."""

import sys
from collections.abc import Callable, Collection, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError
from functools import partial
from itertools import islice
from time import monotonic
from typing import Any, TypeVar

Result = TypeVar("Result")

BATCH_SECONDS = 0.5
GLANCE_SECONDS = 1
# How long a cluster with no worker left is given to start another.
PATIENCE_SECONDS = 60


def on_cluster(
    backend: Any, work: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]
) -> Generator[Result, None, None]:
    """Each result, as it comes. Jobs go in batches, since a task costs Dask more than a game."""
    from distributed import KilledWorker, TimeoutError, wait

    client, waiting, batch_size = backend.client, iter(jobs), 1
    patience = max(PATIENCE_SECONDS, backend.wait_for_workers_timeout or 0)
    running: set[Any] = set()
    try:
        while True:
            wanted = 2 * max(1, sum(client.nthreads().values()))
            while len(running) < wanted and (batch := list(islice(waiting, batch_size))):
                # Inside a partial, the jobs are not searched for Dask's own keys and tasks.
                running.add(client.submit(partial(_run_batch, work, batch), pure=False))
            if not running:
                return
            try:
                wait(running, GLANCE_SECONDS, "FIRST_COMPLETED")  # type: ignore[no-untyped-call]
            except TimeoutError:
                client.wait_for_workers(1, patience)
            # Those that finished come before any that failed.
            for future in sorted(
                (f for f in running if f.done()), key=lambda f: f.status != "finished"
            ):
                results, seconds = future.result()
                running.remove(future)
                fitting = int(len(results) * BATCH_SECONDS / max(seconds, 1e-6))
                batch_size = max(1, min(2 * len(results), fitting))
                yield from results
    except (KilledWorker, CancelledError, TimeoutError) as error:
        raise BrokenExecutor from error
    finally:
        for future in running:
            future.release()  # Or the cluster would go on with it, and might lose more workers.


def _run_batch(
    work: Callable[..., Result], batch: list[tuple[Any, ...]]
) -> tuple[list[Result], float]:
    from dask.sizeof import sizeof

    # Dask sizes its messages on another thread, by sampling them with a game's own `random`.
    for kind in (list, tuple, set, frozenset):
        sizeof.register(kind, partial(_size_by_first_items, sizeof))  # type: ignore[no-untyped-call]
    started = monotonic()
    return [work(*job) for job in batch], monotonic() - started


def _size_by_first_items(sizeof: Callable[[object], int], items: Collection[object]) -> int:
    sizes = list(map(sizeof, islice(items, 10)))
    return sys.getsizeof(items) + len(items) * sum(sizes) // max(len(sizes), 1)
