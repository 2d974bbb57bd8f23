"""What can be known of the lessons without running them."""

import ast
import re
from pathlib import Path

import nbformat
import pytest

from demon_widget import course
from demon_widget.classroom.lessons.editions import notebook_text
from demon_widget.classroom.lessons.proofreading import proofread
from demon_widget.course import builtin
from demon_widget.course.authoring import Exercises
from demon_widget.course.lesson import Course, Lesson

from ..release.interface import RECORD
from .lessons import LESSONS, exercises_of, marked_cell, notebook

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
every_lesson = pytest.mark.parametrize("lesson", LESSONS)


def text_of(lesson):
    return LESSONS[lesson].text


def test_no_two_of_our_lessons_share_an_exercises_name():
    def tally(answer):
        pass

    exercises = Exercises()
    exercises.add("9.1")(tally)
    with pytest.raises(ValueError, match=r"same name as exercise 4\.3"):
        Course([*LESSONS.values(), Lesson("09-more", "", exercises)])


@every_lesson
def test_it_is_written_as_a_teachers_must_be(lesson):
    assert proofread(LESSONS[lesson]) == []
    checks = Path(builtin.__file__).with_name(f"lesson{LESSONS[lesson].number}.py")
    public = {re.split(r"[( ]", line)[0] for line in RECORD.read_text("utf-8").splitlines()}
    for node in ast.walk(ast.parse(checks.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level
            if (package := node.module.replace("demon_widget", "demon")) != node.module:
                assert {f"{package}.{each.name}" for each in node.names} <= public
        assert not re.match(r"(board|attempt|exercises|course|demon)\._", ast.unparse(node))


def test_there_are_eight_lessons():
    assert [int(name[:2]) for name in LESSONS] == [1, 2, 3, 4, 5, 6, 7, 8]


@every_lesson
def test_the_committed_notebook_is_fresh(lesson):
    committed = (NOTEBOOKS / f"{lesson}.ipynb").read_text(encoding="utf-8")
    assert committed == notebook_text(LESSONS[lesson], "student"), "run scripts/make_notebooks.py"


@every_lesson
@pytest.mark.parametrize("edition", ["student", "solution", "nbgrader"])
def test_each_edition_is_a_valid_notebook(lesson, edition):
    nbformat.validate(notebook(lesson, edition))


@every_lesson
def test_it_states_its_aims_what_it_assumes_and_its_time(lesson):
    opening = notebook(lesson, "student").cells[0].source
    assert "**Aims:**" in opening and "**Assumes:**" in opening
    assert 45 <= int(re.search(r"\*\*Time:\*\* (\d+) minutes", opening)[1]) <= 90


@every_lesson
def test_each_exercise_has_a_heading_an_answer_and_a_check(lesson):
    source, exercises = text_of(lesson), exercises_of(lesson)
    assert len(exercises) >= 4
    found = re.findall(r'### Exercise ([\d.]+):.*?course\.check\("(\w+)"', source, re.DOTALL)
    assert found == [(each.number, each.name) for each in exercises]
    cells = notebook(lesson, "student").cells
    for each in exercises:
        assert marked_cell(cells, each.name).metadata.nbgrader.points == each.points
        assert marked_cell(cells, f"{each.name}-answer").metadata.nbgrader.solution
        for grade_id in (each.name, f"{each.name}-answer"):
            assert marked_cell(cells, grade_id).metadata.deletable is False


@every_lesson
def test_editions_keep_solutions_and_placeholders_apart(lesson):
    def code(edition):
        return [c.source for c in notebook(lesson, edition).cells if c.cell_type == "code"]

    differing = [a for a, b in zip(code("student"), code("solution"), strict=True) if a != b]
    assert len(differing) == len(exercises_of(lesson))
    assert not any("SOLUTION" in cell for cell in code("student") + code("solution"))
    assert not any(re.search(r"(return|=) \.\.\.", cell) for cell in code("solution"))


@every_lesson
def test_no_price_is_typeset_as_mathematics(lesson):
    """Hosts disagree on how to escape a dollar sign."""
    assert not re.search(r"(?<!\$)\$\d", text_of(lesson))


@every_lesson
def test_links_lead_to_lessons(lesson):
    links = re.findall(r"\[lesson (\d)\]\((.*?)\)", text_of(lesson))
    assert links
    assert [to for _, to in links] == [f"{list(LESSONS)[int(n) - 1]}.ipynb" for n, _ in links]


@pytest.mark.parametrize("write", [course.write_solutions, course.lay_out_course])
def test_a_teachers_files_are_never_overwritten(write, tmp_path):
    *_, edited, deleted = write(tmp_path / "new folder")
    edited.write_text("mine")
    deleted.unlink()
    assert write(tmp_path / "new folder") == [deleted]
    assert edited.read_text() == "mine"
    with pytest.raises(NotADirectoryError, match="is a file"):
        write(edited)
