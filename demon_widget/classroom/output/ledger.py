"""Writing the gradebook so that the teacher has the last word.

The ledger remembers which grades were ours. Any other, whether it was typed into gradebook.csv or
came in the roster, is the teacher's, and stays.
"""

import csv
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...files import read_text, write_atomically
from ...names import words
from ...wording import told_apart
from ..intake.roster import Student
from ..intake.sheets import Row, read_sheet
from .gradebook import Gradebook, names_a_student

GRADEBOOK, PROGRESS = "gradebook.csv", ".progress"
# Canvas writes N/A where a grade is hidden, or the work was not set.
NO_GRADE = ("", "-", "N/A")


class Ledger:
    """For each student it holds `ours`, every grade that we gave; the grade last `written`; the
    last one seen in the `roster`; and the `teachers`, if there is one.
    """

    def __init__(self, folder: Path, title: str) -> None:
        self._gradebook, self._file = folder / GRADEBOOK, folder / PROGRESS / "ledger.json"
        self.kept: dict[str, Any] = {"title": title, "heading": "", "students": {}}
        with suppress(FileNotFoundError):
            self.kept = json.loads(read_text(self._file))
        if self.kept["title"] != title:
            raise ValueError(
                f"{folder} holds the marks of {self.kept['title']}: give another folder"
            )

    def write(self, book: Gradebook, marks: Mapping[Student, float | None]) -> dict[Student, str]:
        """Returns the grades that are the teacher's. Those with no row go into `book.remarks`."""
        rows, places = book.table({})
        column, keys = rows[0].index(book.heading), _keys(rows)
        typed, known = self._typed(book.heading), self.kept["students"]
        teachers, grades = {}, {}
        for student, place in places.items():
            record = known.setdefault(keys[place], {"ours": []})
            mark, given = marks.get(student), rows[place][column].strip()
            ours = "" if mark is None else book.grade(mark)
            is_new = given not in (*NO_GRADE, record.get("roster"))
            if is_new and not _among(book, given, record["ours"]):
                record["teachers"] = given
            cell = typed.pop(keys[place], None)
            if cell is not None and not _among(book, cell, [record.get("written", ours)]):
                record["teachers"] = cell if cell or "written" in record else record.get("teachers")
            if record.get("teachers"):
                teachers[student] = record["teachers"]
            grades[student] = record.get("teachers") or ours or given
            record.update(
                ours=sorted({*record["ours"], ours}), roster=given, written=grades[student]
            )
        for key, cell in typed.items():
            record = known.setdefault(key, {"ours": []})
            if cell != record.get("written", ""):
                record.update(teachers=cell, written=cell)
        book.remarks += [
            f"Your grade of {record['teachers']} for {key} has no row now: type it again."
            for key, record in known.items()
            if record.get("teachers") and key not in keys
        ]
        self.kept["heading"] = book.heading
        self._file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._gradebook, book.text(book.table(grades)[0]))
        write_atomically(self._file, json.dumps(self.kept))
        return teachers

    def _typed(self, heading: str) -> dict[str, str]:
        """Each student's cell in the gradebook that is there."""
        if not self._gradebook.exists():
            return {}
        heading = self.kept["heading"] or heading
        with suppress(csv.Error):
            sheet = read_sheet(read_text(self._gradebook), lambda row, _: heading in row)
            if sheet.header is not None:
                rows = [row + [""] * len(sheet.headings) for row in sheet.rows[sheet.header :]]
                cells = zip(
                    _keys(rows),
                    (row[sheet.headings.index(heading)].strip() for row in rows),
                    strict=True,
                )
                return {
                    key: cell
                    for key, cell in list(cells)[1:]
                    if key[:1].isalnum() and "points possible" not in key
                }
        raise ValueError(
            f'{self._gradebook} has no column "{heading}", so marks typed in it would be lost. '
            "Put that heading back, or give another folder"
        )


def _keys(rows: list[Row]) -> list[str]:
    """Who each row is, in a form that outlasts a spreadsheet's sorting and reformatting."""
    columns = [n for n, heading in enumerate(rows[0]) if names_a_student(heading)] or [0]
    who = (" ".join(word for n in columns for word in words(row[n])) for row in rows)
    return told_apart(who)


def _among(book: Gradebook, cell: str, grades: list[str]) -> bool:
    number = book.value(cell)
    return cell in grades or (number is not None and number in map(book.value, grades))
