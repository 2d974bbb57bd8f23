"""decisions.csv, in which the teacher assigns, overrides, comments and gives extensions."""

import csv
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from ...course.checker import FAILED, PASSED
from ...course.lesson import Lesson
from ...files import read_text, write_atomically
from ...names import spellings, squashed
from ...wording import quoted
from ..intake.roster import Roster, Student
from ..intake.sheets import read_sheet
from .one_student import ExerciseMark, Marked

DECISIONS = "decisions.csv"
HEADINGS = ("student", "hand-in", "exercise", "points", "extension", "comment")


@dataclass
class Decision:
    place: str
    student: str
    hand_in: str
    exercise: str
    points: float | None
    extension: bool
    comment: str

    def apply(self, everyone: list[Marked]) -> None:
        meant = [each for each in everyone if _is_called(each, self.student)]
        meant = [each for each in meant if not each.hand_in.doubt] or meant
        if len(meant) != 1:
            raise ValueError(f"{self.place}: {_not_one(self.student, meant)}")
        (marked,) = meant
        marked.comments += [self.comment] if self.comment else []
        marked.has_extension |= self.extension
        if self.points is not None and self.exercise:
            if not marked.exercises:
                raise ValueError(
                    f"{self.place}: Nothing of theirs was marked, "
                    "so leave out the exercise and give the whole mark"
                )
            is_full = self.points == marked.lesson.exercises[self.exercise].points
            said = "Your teacher gave these points."
            marked.exercises[self.exercise] = ExerciseMark(
                PASSED if is_full else FAILED, said, "", self.points
            )
        elif self.points is not None:
            marked.given_mark = self.points


def read_decisions(folder: Path, lesson: Lesson) -> list[Decision]:
    """The file is written only once, with just its headings."""
    file = folder / DECISIONS
    if not file.exists():
        return []
    try:
        sheet = read_sheet(read_text(file), lambda row, _: "student" in map(squashed, row))
    except csv.Error as error:
        raise ValueError(f"{file} cannot be read as CSV: {error}") from None
    headings = list(map(squashed, sheet.headings))
    if sheet.header is None or {*headings} - {"", *map(squashed, HEADINGS)}:
        raise ValueError(f"The headings of {file} must be among: {', '.join(HEADINGS)}")
    decisions = []
    for number, row in enumerate(sheet.rows[sheet.header + 1 :], start=sheet.header + 2):
        place = f"{DECISIONS}, line {number}"
        if "".join(row[len(headings) :]).strip():
            raise ValueError(
                f"{place}: There are more cells than headings. Put quotes round text with a comma"
            )
        if "".join(row).strip():
            cells = dict(zip(headings, map(str.strip, row), strict=False))
            decisions.append(_read(place, lesson, *(cells.get(squashed(h), "") for h in HEADINGS)))
    return decisions


def start_decisions(folder: Path) -> None:
    if not (folder / DECISIONS).exists():
        write_atomically(folder / DECISIONS, f"\ufeff{','.join(HEADINGS)}\r\n")


def assignments(decisions: list[Decision], roster: Roster | None) -> dict[str, list[Student]]:
    assigned: dict[str, list[Student]] = defaultdict(list)
    for each in (each for each in decisions if each.hand_in):
        if not roster:
            raise ValueError(f"{each.place}: A hand-in can be assigned only with a roster")
        if len(found := roster.called(each.student)) != 1:
            raise ValueError(f"{each.place}: {_not_one(each.student, found)}")
        assigned[each.hand_in] += found
    return assigned


def _read(place: str, lesson: Lesson, *cells: str) -> Decision:
    student, hand_in, exercise, points, extension, comment = cells
    called = [
        e
        for e in lesson.exercises.values()
        if exercise.lower() in (e.name.lower(), e.number, e.number.replace(".", ","))
    ]
    if exercise and not called:
        raise ValueError(
            f"{place}: There is no exercise {quoted(exercise)}. Give its number or its name"
        )
    most = called[0].points if called else lesson.points
    try:
        number = float(points.replace(",", ".")) if points or exercise else None
    except ValueError:
        number = -1
    if number is not None and not 0 <= number <= most:
        raise ValueError(f"{place}: The points are a number from 0 to {most}, not {quoted(points)}")
    if extension.lower() not in ("", "yes", "no", "true", "false"):
        raise ValueError(f"{place}: An extension is yes or no, not {quoted(extension)}")
    is_extended = extension.lower() in ("yes", "true")
    return Decision(
        place, student, hand_in, called[0].name if called else "", number, is_extended, comment
    )


def _is_called(marked: Marked, name: str) -> bool:
    return squashed(name) in marked.hand_in.student.aliases | spellings(marked.hand_in.name)


def _not_one(name: str, found: list[Student] | list[Marked]) -> str:
    if found:
        return f"Several students are called {quoted(name)}. Give a number or an email address"
    return f"There is no student called {quoted(name)}"
