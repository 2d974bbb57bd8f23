"""The first lesson through real nbgrader, from laying out the course to the marks."""

import csv
import os
import subprocess
import sys

import nbformat
import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.course.personal import plain_game

from .lessons import LESSONS, marked_cell, notebook, with_proofs
from .test_checks import ENDINGS

pytestmark = pytest.mark.slow

LESSON = "01-play"
MARKS = {"right": 8, "notebook-alone": 8, "wrong": 1, "untouched": 0}


def nbgrader(folder, *arguments):
    private = {name: str(folder / ".jupyter") for name in ("JUPYTER_CONFIG_DIR", "IPYTHONDIR")}
    done = subprocess.run(
        [sys.executable, "-m", "nbgrader", *arguments],
        cwd=folder,
        env=os.environ | private,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr


def play(folder, deal, moves, player=""):
    board = demon.DemonWidget(deal, autosave=folder / "games")
    board.game.player = player
    for move in moves:
        board.play(move)
    board.close()


def hand_in(top, student, book, **edits):
    folder = top / "submitted" / student / LESSON
    folder.mkdir(parents=True)
    for name, (old, new) in edits.items():
        cell = marked_cell(book.cells, f"{name}-answer")
        assert old in cell.source
        cell.source = cell.source.replace(old, new)
    nbformat.write(book, folder / f"{LESSON}.ipynb")
    return folder


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("course")
    course.lay_out_course(top)
    nbgrader(top, "generate_assignment", "0*")

    def released():
        return nbformat.read(top / "release" / LESSON / f"{LESSON}.ipynb", as_version=4)

    hand_in(top, "untouched", released())

    answers = {"last_spade": ("...", '"3S"'), "fit_on_ace": ("...", '"KH KD"')}
    right = hand_in(top, "right", released(), own_deal=("your name", "Zoë"), **answers)
    for ending in map(course.puzzle, ENDINGS.values()):
        play(right, ending.position, ending.line)
    deal = course.deal_for("Zoë")
    play(right, deal, plain_game(demon.start(deal))[0], "Zoë")

    games = demon.analysis.read_games(right / "games")[0].values()
    alone = with_proofs(released(), games)
    hand_in(top, "notebook-alone", alone, own_deal=('"your name"', '"Zoë"'), **answers)

    # This student used the notebook from `demon lab`, and took out a check that failed.
    shipped = notebook(LESSON, "student")
    marked_cell(shipped.cells, "last_spade").source = "pass"
    wrong = hand_in(top, "wrong", shipped, **answers | {"last_spade": ("...", '"KS"')})
    play(wrong, course.puzzle("hold-1").position, ["QH-F"])

    nbgrader(top, "autograde", LESSON)
    return top


def test_each_submission_gets_the_marks_it_should(top):
    nbgrader(top, "export")
    with (top / "grades.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["assignment"] == LESSON]
    marks = {row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in rows}
    assert marks == {student: (mark, 8) for student, mark in MARKS.items()}


@pytest.mark.parametrize("lesson", LESSONS)
def test_nbgrader_releases_the_same_notebook_as_we_ship(top, lesson):
    def lines(book):
        return [line for cell in book.cells for line in cell.source.splitlines() if line.strip()]

    (released,) = (top / "release" / lesson).iterdir()
    assert lines(nbformat.read(released, as_version=4)) == lines(notebook(lesson, "student"))


def test_the_report_reads_nbgraders_folder(top):
    report = course.class_report(top / "submitted")
    games = report.table.groupby("student").size().to_dict()
    assert games == {"right": 5, "notebook-alone": 5, "wrong": 1}
    assert report.skipped == {"untouched/01-play/01-play.ipynb": "It holds no game"}


def test_demon_mark_gives_the_same_marks(top, tmp_path):
    table = course.mark(top, 1, output=tmp_path, progress=False).table
    assert dict(zip(table["student"], table["mark"], strict=True)) == MARKS
