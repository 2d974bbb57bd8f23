"""The gradebook: the roster with one column filled in, as its own system imports it."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...analysis.spreadsheet import inert
from ...names import squashed, words
from ...wording import counted, listed, quoted
from ..intake.hand_ins import HandIn
from ..intake.roster import (
    ASSIGNMENT,
    FIRST_NAME,
    FULL_NAME,
    IDENTIFIER,
    LAST_NAME,
    NUMBER,
    Roster,
    Student,
    maximum_columns,
)
from ..intake.sheets import Row

# Moodle's "Grade can be changed", in the languages that we know.
NO = re.compile("no|nein|non|nao|nie|nee|nej|nei|ei|ne|nem|нет|否|いいえ")


class Gradebook:
    """Made before marking, so that a column that cannot be found is reported at once."""

    def __init__(self, roster: Roster, title: str, points: int, column: str | None) -> None:
        self.roster, self.points = roster, points
        self.heading = column or title
        self.remarks: list[str] = []
        self.row_of = {student: row for row, student in roster.by_row.items()}
        # What the system says that the assignment is out of, as it writes it.
        self._maximum = ""
        if roster.system == "Moodle":
            self.column = self._moodle_column(column)
        elif roster.system == "Canvas":
            self.column = self._canvas_column(column)
        else:
            self.column = self._own_column()
        self.heading = (roster.headings[self.column :] or [self.heading])[0]
        self.out_of = self.value(self._maximum) or self.points
        if self.out_of != self.points:
            self.remarks.append(
                f"The work is out of {self.points} and the gradebook is out of {self.out_of:g}, "
                "so gradebook.csv has each mark scaled."
            )

    @classmethod
    def listing(cls, hand_ins: Iterable[HandIn], heading: str, points: int) -> "Gradebook":
        """For a class with no roster."""
        students = {row: each.student for row, each in enumerate(hand_ins, start=1)}
        rows = [["student", "id"], *([each.name, each.number] for each in students.values())]
        return cls(Roster(Path(), rows, ",", 0, by_row=students), heading, points, None)

    def _own_column(self) -> int:
        same = [n for n, text in enumerate(self.roster.headings) if _same(text, self.heading)]
        if same[1:] or names_a_student(self.heading):
            fault = "heads several columns" if same[1:] else "would say who a student is"
            raise ValueError(f"{quoted(self.heading)} {fault}: give --column another heading")
        return same[0] if same else max(map(len, self.roster.rows))

    def _moodle_column(self, asked: str | None) -> int:
        roster = self.roster
        found = roster.columns("maximumgrade") or sorted(
            set.intersection(*({*maximum_columns(roster.rows[row])} for row in roster.by_row))
        )
        found = [n for n in found if NUMBER.fullmatch(roster.cell(min(roster.by_row), n))]
        if found[1:] and not (
            found := [n for n in found if _same(roster.headings[n - 1], asked or "")]
        ):
            raise ValueError(f"Which column of {roster.path.name} is the grade? Give --column")
        if not found:
            raise ValueError(
                f"{roster.path.name} has no maximum grade: in the assignment's settings, "
                'set the type of grade to "Point", and download the worksheet again'
            )
        self._maximum = roster.cell(min(roster.by_row), found[0])
        column = roster.column("grade") or found[0] - 1
        if asked and not _same(roster.headings[column], asked):
            self.remarks.append(
                f"Moodle's worksheet has one grade, so {quoted(asked)} was not used."
            )
        return column

    def _canvas_column(self, asked: str | None) -> int:
        roster = self.roster
        matches = enumerate(ASSIGNMENT.fullmatch(text.strip()) for text in roster.headings)
        assignments = {column: match for column, match in matches if match}
        chosen = [
            column
            for column, match in assignments.items()
            if not asked or any(_same(asked, match[group]) for group in (0, 1, 2))
        ]
        if not assignments:
            raise ValueError(
                f"{roster.path.name} has no assignment: publish it in Canvas, and export again"
            )
        if len(chosen) != 1:
            fault = "several assignments" if chosen else f"no assignment called {quoted(asked)}"
            names = listed([f'"{assignments[n][0]}"' for n in chosen or assignments], most=30)
            raise ValueError(f"{roster.path.name} has {fault}. Give --column one of: {names}")
        if not asked:
            self.remarks.append(f'gradebook.csv fills in "{assignments[chosen[0]][0]}".')
        above = (row for row in roster.filled_rows() if row < min(roster.by_row))
        cells = (
            roster.cell(row, chosen[0])
            for row in above
            if not roster.cell(row, roster.column("id"))
        )
        self._maximum = next(filter(NUMBER.fullmatch, cells), "")
        if not self._maximum:
            self.remarks.append(
                f"The gradebook has no Points Possible: marks are of {self.points}."
            )
        return chosen[0]

    def grade(self, mark: float) -> str:
        text = f"{mark * self.out_of / self.points:.2f}".rstrip("0").rstrip(".")
        usual = "," if self.roster.delimiter == ";" else "."
        return text.replace(".", self._decimal_mark(self._maximum) or usual)

    def value(self, text: str) -> float | None:
        if not NUMBER.fullmatch(text := text.strip()):
            return None
        whole, _, part = (
            text.rpartition(mark) if (mark := self._decimal_mark(text)) else (text, "", "")
        )
        return float(re.sub(r"\D", "", whole) + "." + part)

    def _decimal_mark(self, number: str) -> str:
        """Canvas groups its thousands, as in 1,000.00. Moodle may have three decimals."""
        found = re.search(r"([.,])(\d+)$", number)
        is_grouping = found and len(found[2]) == 3 and self.roster.system == "Canvas"
        return found[1] if found and not is_grouping else ""

    def is_locked(self, student: Student) -> bool:
        cell = self.roster.cell(self.row_of[student], self.column + 2)
        return self.roster.system == "Moodle" and bool(NO.fullmatch(squashed(cell)))

    def left_out(self, received: list[HandIn]) -> list[str]:
        """A warning, if any hand-in could not be joined to the roster."""
        count = sum(bool(hand_in.doubt) for hand_in in received)
        said = f"gradebook.csv leaves out {counted(count, 'hand-in')} not matched to the roster."
        if count == len(received):
            said += f" Is {self.roster.path.name} the roster of this very assignment?"
        return [said] if count else []

    def lateness(self, student: Student) -> str:
        """From Moodle's "Submitted for grading - 2 hours 5 mins late". A date there has a colon."""
        cells = self.roster.rows[self.row_of[student]][1 : self.column]
        parts = (part for cell in cells for part in cell.split(" - ")[1:])
        late = (part.strip() for part in parts if re.fullmatch(r"[^:]*\d+ [^:]+", part))
        return next(late, "") if self.roster.system == "Moodle" else ""

    def table(self, grades: Mapping[Student, str]) -> tuple[list[Row], dict[Student, int]]:
        """The rows to write, with the headings first, and the place of each student's."""
        roster, column = self.roster, self.column
        rows = [row + [""] * (column + 1 - len(row)) for row in roster.rows]
        for row, student in roster.by_row.items():
            rows[row][column] = grades.get(student, rows[row][column])
        # Neither system will import a file with a title above its headings.
        first = -1 if roster.header is None else roster.header
        rows = [[*_headings(roster, column), ""], *rows] if first < 0 else rows[first:]
        rows[0][column] = self.heading
        if roster.system == "Canvas":
            # Its import would put every other assignment back as it was at the export.
            others = [
                n for n, text in enumerate(roster.headings) if ASSIGNMENT.fullmatch(text.strip())
            ]
            rows = [[*row[: min(others)], row[column]] for row in rows]
        return rows, {student: row - first for student, row in self.row_of.items()}

    def text(self, rows: list[Row]) -> str:
        roster, text = self.roster, io.StringIO()
        text.write("\ufeff")
        csv.writer(
            text, delimiter="," if roster.system == "Moodle" else roster.delimiter
        ).writerows(
            # Moodle needs its lone dashes, which no spreadsheet takes for a formula.
            [cell if re.fullmatch(r"-[\d.,]*", cell) else inert(cell) for cell in row]
            for row in rows
        )
        return text.getvalue()


def names_a_student(heading: str) -> bool:
    kinds = FULL_NAME, FIRST_NAME, LAST_NAME, IDENTIFIER
    return any(kind.fullmatch(squashed(heading)) for kind in kinds)


def _headings(roster: Roster, width: int) -> list[str]:
    """For a list that had none."""
    row, student = next(iter(roster.by_row.items()))
    is_id = (roster.cell(row, column) in student.identifiers for column in range(width))
    return ["ID" if each else "Name" for each in is_id]


def _same(one: str, other: str) -> bool:
    return words(one) == words(other)


def check_output(folder: Path, files: list[Path], roster: Roster | None) -> None:
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file: give a folder to write in")
    if roster and any(file.exists() and file.samefile(roster.path) for file in files):
        raise ValueError(f"Marking would overwrite the roster, {roster.path}: write elsewhere")
