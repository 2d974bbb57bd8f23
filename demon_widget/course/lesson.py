"""A lesson, which is a text and its exercises; and a course, which is a list of lessons."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..wording import quoted
from .authoring import Exercises
from .exercise import Exercise
from .lesson_text import code_blocks

TEXT, CHECKS, KEPT = "lesson.md", "checks.py", "kept.py"


class LessonFiles(NamedTuple):
    """A teacher's lesson, as the name of its folder and the contents of its three files."""

    name: str
    text: str
    checks: str
    kept: str


class Lesson:
    """One of ours is named for its number, such as 02-cards. A teacher's has a `source`."""

    def __init__(
        self,
        name: str,
        text: str,
        exercises: Exercises,
        source: LessonFiles | None = None,
        withheld: Mapping[str, int] | None = None,
    ) -> None:
        self.name, self.text, self.source = name, text, source
        self.number = None if source else int(name.partition("-")[0])
        self.key = source or self.number
        self.label = name if source else str(self.number)
        blanks = {b.tag[1]: b.blank for b in code_blocks(text) if b.tag and b.tag[0] == "answer"}
        self.exercises: dict[str, Exercise] = {
            name: replace(each, blank=blanks.get(name, ""), withheld=(withheld or {}).get(name, 0))
            for name, each in exercises._by_name.items()
        }

    @property
    def points(self) -> int:
        return sum(each.points for each in self.exercises.values())


class Course:
    """Lessons in order. No two of their exercises share a name, as a check is asked for by name."""

    def __init__(self, lessons: Iterable[Lesson]) -> None:
        self.lessons = list(lessons)
        self.exercises: dict[str, Exercise] = {}
        for lesson in self.lessons:
            for new in lesson.exercises.values():
                if (old := self.exercises.setdefault(new.name, new)) is not new:
                    raise ValueError(f"{new} has the same name as exercise {old.number}")

    def lesson(self, number: object) -> Lesson:
        for lesson in self.lessons:
            if number == lesson.number:
                return lesson
        raise ValueError(f"There is no lesson {quoted(number)}: give its number, such as 1")
