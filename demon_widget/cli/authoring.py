"""The commands for a teacher's own lesson."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from ..wording import printable
from .endings import ending_as_interrupt
from .options import add_command, path

if TYPE_CHECKING:
    from .options import Commands

STUDENTS_FOLDER = "for-students"


def add_commands(commands: Commands) -> None:
    for name, run, about in (
        ("new-lesson", new_lesson, "where to write; its name becomes the lesson's"),
        ("check-lesson", check_lesson, "the lesson's folder"),
    ):
        parser = add_command(commands, name, run)
        parser.add_argument("folder", type=path, metavar="FOLDER", help=about)


def new_lesson(options: Namespace) -> None:
    """Write a small working lesson, to edit into your own."""
    from ..classroom.check_lesson import verify

    text, checks, kept = verify.new_lesson(options.folder)
    print(f"Wrote {text}, the lesson with its solutions;")
    print(f"      {checks}, the checks that students run;")
    print(f"      {kept}, the cases that are kept for marking.")
    print(f'Edit them, and then run: demon check-lesson "{options.folder}"')


@ending_as_interrupt()
def check_lesson(options: Namespace) -> int:
    """Check a lesson of your own, and write the notebook to hand out.

    Its solutions must pass, its blanks must fail, its puzzles must be possible, and the students'
    copy must hold no solution and no kept case.
    """
    from ..classroom.check_lesson.verify import vet
    from ..classroom.lessons.editions import notebook_text
    from ..classroom.lessons.folder import LessonError, find_lesson, lesson_folder
    from ..files import write_atomically
    from ..wording import counted

    try:
        lesson = find_lesson(options.folder)
        faults, remarks = vet(lesson)
    except LessonError as error:
        faults, remarks = error.faults, []
    for line in (*remarks, *faults):
        print(printable(line))
    if faults:
        print(f"{counted(len(faults), 'fault')} to mend. No notebook was written.")
        return 1
    copy = lesson_folder(options.folder) / STUDENTS_FOLDER / f"{lesson.name}.ipynb"
    copy.parent.mkdir(exist_ok=True)
    write_atomically(copy, notebook_text(lesson, "student"))
    size = f"{counted(len(lesson.exercises), 'exercise')} and {counted(lesson.points, 'point')}"
    print(f"The solutions pass and the blanks fail, with {size}.\nHand out {copy}")
    return 0
