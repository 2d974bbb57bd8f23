"""A roster: Moodle's grading worksheet, Canvas's gradebook or a plain class list."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from ...files import FilePath
from ...names import spellings, squashed, tidy_name, whole
from ...wording import quoted
from .sheets import Row, Sheet, is_identifier, read_sheet, table_text

System = Literal["Moodle", "Canvas", ""]

# Headings, squashed.
FIRST_NAME = re.compile("(first|given|fore)names?|first|vorname|prenom")
LAST_NAME = re.compile("(last|family|sur|nach)name|last|nom")
FULL_NAME = re.compile("(student|pupil|learner|full|display)s?(name)?|names?")
IDENTIFIER = re.compile(
    "(student|pupil|user|sisuser|sislogin|login|candidate|matric(ulation)?|reg(istration)?|roll"
    "|exam|enroll?ment)?(id|number|no|idnumber)|username|login|(student)?email(address)?"
)
# In a line such as "1. Ann Lee <ann@example.org>" or "20417 Ann Lee".
COUNTER = re.compile(r"^\s*\d{1,3}[.)]\s")
INLINE_IDENTIFIER = re.compile(r"(?<!\S)[(<]?([\w.+-]+@[\w.-]+|[A-Za-z]?\d{4,})[)>]?(?!\S)")
PARTICIPANT = re.compile(r"([^\d,;\t]{3,})(\d+)")
NUMBER = re.compile(r"\d+([.,\s]\d{3})*([.,]\d+)?")
MODIFIED = re.compile(r"-|.*\d:\d\d.*")
ASSIGNMENT = re.compile(r"(.*?) *\((\d+)\)", re.DOTALL)
TEST_STUDENT = ("Student, Test", "Test Student")


@dataclass(frozen=True)
class Student:
    """`id` is the one in the system's file names. `identifiers` are any others, best first."""

    name: str
    id: str = ""
    identifiers: tuple[str, ...] = ()
    # Tells apart namesakes of whom nothing else is known.
    line: int = 0

    @property
    def number(self) -> str:
        return self.id or next(iter(self.identifiers), "")

    @cached_property
    def aliases(self) -> set[str]:
        """Every squashed text that means this student."""
        logins = [each.partition("@")[0] for each in self.identifiers]
        numbers = map(squashed, (self.id, *self.identifiers, *logins))
        return (spellings(self.name) | set(numbers)) - {""}


@dataclass
class Roster(Sheet):
    """The file's rows as they were, and the student of each row that has one."""

    path: Path = Path()
    system: System = ""
    by_row: dict[int, Student] = field(default_factory=dict)

    @cached_property
    def students(self) -> list[Student]:
        return list(dict.fromkeys(self.by_row.values()))

    def called(self, text: str) -> list[Student]:
        """The students whom a name or a number could mean. An exact spelling comes first."""
        found = self._by_alias.get(squashed(text), [])
        exact = [each for each in found if each.name.casefold() == tidy_name(text).casefold()]
        return exact or found

    @cached_property
    def _by_alias(self) -> dict[str, list[Student]]:
        index = defaultdict(list)
        for student in self.students:
            for alias in student.aliases:
                index[alias].append(student)
        return index

    def cell(self, row: int, column: int | None) -> str:
        cells = self.rows[row]
        return cells[column].strip() if column is not None and column < len(cells) else ""

    def columns(self, heading: re.Pattern[str] | str) -> list[int]:
        """The columns whose squashed heading matches."""
        return [n for n, text in enumerate(self.headings) if re.fullmatch(heading, squashed(text))]

    def column(self, heading: re.Pattern[str] | str) -> int | None:
        return next(iter(self.columns(heading)), None)

    def members(self, group: str) -> list[Student]:
        """In Moodle's worksheet, whose heading for the group may be in any language."""
        wanted, column = squashed(group), self.column("group")
        return [
            student
            for row, student in self.by_row.items()
            if wanted in map(squashed, [self.cell(row, column)] if column else self.rows[row][2:])
        ]


def read_roster(file: FilePath) -> Roster:
    path = Path(file).expanduser()
    sheet = read_sheet(table_text(path, path), _likeness_to_headings, path.name)
    roster = Roster(**vars(sheet), path=path)
    roster.system = _system_of(roster)
    if roster.header is None:
        _read_bare_list(roster)
    else:
        _read_headed(roster)
    if not roster.students:
        raise ValueError(f"{path.name} lists no students")
    return roster


def _likeness_to_headings(row: Row, below: Row) -> float:
    if _is_translated_worksheet(row, below):
        return math.inf
    # "No" is a surname too, so it cannot show which row is the header.
    return sum(names_a_student(cell) for cell in row if squashed(cell) != "no")


def names_a_student(heading: str) -> bool:
    kinds = FULL_NAME, FIRST_NAME, LAST_NAME, IDENTIFIER
    return any(kind.fullmatch(squashed(heading)) for kind in kinds)


