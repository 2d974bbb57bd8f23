"""A tournament that is ended from outside. Every runaway here also stops by itself."""

import signal
import subprocess
import sys

import psutil
import pytest

from demon_widget import course

from .classroom import FLAG, records_of, started, write

pytestmark = pytest.mark.slow

QUICK = b"def my_strategy(view): return None"
# It holds the GIL, as a long sum or a regular expression may.
RUNAWAY = f"{FLAG}\nimport ctypes\nctypes.PyDLL(None).sleep(90)  # my_strategy".encode()


@pytest.fixture(autouse=True)
def temporary_files_in_view(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))


def has_ended(process, seconds):
    _, alive = psutil.wait_procs([process], seconds)
    return not alive or process.status() == psutil.STATUS_ZOMBIE


def begin(tmp_path, *options):
    entries = {"ann.py": QUICK, "bob.py": RUNAWAY, "cat.py": QUICK}
    command = [sys.executable, "-m", "demon_widget", "tournament", write(tmp_path / "in", entries)]
    options = ["--deals=2", "--jobs=1", "--baselines=none", "--quiet", *options]
    return subprocess.Popen(command + options, stdout=subprocess.PIPE, encoding="utf-8")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_standings_are_marked_as_partial_and_no_process_is_left(tmp_path, ending):
    with begin(tmp_path, "--baselines=greedy", "-o", tmp_path / "out") as process:
        entrant, _ = started(tmp_path)
        process.send_signal(ending)
        said = process.communicate(timeout=60)[0]
    assert process.returncode == 130 and not entrant.is_running()
    assert said.startswith("The standings are partial. 1 entrant")
    assert "before the results of bob and cat. No gradebook was written." in said
    (row,) = records_of(tmp_path / "out/standings.csv")
    assert row["note"] == "The standings are partial."
    assert not (tmp_path / "out/gradebook.csv").exists()


def test_an_entry_keeps_its_deadline_when_the_tournament_is_killed(tmp_path):
    with begin(tmp_path, "--time-limit=1") as process:
        entrant, _ = started(tmp_path)
        process.kill()
    assert has_ended(entrant, 30)


def test_the_clock_runs_behind_a_launcher_as_in_a_windows_venv(tmp_path, monkeypatch):
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    entries = write(tmp_path / "in", {"bob.py": RUNAWAY})
    standings = course.tournament(entries, deals=[1], time_limit=1, baselines=(), progress=False)
    assert list(standings.table["note"]) == ["Failed in 1 game. It used up its 1 s."]
