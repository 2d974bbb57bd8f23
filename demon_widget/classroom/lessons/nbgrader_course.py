"""An nbgrader course made from the lessons."""

from pathlib import Path

from ...files import FilePath
from .editions import chosen, notebook_text, write_new

CONFIG = '''\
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
    assignments = {
        f"source/{each.name}/{each.name}.ipynb": notebook_text(each, "nbgrader")
        for each in chosen(lesson)
    }
    return write_new(folder, {"nbgrader_config.py": CONFIG, **assignments})
