"""Marking's processes: endless code, every lesson's solution, and interrupts."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from demon_widget import course

from ..course.lessons import LESSONS
from .classroom import FLAG, Book, records_of, solved, started, write

pytestmark = pytest.mark.slow

ENDLESS = "def next_rank(rank):\n    while True:\n        pass"


def test_endless_code_costs_only_its_own_exercise(tmp_path):
    files = {
        "in_an_answer.ipynb": solved("a", next_rank=ENDLESS).delete("next_rank"),
        "often_called.ipynb": solved("c", next_rank=ENDLESS + "\nnext_rank(1)" * 10),
        "at_the_top.ipynb": solved("b").insert("import time\ntime.sleep(200)"),
    }
    write(tmp_path / "class", files)
    before = psutil.Process().children()
    marks = course.mark(tmp_path / "class", 2, output=tmp_path, time_limit=1.5, progress=False)
    rows = marks.table[["student", "mark", "next_rank", "needs_a_look"]].values.tolist()
    assert rows == [
        ["at_the_top", 8, 1, True],
        ["in_an_answer", 7, 0, True],
        ["often_called", 7, 0, True],
    ]
    assert set(psutil.Process().children()) <= set(before)


@pytest.mark.parametrize("name", [name for name in LESSONS if name != "02-cards"])
def test_a_solution_gets_every_point_and_a_blank_none(tmp_path, name):
    lesson = LESSONS[name]
    write(tmp_path / "class", {"blank.ipynb": Book(name), "full.ipynb": Book(name, "solution")})
    table = course.mark(tmp_path / "class", lesson.number, output=tmp_path, progress=False).table
    assert list(table["mark"]) == [0, lesson.points]
    assert table["note"][0].startswith("No exercise") and "solution notebook" in table["note"][1]


WAITS = f"{FLAG}\nfor _ in range(250): os.path.exists('gate') or time.sleep(0.1)"


@pytest.fixture
def begin(tmp_path, monkeypatch):
    """Starts marking. Ann's work is quick, and Bob's waits for a file in its folder."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    write(tmp_path / "class", {"ann.ipynb": solved("a"), "bob.ipynb": solved("b").insert(WAITS)})
    command = [sys.executable, "-m", "demon_widget", "mark", "class", "--lesson=2", "-j1", "-o=out"]
    return lambda: subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)


def finish(begin, tmp_path):
    """The marks, and whether only Bob's work was run."""

    def kept():
        files = (tmp_path / "out/.progress").glob("*.json")
        return {(file, file.stat().st_mtime_ns) for file in files if file.stem != "ledger"}

    before = kept()
    with begin() as process:
        (started(tmp_path)[1] / "gate").touch()
        process.communicate()
    marks = [row["Lesson 2"] for row in records_of(tmp_path / "out/gradebook.csv")]
    return marks, len(kept() - before) == 1


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_after_an_interrupt_it_goes_on_from_where_it_stopped(tmp_path, begin, ending):
    with begin() as process:
        waiting, folder = started(tmp_path)
        (folder / "flag").unlink()
        process.send_signal(ending)
        said = process.stderr.read()
    if ending == signal.SIGINT:
        assert process.returncode == 130 and "Run it again to go on" in said
    while is_running(waiting):
        time.sleep(0.05)
    assert not (tmp_path / "out" / "gradebook.csv").exists()
    assert finish(begin, tmp_path) == (["8", "8"], True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_child_that_is_stopped_from_outside_gets_a_blank_and_another_try(tmp_path, begin, ending):
    with begin() as process:
        started(tmp_path)[0].send_signal(ending)
        process.communicate()
    ann, bob = records_of(tmp_path / "out/marks.csv")
    assert (ann["mark"], bob["mark"]) == ("8", "") and "stopped from outside" in bob["note"]
    assert finish(begin, tmp_path) == (["8", "8"], True)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
