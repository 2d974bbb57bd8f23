"""A table as people save it: its text, its delimiter, and which row holds its headings."""

import csv
import io
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePath

from ...files import decode, read_bytes

MAX_TITLE_ROWS = 10
WORKBOOK = ".xlsx"
OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers")
MAX_UNPACKED_BYTES = 50_000_000
SAVE_AS = 'save it as .xlsx or as "CSV UTF-8", and give that'

Row = list[str]
Likeness = Callable[[Row, Row], float]
"""How like the headings a row is, given the next one too. It is 0 if it cannot be they."""


@dataclass
class Sheet:
    rows: list[Row]
    delimiter: str
    header: int | None

    @property
    def headings(self) -> Row:
        return [] if self.header is None else self.rows[self.header]

    def filled_rows(self) -> list[int]:
        """Those below the headings."""
        first = 0 if self.header is None else self.header + 1
        return [n for n in range(first, len(self.rows)) if "".join(self.rows[n]).strip()]


def table_text(path: Path, name: PurePath, *also: str) -> str:
    """A CSV file's text, or a workbook's one sheet as CSV. `also` is as for `decode`."""
    if name.suffix.lower() in OTHER_SPREADSHEETS:
        raise ValueError(f"{name.name} is a kind of spreadsheet that cannot be read: {SAVE_AS}")
    data = read_bytes(path)
    if name.suffix.lower() != WORKBOOK:
        return decode(data, name.name, *also)
    try:
        from pandas import read_excel

        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("It is too large")
        book = read_excel(io.BytesIO(data), None, header=None, dtype=str, na_filter=False)
    except Exception as error:  # Each part of a workbook has errors of its own.
        raise ValueError(f"{name.name} cannot be read ({error}): {SAVE_AS}") from None
    sheets = [each.to_csv(header=False, index=False) for each in book.values() if not each.empty]
    if sheets[1:]:
        raise ValueError(f'{name.name} has several sheets: save the right one as "CSV UTF-8"')
    return "".join(sheets)


def read_sheet(text: str, likeness: Likeness, name: str = "") -> Sheet:
    """The right delimiter finds the most headings, or at least sets students' numbers apart."""

    def merit(sheet: Sheet) -> tuple[int, int]:
        return len(sheet.headings), sum(any(map(is_identifier, r)) for r in sheet.rows if r[1:])

    try:
        return max((_split(text, delimiter, likeness) for delimiter in ",;\t"), key=merit)
    except csv.Error as error:
        raise ValueError(f"{name} cannot be read as CSV: {error}") from None


def is_identifier(cell: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z]{0,4}\d+([A-Za-z]|\.0+)?|[^\s,;]+@[^\s,;]+", cell.strip()))


def _split(text: str, delimiter: str, likeness: Likeness) -> Sheet:
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    filled = [number for number, row in enumerate(rows) if "".join(row).strip()]
    following = [*(rows[number] for number in filled[1:]), []]
    top = zip(filled[: MAX_TITLE_ROWS + 1], following, strict=False)
    scores = {number: likeness(rows[number], below) for number, below in top}
    header = max(scores, key=scores.__getitem__) if any(scores.values()) else None
    return Sheet(rows, delimiter, header)
