"""Three notebooks from each lesson's one text: the student's, the solution and nbgrader's."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from ...course.builtin import COURSE
from ...course.lesson import Lesson
from ...course.lesson_pack import pack
from ...course.lesson_text import HEADING, CodeBlock, Prose, blocks
from ...course.recorded_games import sources
from ...files import FilePath, write_new
from .folder import find_lesson

Edition = Literal["student", "solution", "nbgrader"]
Json = dict[str, Any]

LOADING = "# Run this cell first. It loads the lesson's checks.\nfrom demon_widget import course\n"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
NBGRADER_CONFIG = '''\
"""nbgrader's settings for the Demon course. Run nbgrader in this folder."""

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "demon"
# Each exercise has its own placeholder, so that an untouched notebook runs without a traceback.
c.ClearSolutions.code_stub = {"python": ""}
# Seconds for one cell. The first search on a machine compiles the solver.
c.Execute.timeout = 180
# A check that a student deleted is put back.
c.OverwriteCells.add_missing_cells = True
'''


def notebook_text(lesson: Lesson, edition: Edition) -> str:
    cells = _cells(lesson, edition)
    notebook = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def edition_cells(lesson: Lesson, edition: Edition) -> list[str]:
    return sources({"cells": _cells(lesson, edition)}, "code")


def write_solutions(folder: FilePath, *, lesson: int | FilePath | None = None) -> list[Path]:
    """Write the solution notebooks, leaving any that exist. Returns the files written.

    Args:
        folder: Where to write them. It is made if need be.
        lesson: Only this one: its number, or the folder of a lesson of your own.

    Example:
        >>> from demon_widget import course
        >>> course.write_solutions("answers")[0].name
        '01-play-solution.ipynb'
    """
    texts = {f"{n.name}-solution.ipynb": notebook_text(n, "solution") for n in chosen(lesson)}
    return write_new(folder, texts)


def lay_out_course(folder: FilePath, *, lesson: int | FilePath | None = None) -> list[Path]:
    """Write an nbgrader course with an assignment for each lesson. Returns the files written.

    Args:
        folder: Where to write it. A file that exists there is left as it is.
        lesson: Only this one: its number, or the folder of a lesson of your own.

    Example:
        >>> from demon_widget import course
        >>> course.lay_out_course("demon-course")[0].name
        'nbgrader_config.py'
    """
    texts = {"nbgrader_config.py": NBGRADER_CONFIG}
    for each in chosen(lesson):
        texts[f"source/{each.name}/{each.name}.ipynb"] = notebook_text(each, "nbgrader")
    return write_new(folder, texts)


def students_copies(lessons: Iterable[int | FilePath]) -> dict[str, str]:
    """Each lesson's notebook, by its file's name."""
    copies: dict[str, str] = {}
    for lesson in map(find_lesson, lessons):
        text = notebook_text(lesson, "student")
        if copies.setdefault(f"{lesson.name}.ipynb", text) != text:
            raise ValueError(f"Two lessons are called {lesson.name}: rename one's folder")
    return copies


def chosen(lesson: int | FilePath | None) -> list[Lesson]:
    return COURSE.lessons if lesson is None else [find_lesson(lesson)]


def _cells(lesson: Lesson, edition: Edition) -> list[Json]:
    cells = [cell for block in blocks(lesson.text) for cell in _cells_of(block, lesson, edition)]
    if lesson.source:
        first_code = [cell["cell_type"] for cell in cells].index("code")
        cells.insert(first_code, _loading_cell(lesson, edition))
    return [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, start=1)]


def _cells_of(block: Prose | CodeBlock, lesson: Lesson, edition: Edition) -> Iterator[Json]:
    if isinstance(block, Prose):
        yield from (_cell("markdown", t, {}) for t in HEADING.split(block.text) if t.strip())
        return
    metadata = {}
    # The student's has nbgrader's marks too, so that it can be handed in as it comes.
    if block.tag and edition != "solution":
        role, name = block.tag
        points = lesson.exercises[name].points
        metadata = _graded(name, points) if role == "check" else _graded(f"{name}-answer", None)
    code = {"student": block.blank, "solution": block.solved, "nbgrader": block.text}[edition]
    yield _cell("code", code, metadata)


def _loading_cell(lesson: Lesson, edition: Edition) -> Json:
    """A teacher's checks travel in the notebook, since students have only our package."""

    def use(*, with_kept: bool) -> str:
        return f'\ncourse.use_lesson("""\n{pack(lesson, with_kept=with_kept)}""")\n'

    code = LOADING + use(with_kept=edition == "solution")
    if edition == "nbgrader":
        code += f"### BEGIN HIDDEN TESTS{use(with_kept=True)}### END HIDDEN TESTS"
    # nbgrader puts back the hidden lines only of a cell that it grades.
    graded = {} if edition == "solution" else _graded("load-the-checks", 0)
    return _cell("code", code, graded | {"jupyter": {"source_hidden": True}})


def _cell(kind: str, text: str, metadata: Json) -> Json:
    cell = {"cell_type": kind, "metadata": metadata, "source": text.strip().splitlines(True)}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def _graded(grade_id: str, points: int | None) -> Json:
    """The metadata of a check, which has points, or of an answer."""
    is_check = points is not None
    role = {"grade": is_check, "locked": is_check, "solution": not is_check, "task": False}
    own = {"grade_id": grade_id, "schema_version": 3} | ({"points": points} if is_check else {})
    return {"deletable": False, "nbgrader": role | own}
