"""A teacher's lesson, from the guide's words to the marks."""

import csv
import json
import re
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from demon_widget import course
from demon_widget.cli import main
from demon_widget.course import feedback
from demon_widget.course.lesson_pack import unpack

from ..classroom.classroom import Pupil, moodle_files, moodle_worksheet, records_of, zipped
from .lessons import marked_cell
from .own_lesson import HARD_CODED, PARTLY, RIGHT, filled_in, write_lesson
from .test_nbgrader import nbgrader
from .test_notebooks import printed

pytestmark = pytest.mark.slow

FIRST_FORMAT = Path(__file__).parents[1] / "data" / "own-lesson-1.ipynb"
PLAYED = {"first_step": 'first_step = course.puzzle_board("first_step")\nfirst_step.play("4C-F")'}
CLASS = {"Right": RIGHT | PLAYED, "Hard": HARD_CODED, "Partly": PARTLY, "Blank": {}}
MARKS = {"Right": 7, "Hard": 3, "Partly": 2, "Blank": 0}


def demon(*arguments):
    assert main(list(map(str, arguments))) == 0


def run(book, folder):
    """In a kernel that has never seen the teacher's folder."""
    folder.mkdir(parents=True, exist_ok=True)
    NotebookClient(book, allow_errors=True, resources={"metadata": {"path": folder}}).execute()
    return book


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    folder = write_lesson(tmp_path_factory.mktemp("teacher") / "counting")
    demon("check-lesson", folder)
    return folder


@pytest.fixture(scope="module")
def handout(lesson):
    return lesson / "for-students" / "counting.ipynb"


@pytest.fixture(scope="module")
def books(handout, tmp_path_factory):
    return {
        name: run(filled_in(handout, answers), tmp_path_factory.mktemp(name))
        for name, answers in CLASS.items()
    }


@pytest.fixture(scope="module")
def marked(lesson, books, tmp_path_factory):
    top = tmp_path_factory.mktemp("marking")
    pupils = [
        Pupil(name, "Lee", number, {"counting.ipynb": nbformat.writes(book).encode()})
        for number, (name, book) in enumerate(books.items(), start=1)
    ]
    (top / "all.zip").write_bytes(zipped(moodle_files(pupils)))
    (top / "roster.csv").write_bytes(moodle_worksheet(pupils, "7.00"))
    demon("mark", top / "all.zip", "--lesson", lesson, "--roster", top / "roster.csv", "-o", top)
    return top


def test_the_students_copy_holds_no_solution_and_no_kept_case(handout):
    book = nbformat.read(handout, as_version=4)
    nbformat.validate(book)
    source = unpack(marked_cell(book.cells, "load-the-checks").source.split('"""')[1]).source
    everything = handout.read_text("utf-8") + "".join(source)
    assert "after_building" in everything
    for secret in ("sum(len(column)", "hand_size = 34", "many_positions", "sum(map(len"):
        assert secret not in everything


def test_students_are_told_what_they_have_earned_and_what_is_kept(books):
    said = {name: "".join(map(printed, book.cells)) for name, book in books.items()}
    kept = "Marking tries other cases too, for 2 more points."
    assert f"(in_columns) passes so far. {kept}" in said["Hard"]
    assert "Exercise 3 (A first step) is right." in said["Right"]
    for name, points in {"Right": 5, "Hard": 3, "Partly": 2, "Blank": 0}.items():
        assert f"\n{points} of 5 points. {kept}" in said[name]
    assert "error" not in {
        o.output_type for c in books["Blank"].cells for o in c.get("outputs", [])
    }
    *_, picture, error = marked_cell(books["Partly"].cells, "in_columns").outputs
    assert "image/svg+xml" in picture.data
    assert "It earns 2 of its 5 points" in error.evalue and "several cards" in error.evalue


def test_a_right_a_partly_right_and_a_blank_hand_in_are_marked(marked):
    grades = {r["Full name"][:-4]: float(r["Grade"]) for r in records_of(marked / "gradebook.csv")}
    assert grades == MARKS
    rows = records_of(marked / "marks.csv")
    assert [row["in_columns"] for row in rows] == ["5", "3", "2", "0"]
    assert rows[0]["note"] == "" and rows[2]["note"].startswith("No game of 3 was found")
    assert "3 A first step" in (marked / "report.html").read_text("utf-8")
    with zipfile.ZipFile(marked / "feedback.zip") as pages:
        (page,) = (pages.read(n).decode() for n in pages.namelist() if n.startswith("Hard"))
    assert "not right yet, 3 of 5 points" in page and "<img" in page


