"""Every notebook, from top to bottom in a real kernel."""

import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from .claims import CLAIMS
from .lessons import LESSONS, exercises_of, notebook

pytestmark = pytest.mark.slow

# Processor time, which a busy machine does not stretch.
MAX_SECONDS, MAX_BYTES = 90, 10**9
USAGE = """
import json, psutil, re, time
status = open("/proc/self/status").read() if psutil.LINUX else ""
peak = re.search(r"VmHWM:\\s*(\\d+)", status)
used = int(peak[1]) * 1024 if peak else psutil.Process().memory_info().rss
print(json.dumps([time.process_time(), used]))
"""
NUMBER = re.compile(r"\d+(?:[,.]\d+)*%?")
MEASURED = re.compile(r"(?<!Exercise )(?<![\d.])\d+(?:\.\d+%?|%)")
DEFINITIONS = {"95%", "1.96"}


def run(lesson, edition, folder, afterwards=""):
    """The cells, once run. Any error fails the test, as does stderr, for which nbgrader gives 0."""
    book = notebook(lesson, edition)
    book.cells += map(nbformat.v4.new_code_cell, (USAGE, afterwards))
    NotebookClient(book, timeout=600, resources={"metadata": {"path": folder}}).execute()
    *cells, usage, _ = book.cells
    seconds, peak = json.loads(printed(usage))
    print(f"{lesson} {edition}: {seconds:.1f} s of CPU, {peak / 1e6:.0f} MB")
    assert seconds < MAX_SECONDS and peak < MAX_BYTES
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return cells


def printed(cell):
    outputs = cell.get("outputs", [])
    return "".join(o.get("text") or o.get("data", {}).get("text/plain", "") for o in outputs)


@pytest.mark.parametrize("lesson", LESSONS)
def test_an_untouched_notebook_runs_and_says_what_is_not_done(lesson, tmp_path):
    text = "".join(map(printed, run(lesson, "student", tmp_path)))
    for each in exercises_of(lesson):
        assert f"{each} is not done yet" in text
        assert f"{each}: not done" in text
    assert f"\n0 of {sum(each.points for each in exercises_of(lesson))} points" in text


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_solution_earns_every_point_and_bears_out_the_prose(lesson, tmp_path):
    cells = run(lesson, "solution", tmp_path, afterwards=CLAIMS[lesson])
    text = "".join(map(printed, cells))
    points = sum(each.points for each in exercises_of(lesson))
    assert f"\n{points} of {points} points" in text
    assert "Come back to this cell" not in text
    # A teacher who runs the solution must not be left with won games to hand out.
    assert list(tmp_path.rglob("*.json")) == []

    latest, so_far = [], set(DEFINITIONS)
    for cell in cells:
        if cell.cell_type == "code":
            latest = NUMBER.findall(printed(cell))
            so_far.update(latest)
            continue
        bold = " ".join(re.findall(r"\*\*(.+?)\*\*", cell.source))
        assert set(NUMBER.findall(bold)) <= {*latest, *DEFINITIONS}, cell.source
        assert set(MEASURED.findall(cell.source)) <= so_far, cell.source
