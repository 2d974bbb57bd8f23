"""An invented class: its notebooks, and the files that Moodle and Canvas would make of them."""

import copy
import csv
import io
import json
import time
import zipfile
from typing import NamedTuple

import psutil
from openpyxl import Workbook

from demon_widget.classroom.lessons.editions import notebook_text

from ..course.lessons import LESSONS

FLAG = "import os, time\nprint(os.getpid(), file=open('flag', 'w'), flush=True)"
# Lesson 2, solved otherwise than in the solution notebook.
ANSWERS = {
    "opposite_colours": "def opposite_colours(NAME, two):\n    return NAME.red is not two.red",
    "next_rank": "def next_rank(rank):\n    return rank % 13 + 1",
    "fits": "def fits(a, b):\n    return opposite_colours(a, b) and next_rank(a.rank) == b.rank",
    "count_red": "def count_red(pile):\n    return len([NAME for NAME in pile if NAME.red])",
    "columns_for": (
        "def columns_for(card, position):\n"
        "    return [n + 1 for n, c in enumerate(position.columns) if c and fits(card, c[-1])]"
    ),
    "goes_up": (
        "def goes_up(card, position):\n"
        "    pile = position.foundations[card.suit]\n"
        "    return card.rank == (next_rank(pile[-1].rank) if pile else position.base)"
    ),
}


class Book:
    """A student's copy of a lesson, to be edited."""

    def __init__(self, lesson="02-cards", edition="student"):
        self.json = json.loads(notebook_text(LESSONS[lesson], edition))
        self.cells = self.json["cells"]

    def index(self, grade_id):
        ids = [cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in self.cells]
        return ids.index(grade_id)

    def answer(self, **answers):
        for name, code in answers.items():
            self.cells[self.index(f"{name}-answer")]["source"] = code
        return self

    def delete(self, *grade_ids):
        for grade_id in grade_ids:
            del self.cells[self.index(grade_id)]
        return self

    def paste(self, grade_id, code=None):
        """Copy a cell to just below itself, and perhaps write something else in it."""
        place = self.index(grade_id)
        cell = copy.deepcopy(self.cells[place])
        self.cells.insert(place + 1, cell | {"source": code or cell["source"]})
        return self

    def insert(self, code, place=3):
        self.cells.insert(place, {"cell_type": "code", "metadata": {}, "source": code})
        return self

    def output(self, grade_id, output):
        self.cells[self.index(grade_id)]["outputs"].append(output)
        return self

    def strip(self):
        self.json["metadata"] = {}
        for cell in self.cells:
            cell["metadata"] = {}
        return self

    def __bytes__(self):
        return json.dumps(self.json, ensure_ascii=False).encode()


def solved(variable, **others):
    """`variable` makes one student's answers differ from another's."""
    answers = {name: code.replace("NAME", variable) for name, code in ANSWERS.items()}
    return Book().answer(**answers | others)


class Pupil(NamedTuple):
    first: str
    last: str
    id: int
    files: dict
    late: bool = False

    @property
    def name(self):
        return f"{self.first} {self.last}"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, bytes(contents))
    return data.getvalue()


def write(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(bytes(contents))
    return folder


def moodle_files(pupils, joint="/"):
    return {
        f"{pupil.name}_{pupil.id}_assignsubmission_file{joint}{name}": contents
        for pupil in pupils
        for name, contents in pupil.files.items()
    }


def canvas_files(pupils):
    return {
        f"{(p.last + p.first).lower()}{'_LATE' * p.late}_{p.id}_{p.id}{n}_{name}": contents
        for p in pupils
        for n, (name, contents) in enumerate(p.files.items())
    }


def moodle_worksheet(pupils, maximum="8.00"):
    headings = (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments"
    )
    rows = [headings.split(",")]
    for p in pupils:
        status = "Submitted for grading" + " - 2 hours 5 mins late" * p.late
        who = [f"Participant {p.id}", p.name, f"u{p.id}@example.org"]
        rows.append(
            [*who, status if p.files else "No submission", "", maximum, "Yes", "-", "-", ""]
        )
    return as_csv(rows, bom=True)


def canvas_gradebook(pupils, maximum="8.00"):
    headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    rows = [
        [*headings, "Essay (50100)", "Lesson 2 (50101)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "", "20.00", maximum, "(read only)"],
        *(
            [f"{p.last}, {p.first}", p.id, f"00{p.id}7", f"u{p.id}", "A", 12, "", 60]
            for p in pupils
        ),
        ["Student, Test", 999, "", "0f3c", "A", "", "", ""],
    ]
    return as_csv(rows)


def as_csv(rows, bom=False):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8")


def workbook(*sheets):
    book, data = Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def feedback_in(output):
    with zipfile.ZipFile(output / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def started(folder):
    """The marked process that has run `FLAG`, when temporary files go in this folder."""
    deadline = time.monotonic() + 60
    while not (flags := [flag for flag in folder.glob("*/own/work/flag") if flag.read_text()]):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return psutil.Process(int(flags[0].read_text())), flags[0].parent


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def records_of(path):
    headings, *rows = rows_of(path)
    return [dict(zip(headings, row, strict=True)) for row in rows]
