"""The result codes in a chat's log or a form's table, each with its place and who sent it."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...files import MAX_FILE_BYTES
from ...model.formats.result_code import NO_START, find_codes
from ...names import squashed, tidy_name
from .archives import File
from .roster import FIRST_NAME, FULL_NAME, LAST_NAME
from .sheets import OTHER_SPREADSHEETS, WORKBOOK, Row, read_sheet, table_text

TABLES = (".csv", ".tsv", WORKBOOK)
# Moodle and Canvas give text that was typed into an assignment as a page.
PAGES = (".html", ".htm")
TEXTS = ("", ".txt", ".text", ".md", ".log", ".eml", *TABLES, *PAGES)
MAX_SENDER = 60

# Squashed headings of the columns that say who filled in a row, the best first.
NAME_COLUMNS = (
    (re.compile(f"(your)?({FIRST_NAME.pattern})"), re.compile(f"(your)?({LAST_NAME.pattern})")),
    (re.compile(rf"({FULL_NAME.pattern})\d?|.*your(full|first)?name.*"),),
    (re.compile(r"(?!user|file|login).*(name|nombre|prenom)\d?"),),
    (re.compile(".*email(address)?|username"),),
)
FORM_HEADING = re.compile(r"\W*(timestamp|id|(\w+ )?(name|code)|e-?mail.*)\W*", re.IGNORECASE)
TIME_OR_CODE = re.compile(r"\d:\d\d|\w{24,}")
CODE_START = re.compile(r"dem[o0]n\d|\w{24,}", re.IGNORECASE)


class SentCode(NamedTuple):
    """A code's checked `body`, or its `fault`. `spot` is such as "row 7" or "line 12".

    `name` is from a form's own columns. `context` is what a chat has in front of the code.
    """

    spot: str
    body: bytes
    fault: str
    name: str = ""
    context: str = ""


def codes_in_file(file: File) -> list[SentCode]:
    suffix = file.name.suffix.lower()
    if suffix not in (*TEXTS, *OTHER_SPREADSHEETS):
        return []
    # A code is ASCII and carries its player's name, so it outlives any encoding of the file.
    text = table_text(file.path, file.name, "latin-1")
    if suffix in PAGES:
        text = html.unescape(re.sub("<[^<>]*>", " ", text))
    return codes_in_text(text, is_table=suffix in TABLES)


def codes_in_text(text: str, *, is_table: bool = False) -> list[SentCode]:
    """Text is read as a table if it looks like one, and if that loses none of its codes."""
    if len(text) > MAX_FILE_BYTES:
        raise ValueError(f"This text is over the limit of {MAX_FILE_BYTES:,} characters")
    text = re.sub(r"\r\n?", "\n", text)
    in_lines = list(_in_lines(text))
    with suppress(ValueError):
        sheet = read_sheet(text, lambda row, _: _likeness_to_headings(row, is_table))
        if in_lines and sheet.header is not None:
            in_rows = list(_in_rows(sheet.rows, sheet.header))
            return max(in_rows, in_lines, key=lambda codes: sum(not c.fault for c in codes))
    return in_lines


def _in_lines(text: str) -> Iterator[SentCode]:
    lines, last = ["", *text.split("\n")], -1
    for found in find_codes(text):
        # Some chats put the sender on the line above, unless another code is there.
        above = lines[found.line - 1] if found.line > last + 1 else ""
        before = CODE_START.split(lines[found.line][:200], 1)[0].strip()
        context = before or ("" if CODE_START.search(above) else above[:200])
        last = found.line
        yield SentCode(f"line {found.line}", found.body, found.fault, context=_short(context))


def _likeness_to_headings(row: Row, is_table: bool) -> int:
    # Many a chat has a comma on each line, between the date and the time.
    is_form = is_table or (len(row) > 1 and any(map(FORM_HEADING.fullmatch, row)))
    return sum(map(bool, row)) if is_form and not any(map(TIME_OR_CODE.search, row)) else 0


def _in_rows(rows: list[Row], header: int) -> Iterator[SentCode]:
    headings = list(map(squashed, rows[header]))
    for number, row in enumerate(rows, start=1):
        text, spot = " ".join(row), f"row {number}"
        if number == header + 1 or not text.strip():
            continue
        found = list(find_codes(text))
        # Another column may hold a long identifier, which looks like a part of a code.
        found = [each for each in found if each.fault != NO_START] or found[:1]
        name = _name_in(row, headings)
        yield from (SentCode(spot, each.body, each.fault, name) for each in found)
        if not found and number > header:
            yield SentCode(spot, b"", "There is no result code in this row", name)


def _name_in(row: Row, headings: list[str]) -> str:
    # Microsoft Forms writes "anonymous" for the address of whoever did not sign in.
    cells = [
        (heading, cell)
        for heading, cell in zip(headings, row, strict=False)
        if cell.strip() not in ("", "anonymous") and not CODE_START.match(cell)
    ]
    for kinds in NAME_COLUMNS:
        parts = [next((cell for head, cell in cells if kind.fullmatch(head)), "") for kind in kinds]
        if any(parts):
            return _short(" ".join(parts))
    return ""


def _short(text: str) -> str:
    return tidy_name(text[: 2 * MAX_SENDER]).strip(":>\"' ")[:MAX_SENDER]
