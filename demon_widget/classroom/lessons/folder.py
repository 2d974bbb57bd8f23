"""Finding the lesson that a teacher names: one of ours, or a folder of their own."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...course.builtin import COURSE
from ...course.lesson import CHECKS, KEPT, TEXT, Lesson, LessonFiles
from ...course.lesson_pack import build
from ...course.lesson_text import tidy
from ...files import FilePath, read_text
from .proofreading import proofread


class LessonError(ValueError):
    """The faults in a teacher's lesson, a line for each."""


def find_lesson(lesson: int | FilePath) -> Lesson:
    """One of ours by its number, or a teacher's by its folder or a file in that."""
    if not isinstance(lesson, str | os.PathLike):
        return COURSE.lesson(lesson)
    folder = lesson_folder(lesson)
    if missing := [name for name in (TEXT, CHECKS) if not (folder / name).is_file()]:
        raise ValueError(
            f"There is no lesson in {lesson}, which has no {missing[0]}. Give the number of one "
            "of ours, such as 1, or a folder made by `demon new-lesson`"
        )
    if folder.name in ("demo", "play", *(each.name for each in COURSE.lessons)):
        raise ValueError(f"One of our notebooks is called {folder.name}: rename your folder")
    kept = read_text(folder / KEPT) if (folder / KEPT).exists() else ""
    text, checks = tidy(read_text(folder / TEXT)), read_text(folder / CHECKS)
    found = build(LessonFiles(folder.name, text, checks, kept))
    if faults := proofread(found):
        raise LessonError("\n".join(faults))
    return found


def lesson_folder(given: FilePath) -> Path:
    path = Path(given).expanduser().resolve()
    return path.parent if path.name in (TEXT, CHECKS, KEPT) else path


def from_parent(sent: Sequence[str] | int) -> Lesson:
    """In a child process, the lesson that was sent as its `key`."""
    return COURSE.lesson(sent) if isinstance(sent, int) else build(LessonFiles(*sent))