def _system_of(roster: Roster) -> System:
    first = next((roster.rows[n] for n in roster.filled_rows()), [])
    is_graded = roster.columns("gradecanbechanged|lastmodifiedgrade")
    is_english = is_graded and roster.columns("identifier")
    if is_english or _is_translated_worksheet(roster.headings, first):
        return "Moodle"
    has_points = any(squashed(roster.cell(n, 0)) == "pointspossible" for n in roster.filled_rows())
    is_canvas = roster.columns("id") and (has_points or roster.columns("sisloginid|sisuserid"))
    return "Canvas" if is_canvas else ""


def _is_translated_worksheet(headings: Row, first: Row) -> bool:
    """Moodle's headings are in the site's language, so its worksheet is known by its first row."""
    is_header = headings and first and not re.search(r"\d", headings[0])
    return bool(is_header and PARTICIPANT.fullmatch(first[0].strip()) and maximum_columns(first))


def maximum_columns(row: Row) -> list[int]:
    """Where a row of Moodle's worksheet has a grade, its maximum, a word, and then two dates."""
    cells = [cell.strip() for cell in row]
    return [
        n
        for n in range(3, len(cells) - 3)
        if NUMBER.fullmatch(cells[n])
        and (not cells[n - 1] or NUMBER.fullmatch(cells[n - 1]))
        and cells[n + 1][:1].isalpha()
        and sum(map(bool, map(MODIFIED.fullmatch, cells[n + 2 :]))) >= 2
    ]


def _has_names(roster: Roster) -> bool:
    """Under blind marking the second column is the status, and no column has an address."""
    rows = [roster.rows[n] for n in roster.filled_rows()]
    is_varied = len({row[1] for row in rows}) == len(rows) and maximum_columns(rows[0])[0] > 3
    return is_varied or any("@" in cell for cell in rows[0][1:6])


def _read_headed(roster: Roster) -> None:
    names = roster.columns(FIRST_NAME)[:1] + roster.columns(LAST_NAME)[:1]
    if len(names) < 2:
        # A list may be headed "Name" and "Surname", or "Name" and "Vorname".
        names = [c for kind in (FIRST_NAME, FULL_NAME, LAST_NAME) for c in roster.columns(kind)[:1]]
    own_id = roster.column("id") if roster.system == "Canvas" else None
    others = [column for column in roster.columns(IDENTIFIER) if column != own_id]
    # A column headed "No." may only count the lines.
    others.sort(key=roster.columns("no").__contains__)
    is_translated = roster.system == "Moodle" and not roster.columns("identifier|grade")
    has_names = is_translated and _has_names(roster)
    for row in roster.filled_rows():
        cells = roster.rows[row]
        name = " ".join(roster.cell(row, column) for column in names)
        identifiers = [roster.cell(row, column) for column in others]
        number = roster.cell(row, own_id)
        if roster.system == "Moodle":
            participant = roster.cell(row, roster.column("identifier") or 0)
            number = re.sub(r"\D", "", participant)
            if is_translated:
                name = roster.cell(row, 1) if has_names else ""
                identifiers = [cell for cell in cells[1:6] if "@" in cell][:1]
            name = name or participant
        elif roster.system == "Canvas" and (not number or name in TEST_STUDENT):
            continue
        elif len(roster.headings) == 1:
            name, inline = _line(roster, row)
            identifiers += inline
        elif any(cell.strip() for cell in cells[len(roster.headings) :]):
            raise ValueError(
                f"Line {row + 1} of {roster.path.name} has more cells than there are headings: "
                'put quotes round a name with a comma in it, as in "Lee, Ann"'
            )
        _enrol(roster, row, name, identifiers, number)


def _read_bare_list(roster: Roster) -> None:
    rows = roster.filled_rows()
    for row in rows:
        cells = [cell for cell in roster.rows[row] if cell.strip()]
        identifiers = [cell.strip() for cell in cells if is_identifier(cell)]
        names = [cell.strip() for cell in cells if not is_identifier(cell)]
        is_odd_one = not identifiers and all(
            roster.rows[n][1:] and any(map(is_identifier, roster.rows[n])) for n in rows[1:]
        )
        if len(names) > 3 or (row == rows[0] and rows[1:] and is_odd_one):
            raise ValueError(
                f"Which column of {roster.path.name} holds the names? Its line {row + 1} is "
                f'{quoted(roster.delimiter.join(cells))}. Head that column "Name", or two columns '
                '"First name" and "Last name", and any column of numbers "ID"'
            )
        name, identifiers = (" ".join(names), identifiers) if identifiers else _line(roster, row)
        _enrol(roster, row, name, identifiers)


def _line(roster: Roster, row: int) -> tuple[str, list[str]]:
    """The name and any identifiers in a list with no columns, where a comma is part of a name."""
    roster.rows[row] = [roster.delimiter.join(filter(str.strip, roster.rows[row]))]
    line = COUNTER.sub("", roster.rows[row][0])
    return INLINE_IDENTIFIER.sub("", line), INLINE_IDENTIFIER.findall(line)


def _enrol(roster: Roster, row: int, name: str, identifiers: list[str], number: str = "") -> None:
    number, *others = (whole(tidy_name(n)) for n in (number, *identifiers))
    known = tuple(sorted(filter(None, others), key=lambda identifier: "@" in identifier))
    if shown := tidy_name(name) or next(iter(known), number):
        roster.by_row[row] = Student(shown, number, known, 0 if number or known else row + 1)
