"""The gradebook: the roster with one column filled in, as its own system imports it."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path

from ...wording import counted, listed, quoted
from ..intake.hand_ins import HandIn
from ..intake.names import words
from ..intake.roster import ASSIGNMENT, MAXIMUM_GRADE, Roster, Student

NUMBER = re.compile(r"\d+([.,]\d+)?")


class Gradebook:
    """Made before marking, so that a column that cannot be found is reported at once."""

    def __init__(self, roster: Roster, title: str, points: int, column: str | None) -> None:
        self.roster, self.points = roster, points
        self.heading = column or title
        self.remarks: list[str] = []
        self._row_of = {student: row for row, student in roster.by_row.items()}
        # What the system says that the assignment is out of, as it writes it.
        self._maximum = ""
        if roster.system == "Moodle":
            self.column = self._moodle_column(column)
        elif roster.system == "Canvas":
            self.column = self._canvas_column(column)
        else:
            same = [n for n, text in enumerate(roster.headings) if _same(text, self.heading)]
            self.column = same[0] if same else max(map(len, roster.rows))
        self.out_of = _value(self._maximum or "0") or self.points
        if self.out_of != self.points:
            self.remarks.append(
                f"The work is out of {self.points} and the gradebook is out of {self.out_of:g}, "
                "so gradebook.csv has each mark scaled."
            )

    def _moodle_column(self, asked: str | None) -> int:
        roster, first = self.roster, min(self.roster.by_row)
        maximum = roster.column("maximumgrade")
        if maximum is None:
            # In any language, it follows the grade, and is the last number with two decimals.
            cells = enumerate(roster.rows[first][:10])
            maximum = max((n for n, c in cells if MAXIMUM_GRADE.fullmatch(c)), default=None)
        if maximum is None or not NUMBER.fullmatch(roster.cell(first, maximum)):
            raise ValueError(
                f"{roster.path.name} has no maximum grade: in the assignment's settings, "
                'set the type of grade to "Point", and download the worksheet again'
            )
        self._maximum = roster.cell(first, maximum)
        column = roster.column("grade") or maximum - 1
        if asked and not _same(roster.headings[column], asked):
            self.remarks.append(
                f"Moodle's worksheet has one grade, so {quoted(asked)} was not used."
            )
        if roster.column("status") is None:
            self.remarks.append("Lateness can be read only from a worksheet in English.")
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

    def grade(self, mark: int) -> str:
        text = f"{mark * self.out_of / self.points:.2f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if "," in self._maximum else text

    def remark_on(self, student: Student, mark: int | None) -> str:
        """What the teacher should know before importing this student's row."""
        if student not in self._row_of:
            return ""
        old = self.roster.cell(self._row_of[student], self.column)
        if mark is None:
            return f"The gradebook keeps its grade of {old}" if old else ""
        if self._cell(student, "gradecanbechanged") == "No":
            return "Moodle has locked this grade, and will not import it"
        new = self.grade(mark)
        is_same = NUMBER.fullmatch(old) and _value(old) == _value(new)
        return f"The gradebook's {old} becomes {new}" if old and not is_same else ""

    def left_out(self, received: list[HandIn]) -> list[str]:
        """A warning, if any hand-in could not be joined to the roster."""
        count = sum(bool(hand_in.doubt) for hand_in in received)
        said = f"gradebook.csv leaves out {counted(count, 'hand-in')} not matched to the roster."
        if count == len(received):
            said += f" Is {self.roster.path.name} the roster of this very assignment?"
        return [said] if count else []

    def lateness(self, student: Student) -> str:
        """From Moodle's "Submitted for grading - 2 hours 5 mins late"."""
        parts = self._cell(student, "status").split(" - ") if self.roster.system == "Moodle" else []
        return next((part.strip() for part in parts if re.search(r"\blate\b", part)), "")

    def _cell(self, student: Student, heading: str) -> str:
        row = self._row_of.get(student)
        return "" if row is None else self.roster.cell(row, self.roster.column(heading))

    def text(self, marks: Mapping[Student, int | None]) -> str:
        roster = self.roster
        rows = [row.copy() for row in roster.rows]
        filled = {
            row: self.grade(mark)
            for row, student in roster.by_row.items()
            if (mark := marks.get(student)) is not None
        }
        if self.column >= len(roster.headings):
            filled = dict.fromkeys(roster.by_row, "") | filled
            filled |= {} if roster.header is None else {roster.header: self.heading}
        for row, cell in filled.items():
            rows[row] += [""] * (self.column + 1 - len(rows[row]))
            rows[row][self.column] = cell
        if roster.header is None:
            rows.insert(0, [*_headings(roster, self.column), self.heading])
        elif roster.system:
            # Neither system will import a file with a title above its headings.
            rows = rows[roster.header :]
        original = roster.path.read_bytes()
        text = io.StringIO()
        text.write("\ufeff" if original.startswith(b"\xef\xbb\xbf") or not roster.system else "")
        csv.writer(
            text,
            delimiter="," if roster.system == "Moodle" else roster.delimiter,
            lineterminator="\r\n" if b"\r\n" in original else "\n",
        ).writerows(rows)
        return text.getvalue()


def _headings(roster: Roster, width: int) -> list[str]:
    """For a list that had none."""
    row, student = next(iter(roster.by_row.items()))
    is_id = (roster.cell(row, column) in student.identifiers for column in range(width))
    return ["ID" if each else "Name" for each in is_id]


def _same(one: str, other: str) -> bool:
    return words(one) == words(other)


def _value(text: str) -> float:
    return float(text.replace(",", "."))


def check_output(folder: Path, files: list[Path], roster: Roster | None) -> None:
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file: give a folder to write in")
    if roster and any(file.exists() and file.samefile(roster.path) for file in files):
        raise ValueError(f"Marking would overwrite the roster, {roster.path}: write elsewhere")
