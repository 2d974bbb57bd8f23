"""The commands for a teacher's own lesson."""

from argparse import Namespace

from ..files import write_atomically
from ..wording import counted, printable
from .declaring import command, ending_as_interrupt, option

STUDENTS_FOLDER = "for-students"


@command("new-lesson", option("folder FOLDER", "where to write; its name becomes the lesson's"))
def new_lesson(options: Namespace) -> None:
    """Write a small working lesson, to edit into your own."""
    from ..classroom.lessons import vetting

    text, checks, kept = vetting.new_lesson(options.folder)
    print(f"Wrote {text}, the lesson with its solutions;")
    print(f"      {checks}, the checks that students run;")
    print(f"      {kept}, the cases that are kept for marking.")
    print(f'Edit them, and then run: demon check-lesson "{options.folder}"')


@command("check-lesson", option("folder FOLDER", "the lesson's folder"))
@ending_as_interrupt()
def check_lesson(options: Namespace) -> int:
    """Check a lesson of your own, and write the notebook to hand out.

    Its solutions must pass, its blanks must fail, its puzzles must be possible, and the students'
    copy must hold no solution and no kept case.
    """
    from ..classroom.lessons.editions import notebook_text
    from ..classroom.lessons.folder import LessonError, find_lesson, lesson_folder
    from ..classroom.lessons.vetting import vet

    try:
        lesson = find_lesson(options.folder)
        faults, remarks = vet(lesson)
    except LessonError as error:
        faults, remarks = str(error).splitlines(), []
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
