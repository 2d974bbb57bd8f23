"""Running jobs on Dask. joblib's own backend waits for ever for a task that kills its workers."""

import pickle
from collections.abc import Callable, Generator, Iterable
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
    client: Any, work: Callable[..., Result], jobs: Iterable[tuple[Any, ...]]
) -> Generator[Result, None, None]:
    """Each result, as it comes. Jobs go in batches, since a task costs Dask more than a game."""
    from distributed import KilledWorker, TimeoutError, wait

    waiting, batch_size = iter(jobs), 1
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
                client.wait_for_workers(1, PATIENCE_SECONDS)
            # Those that finished come before any that failed.
            for future in sorted(
                (f for f in running if f.done()), key=lambda f: f.status != "finished"
            ):
                results, seconds = pickle.loads(future.result())
                running.remove(future)
                fitting = int(len(results) * BATCH_SECONDS / max(seconds, 1e-6))
                batch_size = max(1, min(2 * len(results), fitting))
                yield from results
    except (KilledWorker, CancelledError, TimeoutError) as error:
        raise BrokenExecutor from error
    finally:
        for future in running:
            future.release()  # Or the cluster would go on with it, and might lose more workers.


def _run_batch(work: Callable[..., object], batch: list[tuple[Any, ...]]) -> bytes:
    # Dask sizes a list by sampling it with `random`, which would disturb another thread's game.
    started = monotonic()
    return pickle.dumps(([work(*job) for job in batch], monotonic() - started))
