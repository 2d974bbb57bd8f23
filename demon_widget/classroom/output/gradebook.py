"""The gradebook: the roster with one column filled in, as its own system imports it."""

import csv
import io
import re

from ...analysis.tables import BYTE_ORDER_MARK, inert
from ...names import squashed, words
from ...wording import listed, quoted
from ..intake.roster import ASSIGNMENT, NUMBER, Roster, Student, maximum_columns, names_a_student
from ..intake.sheets import Row, is_identifier

# Moodle's heading "Status", and its "No" under "Grade can be changed", in the languages we know.
STATUS = re.compile("statu[st]|esta(do|tus|t)|stato|stav|tila|allapot|статус|ステータス|状态")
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

    def _own_column(self) -> int:
        same = [n for n, text in enumerate(self.roster.headings) if _same(text, self.heading)]
        if same[1:] or names_a_student(self.heading):
            fault = "heads several columns" if same[1:] else "would say who a student is"
            raise ValueError(f"{quoted(self.heading)} {fault}: give --column another heading")
        return same[0] if same else max(map(len, self.roster.rows))

    def _moodle_column(self, asked: str | None) -> int:
        roster = self.roster
        by_shape = set.intersection(*({*maximum_columns(roster.rows[n])} for n in roster.by_row))
        found = roster.columns("maximumgrade") or sorted(by_shape)
        found = [n for n in found if NUMBER.fullmatch(roster.cell(min(roster.by_row), n))]
        named = [n for n in found if _same(roster.headings[n - 1], asked or "")]
        if found[1:] and not (found := named):
            raise ValueError(f"Which column of {roster.path.name} is the grade? Give --column")
        if not found:
            raise ValueError(
                f"{roster.path.name} has no maximum grade: in the assignment's settings, "
                'set the type of grade to "Point", and download the worksheet again'
            )
        self._maximum = roster.cell(min(roster.by_row), found[0])
        column = roster.column("grade") or found[0] - 1
        if not roster.columns(STATUS):
            self.remarks += ['No column is headed "Status", so no work counts as late.']
        if asked and not _same(roster.headings[column], asked):
            self.remarks += [f"Moodle's worksheet has one grade, so {quoted(asked)} was not used."]
        return column

    def _canvas_column(self, asked: str | None) -> int:
        roster = self.roster
        assignments = self._assignments()
        chosen = [n for n, a in assignments.items() if not asked or any(_same(asked, t) for t in a)]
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
        above = (n for n in range(min(roster.by_row)) if not roster.cell(n, roster.column("id")))
        cells = (roster.cell(row, chosen[0]) for row in above)
        self._maximum = next(filter(NUMBER.fullmatch, cells), "")
        if not self._maximum:
            self.remarks += [f"The gradebook has no Points Possible: marks are of {self.points}."]
        return chosen[0]

    def _assignments(self) -> dict[int, tuple[str, ...]]:
        """Canvas's, each with its heading, its name and its number."""
        matches = enumerate(ASSIGNMENT.fullmatch(text.strip()) for text in self.roster.headings)
        return {column: match.group(0, 1, 2) for column, match in matches if match}

    def grade(self, mark: float) -> str:
        text = f"{mark * self.out_of / self.points:.2f}".rstrip("0").rstrip(".")
        usual = "," if self.roster.delimiter == ";" else "."
        return text.replace(".", self._decimal_mark(self._maximum) or usual)

    def value(self, text: str) -> float | None:
        if not NUMBER.fullmatch(text := text.strip()):
            return None
        mark = self._decimal_mark(text)
        whole, _, part = text.rpartition(mark) if mark else (text, "", "")
        return float(re.sub(r"\D", "", whole) + "." + part)

    def _decimal_mark(self, number: str) -> str:
        """Canvas groups its thousands, as in 1,000.00. Moodle may have three decimals."""
        found = re.search(r"([.,])(\d+)$", number)
        is_grouping = found and len(found[2]) == 3 and self.roster.system == "Canvas"
        return found[1] if found and not is_grouping else ""

    def is_locked(self, student: Student) -> bool:
        cell = self.roster.cell(self.row_of[student], self.column + 2)
        return self.roster.system == "Moodle" and bool(NO.fullmatch(squashed(cell)))

    def lateness(self, student: Student) -> str:
        """From Moodle's "Submitted for grading - 2 hours 5 mins late". A date there has a colon."""
        status = self.roster.cell(self.row_of[student], self.roster.column(STATUS))
        late = (p.strip() for p in status.split(" - ")[1:] if re.fullmatch(r"[^:]*\d+ [^:]+", p))
        return next(late, "") if self.roster.system == "Moodle" else ""

    def table(self) -> tuple[list[Row], dict[int, Student]]:
        """The rows to write, with the headings first, and the student of each that has one."""
        roster, column = self.roster, self.column
        width = max(column + 1, *map(len, roster.rows))
        rows = [row + [""] * (width - len(row)) for row in roster.rows]
        # Neither system will import a file with a title above its headings.
        first = -1 if roster.header is None else roster.header
        made_up = ["ID" if is_identifier(cell) else "Name" for cell in rows[min(roster.by_row)]]
        rows = [made_up, *rows] if first < 0 else rows[first:]
        rows[0][column] = self.heading
        if roster.system == "Canvas":
            # Its import would put every other assignment back as it was at the export.
            first_assignment = min(self._assignments())
            rows = [[*row[:first_assignment], row[column]] for row in rows]
        return rows, {row - first: student for row, student in roster.by_row.items()}

    def text(self, rows: list[Row]) -> str:
        delimiter = "," if self.roster.system == "Moodle" else self.roster.delimiter
        # Moodle needs its lone dashes, which no spreadsheet takes for a formula.
        safe = ([c if re.fullmatch(r"-[\d.,]*", c) else inert(c) for c in row] for row in rows)
        csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(safe)
        return BYTE_ORDER_MARK + text.getvalue()


def _same(one: str, other: str) -> bool:
    return words(one) == words(other)
