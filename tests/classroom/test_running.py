"""Marking's processes: endless code, every lesson's solution, and interrupts."""

import signal
import subprocess
import sys
import time

import psutil
import pytest

from demon_widget import course

from ..course.lessons import LESSONS
from .classroom import Book, records_of, solved, write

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
    marks = course.mark(tmp_path / "class", 2, output=tmp_path, time_limit=4, progress=False)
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


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_after_an_interrupt_it_goes_on_from_where_it_stopped(tmp_path, ending):
    def logging(name):
        return f"import os\nprint({name!r}, os.getpid(), file=open({str(log)!r}, 'a'), flush=True)"

    log, gate = tmp_path / "log", tmp_path / "gate"
    waits = f"import time\nfor _ in range(400): os.path.exists({str(gate)!r}) or time.sleep(0.1)"
    files = {
        "ann.ipynb": solved("a").insert(logging("ann")),
        "bob.ipynb": solved("b").insert(f"{logging('bob')}\n{waits}"),
    }
    write(tmp_path / "class", files)
    log.touch()
    command = [sys.executable, "-m", "demon_widget", "mark", "class", "--lesson=2", "-j1", "-o=out"]
    options = {"cwd": tmp_path, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **options) as process:
        while "bob" not in log.read_text() and process.poll() is None:
            time.sleep(0.05)
        waiting = psutil.Process(int(log.read_text().split()[-1]))
        process.send_signal(ending)
        said = process.stderr.read()
    if ending == signal.SIGINT:
        assert process.returncode == 130 and "Run it again to go on" in said
    while is_running(waiting):
        time.sleep(0.05)
    assert not (tmp_path / "out" / "gradebook.csv").exists()

    gate.touch()
    subprocess.run(command, check=True, **options)
    assert log.read_text().split()[::2] == ["ann", "bob", "bob"]
    assert [row["Lesson 2"] for row in records_of(tmp_path / "out" / "gradebook.csv")] == ["8", "8"]


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
