"""Running jobs on Dask. joblib's own backend waits for ever for a task that kills its workers."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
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
    """Each result, as it comes, from the cluster that joblib's Dask `backend` was set up with."""
    from distributed import KilledWorker

    client, waiting, batch_size = backend.client, iter(jobs), 1
    patience = max(PATIENCE_SECONDS, backend.wait_for_workers_timeout or 0)
    running: set[Any] = set()
    try:
        while True:
            wanted = 2 * max(1, sum(client.nthreads().values()))
            while len(running) < wanted and (batch := list(islice(waiting, batch_size))):
                # Inside a partial, the jobs are not searched for Dask's own keys and tasks.
                task = partial(_run_batch, work, batch)
                running.add(client.submit(task, **{"pure": False} | backend.submit_kwargs))
            if not running:
                return
            with backend.retrieval_context():
                done = _first_done(client, running, patience)
            # Those that finished come before any that failed.
            for future in sorted(done, key=lambda future: future.status != "finished"):
                results, seconds = future.result()
                running.remove(future)
                fitting = int(len(results) * BATCH_SECONDS / max(seconds, 1e-6))
                batch_size = max(1, min(2 * len(results), fitting))
                yield from results
    except (KilledWorker, CancelledError) as error:
        raise BrokenExecutor from error
    finally:
        for future in running:
            future.release()  # Or the cluster would go on with it, and might lose more workers.


def _first_done(client: Any, running: set[Any], patience: float) -> list[Any]:
    from distributed import TimeoutError as NotYetError
    from distributed import wait

    deadline = monotonic() + patience
    while not (done := [future for future in running if future.done()]):
        with suppress(NotYetError):
            wait(running, GLANCE_SECONDS, "FIRST_COMPLETED")  # type: ignore[no-untyped-call]
        if client.nthreads():
            deadline = monotonic() + patience
        elif monotonic() > deadline:
            raise BrokenExecutor
    return done


def _run_batch(
    work: Callable[..., Result], batch: list[tuple[Any, ...]]
) -> tuple[list[Result], float]:
    started = monotonic()
    return [work(*job) for job in batch], monotonic() - started
