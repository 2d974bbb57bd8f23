"""Real worker processes, threads and a real Dask cluster all give the rows that one core gives."""

import os
import random
import sys
import threading
import time
from contextlib import contextmanager

import joblib
import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

from demon_widget import simulate, start, survey
from demon_widget.execution.workers import run_jobs

from .samples import spin


def surveyed(**options):
    table = survey(range(1, 25), "canfield", max_states=3000, progress=False, **options)
    return table.drop(columns="seconds")


def simulated(**options):
    def noisy(view):
        print(random.random())
        return random.choice(view.legal_moves())

    strategies = ["random", noisy, lambda view: sys.exit(), lambda view: object()]
    return simulate(strategies, range(1, 9), seed=5, progress=False, **options)


def looped(**options):
    return simulate(spin, range(1, 9), max_move_seconds=0.05, progress=False, **options)


@pytest.fixture(scope="module")
def alone():
    return {run: run(n_jobs=1) for run in (surveyed, simulated, looped)}


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_two_workers(alone, backend):
    with joblib.parallel_config(backend=backend):
        for run, expected in alone.items():
            assert_frame_equal(run(n_jobs=2), expected)


@contextmanager
def dask_cluster(folder, threads):
    cluster = LocalCluster(
        n_workers=1,
        threads_per_worker=threads,
        host="127.0.0.1",
        dashboard_address=None,
        # Without an address it takes a fixed port.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "allowed_failures": 0},
        local_directory=folder,
    )
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        yield client


def test_a_dask_cluster(alone, tmp_path):
    with dask_cluster(tmp_path, threads=2) as client:
        for run, expected in alone.items():
            assert_frame_equal(run(), expected)
        used = client.run(lambda: {"demon_widget.solver", "demon_widget.players"} <= {*sys.modules})
    assert list(used.values()) == [True]


def test_dask_gives_the_finished_rows_when_it_loses_its_workers(tmp_path, capsys, monkeypatch):
    fatal = start(20).view

    def crash(view):
        if view == fatal:
            os._exit(1)

    with dask_cluster(tmp_path, threads=1) as client:
        results = simulate(crash, range(1, 41), progress=False)
        assert results.attrs["interrupted"] and "A worker died" in capsys.readouterr().err
        assert 1 in set(results["deal"]) and 20 not in set(results["deal"])
        assert set(results["ended"]) == {"resigned"}

        client.wait_for_workers(1)
        assert not simulate(crash, [1, 2], progress=False).attrs["interrupted"]

        monkeypatch.setattr("demon_widget.execution.cluster.PATIENCE_SECONDS", 0.1)
        kept = []

        def keep_and_lose_the_worker(_number, result):
            kept.append(result)
            client.cluster.scale(0)

        options = {"total": 100, "unit": "job", "n_jobs": None, "progress": False}
        with joblib.parallel_config(backend="dask", wait_for_workers_timeout=0):
            assert not run_jobs(time.sleep, [(0.1,)] * 100, keep_and_lose_the_worker, **options)
        assert kept and f"holds the {len(kept)} of 100" in capsys.readouterr().err


def test_a_worker_that_dies_is_reported(capsys):
    results = simulate(lambda view: os._exit(1), [1, 2], n_jobs=2, progress=False)
    assert results.attrs["interrupted"]
    assert "A worker died" in "".join(capsys.readouterr())


def test_a_function_that_cannot_be_sent_is_played_here(capsys):
    lock = threading.Lock()
    results = simulate(lambda view: lock and None, [1, 2], n_jobs=2, progress=False)
    assert list(results["ended"]) == ["resigned"] * 2
    assert "cannot be sent to workers" in "".join(capsys.readouterr())


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_an_interrupt_keeps_what_is_finished_and_jobs_are_taken_only_as_needed(n_jobs):
    jobs, kept = ((number,) for number in range(10**6)), []

    def keep(_number, result):
        if len(kept) == 5:
            raise KeyboardInterrupt
        kept.append(result)

    assert not run_jobs(abs, jobs, keep, total=10**6, unit="job", n_jobs=n_jobs, progress=False)
    assert len(set(kept)) == 5
    assert next(jobs)[0] < 10**5
