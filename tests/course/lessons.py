"""The lessons as notebooks, and their solutions as Python objects."""

import ast
from functools import cache

import nbformat

from demon_widget.classroom.lessons.editions import notebook_text
from demon_widget.course.builtin import COURSE
from demon_widget.course.checker import run_checks
from demon_widget.course.recorded_games import MIMETYPE

LESSONS = {lesson.name: lesson for lesson in COURSE.lessons}
EXERCISES = COURSE.exercises


def checked(name, answer):
    (lesson,) = (each for each in COURSE.lessons if name in each.exercises)
    return run_checks(lesson, EXERCISES[name], answer)


# What the answers use, apart from imports and functions.
CONSTANTS = {"budget", "usual", "FEATURES"}


def notebook(lesson, edition):
    return nbformat.reads(notebook_text(LESSONS[lesson], edition), as_version=4)


def exercises_of(lesson):
    return list(LESSONS[lesson].exercises.values())


def lesson_of(name):
    return next(lesson.name for lesson in COURSE.lessons if name in lesson.exercises)


def marked_cell(cells, grade_id):
    (cell,) = (c for c in cells if c.metadata.get("nbgrader", {}).get("grade_id") == grade_id)
    return cell


def with_proofs(book, games):
    """The notebook of lesson 1, as saved after these games were checked."""
    marked_cell(book.cells, "own_deal").outputs = [
        nbformat.v4.new_output("display_data", {MIMETYPE: game.to_json()}) for game in games
    ]
    return book


def solution(name):
    """The code of an exercise's cell in the solution notebook."""
    lesson = lesson_of(name)
    wanted = marked_cell(notebook(lesson, "student").cells, f"{name}-answer").id
    return next(cell.source for cell in notebook(lesson, "solution").cells if cell.id == wanted)


def edited(name, given):
    """The code for one of answers.py's entries."""
    if isinstance(given, str):
        return given
    # The last match, since the docstring comes first.
    before, old, after = solution(name).rpartition(given[0])
    assert old, f"{given[0]!r} is no longer in the solution"
    return before + given[1] + after


def answer(name, code=None):
    """What `code` (or else the solution) calls `name`, in a lesson that is otherwise solved."""
    names = dict(definitions(lesson_of(name)))
    exec(solution(name) if code is None else code, names)
    return names[name]


@cache
def definitions(lesson):
    names = {"__name__": "lesson"}
    for cell in notebook(lesson, "solution").cells:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else ():
            assigned = {getattr(target, "id", "") for target in getattr(statement, "targets", ())}
            is_definition = isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
            if is_definition or assigned & CONSTANTS:
                exec(ast.unparse(statement), names)
    return names
