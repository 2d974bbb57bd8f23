"""Writing the gradebook so that the teacher has the last word.

The ledger remembers which grades were ours. Any other, whether it was typed into gradebook.csv or
came in the roster, is the teacher's, and stays.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...files import read_text, write_atomically
from ...names import words
from ...wording import counted, told_apart
from ..intake.hand_ins import HandIn
from ..intake.roster import Roster, Student, names_a_student
from ..intake.sheets import Row, read_sheet
from .gradebook import Gradebook

GRADEBOOK, PROGRESS = "gradebook.csv", ".progress"
# Canvas writes N/A where a grade is hidden, or the work was not set.
NO_GRADE = ("", "-", "N/A")


class Ledger:
    """Made before marking, so that whatever would stop the `files` being written shows at once.

    For each student it holds `ours`, every grade that we gave; the grade last `written`; the last
    one seen in the `roster`; and the `teachers`, if there is one.
    """

    def __init__(
        self, files: list[Path], title: str, points: int, roster: Roster | None, column: str | None
    ) -> None:
        self._book = Gradebook(roster, title, points, column) if roster else None
        self._points, self._heading, folder = points, column or title, files[0].parent
        if folder.exists() and not folder.is_dir():
            raise NotADirectoryError(f"{folder} is a file: give a folder to write in")
        if roster and any(file.exists() and file.samefile(roster.path) for file in files):
            raise ValueError(f"Marking would overwrite the roster, {roster.path}: write elsewhere")
        self._gradebook, self._file = folder / GRADEBOOK, folder / PROGRESS / "ledger.json"
        self.kept: dict[str, Any] = {"title": title, "heading": "", "students": {}}
        self.remarks = self._book.remarks if self._book else []
        with suppress(FileNotFoundError):
            self.kept = json.loads(read_text(self._file))
        if (used_for := self.kept["title"]) != title:
            raise ValueError(f"{folder} holds the marks of {used_for}: give another folder")

    def lateness(self, hand_in: HandIn) -> str:
        book = self._book if hand_in.files and not hand_in.doubt else None
        return (book.lateness(hand_in.student) if book else "") or ("late" if hand_in.late else "")

    def write(self, marks: Mapping[HandIn, float | None]) -> dict[HandIn, tuple[str, str]]:
        """Where our mark will not stand, it gives the teacher's grade and a sentence on why."""
        rows = [["student", "id"], *([each.name, each.student.number] for each in marks)]
        listing = Roster(rows, ",", 0, by_row={n: each.student for n, each in enumerate(marks, 1)})
        book = self._book or Gradebook(listing, self._heading, self._points, None)
        ours = {h: "" if m is None else book.grade(m) for h, m in marks.items() if not h.doubt}
        teachers = self._merge(book, {each.student: grade for each, grade in ours.items()})
        if count := len(marks) - len(ours):
            left = counted(count, "hand-in")
            self.remarks.append(f"gradebook.csv leaves out {left} not matched to the roster.")
            if not any(each.files for each in ours):
                self.remarks += [f"Is {book.roster.path.name} the roster of this very assignment?"]
        kept = {}
        for each, grade in ours.items():
            if (theirs := teachers.get(each.student)) and not _among(book, theirs, [grade]):
                beside = f", where ours is {grade}" if grade else ""
                kept[each] = theirs, f"The gradebook keeps your {theirs}{beside}"
            elif grade and book.is_locked(each.student):
                kept[each] = "", "Moodle has locked this grade, and will not import it"
        return kept

    def _merge(self, book: Gradebook, marks: Mapping[Student, str]) -> dict[Student, str | None]:
        """Write each student's grade, and return those that are the teacher's."""
        rows, places = book.table({})
        column, keys = rows[0].index(book.heading), _keys(rows)
        typed, known = self._typed(book.heading), self.kept["students"]
        teachers, grades = {}, {}
        for student, place in places.items():
            record = known.setdefault(keys[place], {"ours": []})
            ours, given = marks.get(student, ""), rows[place][column].strip()
            is_new = given not in (*NO_GRADE, record.get("roster"))
            if is_new and not _among(book, given, record["ours"]):
                record["teachers"] = given
            cell = typed.pop(keys[place], None)
            if cell is not None and not _among(book, cell, [record.get("written", ours)]):
                record["teachers"] = cell if cell or "written" in record else record.get("teachers")
            teachers[student] = record.get("teachers")
            grade = grades[student] = teachers[student] or ours or given
            record.update(ours=sorted({*record["ours"], ours}), roster=given, written=grade)
        for key, cell in typed.items():
            if cell != known.setdefault(key, {"ours": []}).get("written", ""):
                known[key].update(teachers=cell, written=cell)
        for key, record in known.items():
            if (grade := record.get("teachers")) and key not in keys:
                self.remarks += [f"Your grade of {grade} for {key} has no row now: type it again."]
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
        sheet = read_sheet(read_text(self._gradebook), lambda row, _: heading in row, GRADEBOOK)
        if sheet.header is None:
            raise ValueError(
                f'{self._gradebook} has no column "{heading}", so marks typed in it would be lost. '
                "Put that heading back, or give another folder"
            )
        rows = [row + [""] * len(sheet.headings) for row in sheet.rows[sheet.header :]]
        column = sheet.headings.index(heading)
        cells = [(key, row[column].strip()) for key, row in zip(_keys(rows), rows, strict=True)]
        return {k: cell for k, cell in cells[1:] if k[:1].isalnum() and "points possible" not in k}


def _keys(rows: list[Row]) -> list[str]:
    """Who each row is, in a form that outlasts a spreadsheet's sorting and reformatting."""
    columns = [n for n, heading in enumerate(rows[0]) if names_a_student(heading)] or [0]
    return told_apart(" ".join(word for n in columns for word in words(row[n])) for row in rows)


def _among(book: Gradebook, cell: str, grades: list[str]) -> bool:
    number = book.value(cell)
    return cell in grades or (number is not None and number in map(book.value, grades))