def test_a_check_that_is_mended_after_the_deadline_changes_the_marks(marked, tmp_path):
    mended = write_lesson(tmp_path / "counting", ("checks.py", "== 34", "in (34, 35)"))
    marks = course.mark(marked / "all.zip", mended, output=marked / "again", progress=False)
    assert marks.table.set_index("student")["mark"]["Partly Lee"] == MARKS["Partly"] + 1


def test_the_class_report_calls_a_puzzle_by_its_title(lesson, marked):
    table = course.class_report(marked / "all.zip", lesson=lesson).table
    assert list(table["deal"]) == ["puzzle A first step"]


def test_the_lessons_name_in_a_files_name_is_not_taken_for_the_students(lesson, books, tmp_path):
    (tmp_path / "class").mkdir()
    nbformat.write(books["Right"], tmp_path / "class" / "counting Ann Lee.ipynb")
    (tmp_path / "names.txt").write_text("Ann Lee\n")
    options = {"output": tmp_path / "out", "roster": tmp_path / "names.txt", "progress": False}
    table = course.mark(tmp_path / "class", lesson, **options).table
    assert table[["student", "mark"]].values.tolist() == [["Ann Lee", 7]]


def test_nbgrader_gives_the_same_marks(lesson, handout, books, tmp_path):
    demon("course", tmp_path, "--lesson", lesson)
    nbgrader(tmp_path, "generate_assignment", "counting")
    released = tmp_path / "release" / "counting" / "counting.ipynb"
    assert released.read_text("utf-8").count("use_lesson") == 1
    for name, answers in CLASS.items():
        (folder := tmp_path / "submitted" / name / "counting").mkdir(parents=True)
        book = filled_in(handout if name == "Hard" else released, answers)
        nbformat.write(book, folder / "counting.ipynb")
    nbgrader(tmp_path, "autograde", "counting")
    nbgrader(tmp_path, "export")
    with (tmp_path / "grades.csv").open() as file:
        assert {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)} == MARKS


def test_the_solved_notebook_runs_the_kept_checks_too(lesson, tmp_path):
    (path,) = course.write_solutions(tmp_path, lesson=lesson)
    said = "".join(map(printed, run(nbformat.read(path, as_version=4), tmp_path).cells))
    assert "(in_columns) is right." in said and said.endswith("6 of 7 points\n")


def test_demon_lab_gives_the_students_copy_which_plays_in_jupyterlab(lesson, browser, server):
    demon("lab", server.root, "--lesson", lesson, "--copy-only")
    with server.open(browser, "counting.ipynb") as page:
        text = page.page.locator(".jp-Notebook")
        page.run_all()
        expect(text).to_contain_text("Exercise 3 (A first step) is not done yet")
        board = page.board(0)
        board.card("4C").click()
        board.pile("foundation-C").click()
        board.wait_for(1)
        page.run_all()
        expect(text).to_contain_text("Exercise 3 (A first step) is right")


def test_a_notebook_with_the_first_format_of_checks_still_runs_and_is_marked(lesson, tmp_path):
    book = run(nbformat.read(FIRST_FORMAT, as_version=4), tmp_path)
    assert "\n4 of 5 points." in "".join(map(printed, book.cells))
    shutil.copy(FIRST_FORMAT, tmp_path / "ann.ipynb")
    marks = course.mark(tmp_path, lesson, output=tmp_path / "out", progress=False)
    assert list(marks.table["mark"]) == [6]


def test_a_damaged_first_cell_says_what_to_do(handout, monkeypatch):
    monkeypatch.setattr(feedback, "in_use", [])
    cell = "".join(json.loads(handout.read_bytes())["cells"][1]["source"])
    with pytest.raises(ValueError, match="Copy it again"):
        course.use_lesson(re.search(r'(?s)"""(.*)"""', cell)[1][:-100])
    with pytest.raises(ValueError, match="Run the lesson's first cell"):
        course.check("hand_size", 34)
