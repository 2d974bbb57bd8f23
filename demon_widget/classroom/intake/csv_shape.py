"""The shape of a table as people save it: its delimiter, and which row holds its headings."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple

MAX_TITLE_ROWS = 10
SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")

Row = list[str]
Likeness = Callable[[Row, Row], float]
"""How like the headings a row is, given the next one too. It is 0 if it cannot be they."""


class Sheet(NamedTuple):
    rows: list[Row]
    delimiter: str
    header: int | None

    @property
    def headings(self) -> Row:
        return [] if self.header is None else self.rows[self.header]


def read_sheet(text: str, likeness: Likeness) -> Sheet:
    """The right delimiter finds the most headings, or at least sets students' numbers apart."""
    return max(
        (_split(text, delimiter, likeness) for delimiter in ",;\t"),
        key=lambda sheet: (
            len(sheet.headings),
            sum(any(map(is_identifier, row)) for row in sheet.rows if row[1:]),
        ),
    )


def is_identifier(cell: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]{0,4}\d+[A-Za-z]?|[^\s,;]+@[^\s,;]+", cell.strip()))


def _split(text: str, delimiter: str, likeness: Likeness) -> Sheet:
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    filled = [number for number, row in enumerate(rows) if "".join(row).strip()]
    following = [*(rows[number] for number in filled[1:]), []]
    top = zip(filled[: MAX_TITLE_ROWS + 1], following, strict=False)
    scores = {number: likeness(rows[number], below) for number, below in top}
    header = max(scores, key=scores.__getitem__) if any(scores.values()) else None
    return Sheet(rows, delimiter, header)
