"""decisions.csv, in which the teacher assigns, overrides, comments and gives extensions."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ...course.checker import FAILED, PASSED
from ...course.lesson import Lesson
from ...files import read_text
from ...names import spellings, squashed, words
from ...wording import quoted
from ..intake.hand_ins import HandIn
from ..intake.roster import Roster, Student
from ..intake.sheets import read_sheet
from .one_student import ExerciseMark, Marked

DECISIONS = "decisions.csv"
HEADINGS = ("student", "hand-in", "exercise", "points", "extension", "comment")
BLANK_DECISIONS = f"\ufeff{','.join(HEADINGS)}\r\n"

Person = TypeVar("Person")


class Decision:
    def __init__(self, line: int, lesson: Lesson, cells: dict[str, str]) -> None:
        self.line = line
        given = (cells.get(squashed(heading), "").strip() for heading in HEADINGS)
        self.student, self.hand_in, exercise, points, extension, self.comment = given
        called = exercise.lower().replace(",", ".")  # Some spreadsheets write 2.5 as 2,5.
        known = {key.lower(): e for e in lesson.exercises.values() for key in (e.name, e.number)}
        self.exercise = known.get(called)
        if exercise and not self.exercise:
            raise ValueError(f"There is no exercise {quoted(exercise)}. Give its number or name")
        most = (self.exercise or lesson).points
        self.points = math.nan if points or exercise else None
        with suppress(ValueError):
            self.points = float(points.replace(",", "."))
        if not 0 <= (self.points or 0) <= most:
            raise ValueError(f"The points are a number from 0 to {most}, not {quoted(points)}")
        if extension.lower() not in ("", "yes", "no", "true", "false"):
            raise ValueError(f"An extension is yes or no, not {quoted(extension)}")
        self.extension = extension.lower() in ("yes", "true")

    def apply(self, everyone: list[Marked]) -> None:
        meant = [each for each in everyone if _is_called(each.hand_in, self.student)]
        meant = [each for each in meant if not each.hand_in.doubt] or meant
        # Wang Wei is also called Wei Wang, unless somebody else is.
        exact = [each for each in meant if words(each.hand_in.name) == words(self.student)]
        with _at(self.line):
            marked = self.only(exact or meant)
        marked.teacher.comments += [self.comment] if self.comment else []
        marked.teacher.has_extension |= self.extension
        if self.exercise and not marked.exercises:
            marked.flag(f"{DECISIONS}, line {self.line}, was not used: give the whole mark")
        elif self.exercise and self.points is not None:
            outcome = PASSED if self.points == self.exercise.points else FAILED
            given = ExerciseMark(outcome, "Your teacher gave these points.", "", self.points)
            marked.teacher.exercises[self.exercise.name] = given
        elif self.points is not None:
            marked.teacher.mark = self.points

    def only(self, found: Sequence[Person]) -> Person:
        name = quoted(self.student)
        if found[1:]:
            raise ValueError(f"Several students are called {name}. Give a number or an address")
        if not found:
            raise ValueError(f"There is no student called {name}")
        return found[0]


def read_decisions(folder: Path, lesson: Lesson) -> Iterator[Decision]:
    if not (file := folder / DECISIONS).exists():
        return
    sheet = read_sheet(read_text(file), lambda row, _: "student" in map(squashed, row), file.name)
    headings = list(map(squashed, sheet.headings))
    if sheet.header is None or {*headings} - {"", *map(squashed, HEADINGS)}:
        raise ValueError(f"The headings of {file} must be among: {', '.join(HEADINGS)}")
    for row in sheet.filled_rows():
        with _at(row + 1):
            if "".join(sheet.rows[row][len(headings) :]).strip():
                raise ValueError("There are more cells than headings. Put quotes round a comma")
            yield Decision(row + 1, lesson, dict(zip(headings, sheet.rows[row], strict=False)))


def assignments(decisions: list[Decision], roster: Roster | None) -> dict[str, list[Student]]:
    assigned = defaultdict(list)
    for each in (each for each in decisions if each.hand_in):
        with _at(each.line):
            if not roster:
                raise ValueError("A hand-in can be assigned only with a roster")
            assigned[each.hand_in].append(each.only(roster.called(each.student)))
    return assigned


def _is_called(hand_in: HandIn, name: str) -> bool:
    return squashed(name) in hand_in.student.aliases | spellings(hand_in.name)


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{DECISIONS}, line {line}: {error}") from None
