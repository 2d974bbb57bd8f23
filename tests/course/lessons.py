"""The lessons as notebooks, and their solutions as Python objects."""

import ast
from functools import cache

import nbformat

from demon_widget.course.exercises import EXERCISES
from demon_widget.course.notebooks import lesson_sources, notebook_text

LESSONS = list(lesson_sources())
# What the answers use, apart from imports and functions.
CONSTANTS = {"budget", "usual"}


def notebook(lesson, edition):
    return nbformat.reads(notebook_text(lesson_sources()[lesson], edition), as_version=4)


def exercises_of(lesson):
    return [each for each in EXERCISES.values() if each.lesson == int(lesson[:2])]


def marked_cell(cells, grade_id):
    (cell,) = (c for c in cells if c.metadata.get("nbgrader", {}).get("grade_id") == grade_id)
    return cell


def solution(name):
    """The code of an exercise's cell in the solution notebook."""
    lesson = LESSONS[EXERCISES[name].lesson - 1]
    wanted = marked_cell(notebook(lesson, "student").cells, f"{name}-answer").id
    return next(cell.source for cell in notebook(lesson, "solution").cells if cell.id == wanted)


def answer(name, code=None):
    """What `code` (or else the solution) calls `name`, in a lesson that is otherwise solved."""
    names = dict(_definitions(LESSONS[EXERCISES[name].lesson - 1]))
    exec(solution(name) if code is None else code, names)
    return names[name]


@cache
def _definitions(lesson):
    names = {"__name__": "lesson"}
    for cell in notebook(lesson, "solution").cells:
        for statement in ast.parse(cell.source).body if cell.cell_type == "code" else ():
            assigned = {getattr(target, "id", "") for target in getattr(statement, "targets", ())}
            is_definition = isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
            if is_definition or assigned & CONSTANTS:
                exec(ast.unparse(statement), names)
    return names
