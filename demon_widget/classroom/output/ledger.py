"""Writing the gradebook so that the teacher has the last word.

The ledger remembers which grades were ours. Any other, whether it was typed into gradebook.csv or
came in the roster, is the teacher's, and stays.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from itertools import zip_longest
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
        self.memory: dict[str, Any] = {"title": title, "heading": "", "students": {}}
        self.remarks = self._book.remarks if self._book else []
        with suppress(FileNotFoundError):
            self.memory = json.loads(read_text(self._file))
        if (used_for := self.memory["title"]) != title:
            raise ValueError(f"{folder} holds the marks of {used_for}: give another folder")
        if self.memory.get("has_roster") and not roster:
            raise ValueError(f"{folder} was marked with a roster: give it again, or another folder")
        self.memory["has_roster"] = bool(roster)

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
        overruled = {}
        for each, grade in ours.items():
            if (theirs := teachers.get(each.student)) and not _among(book, theirs, [grade]):
                beside = f", where ours is {grade}" if grade else ""
                overruled[each] = theirs, f"The gradebook keeps your {theirs}{beside}"
            elif grade and book.is_locked(each.student):
                overruled[each] = "", "Moodle has locked this grade, and will not import it"
        return overruled

    def _merge(self, book: Gradebook, marks: Mapping[Student, str]) -> dict[Student, str]:
        """Write each student's grade, and return those that are the teacher's."""
        rows, students = book.table()
        headings, known, teachers = rows[0], self.memory["students"], dict[Student, str]()
        keys, heading = _keys(rows), self.memory["heading"] or book.heading
        earlier = self._earlier_rows(heading)
        for key in [key for key in earlier if key not in keys]:
            # A fuller roster has more words for a student, but it still has these.
            same = [keys[n] for n, each in students.items() if {*key.split()} <= _words(each)]
            if len(same) == 1 and same[0] not in earlier:
                earlier[same[0]], known[same[0]] = earlier.pop(key), known.pop(key, {"ours": []})
        # Comments, and any columns that the teacher has added, stay.
        typed_in = list(next(iter(earlier.values()), ()))
        added = [h for h in typed_in if h not in (*headings, *self.memory.get("columns", typed_in))]
        self.memory.update(heading=book.heading, columns=headings)
        rows[0], column = headings + added, headings.index(book.heading)
        for place, student in students.items():
            record = known.setdefault(key := keys[place], {"ours": []})
            ours, given = marks.get(student, ""), rows[place][column].strip()
            # A grade that is new in the roster is the teacher's, unless it is ours, imported.
            is_new = given not in (*NO_GRADE, record.get("roster"))
            if is_new and not _among(book, given, record["ours"]):
                record["teachers"] = given
            # So is a cell that has changed since we wrote it. Emptying it gives ours back.
            cell = (typed := earlier.pop(key, {})).get(heading)
            if cell is not None and not _among(book, cell, [record.get("written", ours)]):
                record["teachers"] = cell if cell or "written" in record else record.get("teachers")
            teachers |= {student: record["teachers"]} if record.get("teachers") else {}
            cells = zip_longest(rows[0], rows[place], fillvalue="")
            rows[place] = [c or ("" if names_a_student(h) else typed.get(h, "")) for h, c in cells]
            grade = rows[place][column] = record.get("teachers") or ours or given
            record.update(ours=sorted({*record["ours"], ours}), roster=given, written=grade)
        for key, typed in earlier.items():  # These rows are no longer on the roster.
            record = known.setdefault(key, {"ours": []})
            if typed[heading] != record.get("written", ""):
                record.update(teachers=typed[heading], written=typed[heading])
            if grade := record.get("teachers", ""):
                self.remarks += [f"Your grade of {grade} for {key} has no row now: type it again."]
        self._file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self._gradebook, book.text(rows))
        write_atomically(self._file, json.dumps(self.memory))
        return teachers

    def _earlier_rows(self, heading: str) -> dict[str, dict[str, str]]:
        """Each student's cells in the gradebook that is there, by their headings."""
        if not self._gradebook.exists():
            return {}
        sheet = read_sheet(read_text(self._gradebook), lambda row, _: heading in row, GRADEBOOK)
        if sheet.header is None:
            raise ValueError(
                f'{self._gradebook} has no column "{heading}", so marks typed in it would be lost. '
                "Put that heading back, or give another folder"
            )
        rows = [row + [""] * len(sheet.headings) for row in sheet.rows[sheet.header :]]
        return {
            key: dict(zip(sheet.headings, map(str.strip, row), strict=False))
            for key, row in zip(_keys(rows)[1:], rows[1:], strict=True)
            if key[:1].isalnum() and "points possible" not in key
        }


def _keys(rows: list[Row]) -> list[str]:
    """Who each row is, in a form that outlasts a spreadsheet's sorting and reformatting."""
    columns = [n for n, heading in enumerate(rows[0]) if names_a_student(heading)] or [0]
    return told_apart(" ".join(word for n in columns for word in words(row[n])) for row in rows)


def _words(student: Student) -> set[str]:
    return set(words(" ".join((student.name, student.id, *student.identifiers))))


def _among(book: Gradebook, cell: str, grades: list[str]) -> bool:
    number = book.value(cell)
    return cell in grades or (number is not None and number in map(book.value, grades))
