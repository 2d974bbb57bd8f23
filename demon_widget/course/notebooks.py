"""Three notebooks from each lesson's one source: the student's, the solution and nbgrader's.

A source is Markdown in which each ```python block is a code cell. The lines between
`### BEGIN SOLUTION` and `### END SOLUTION` are the solution's alone. The student sees instead the
placeholder: a line that ends `= ...` or `return ...`, with or without a comment.
"""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

from ..model.files import FilePath, write_atomically
from .exercises import EXERCISES

Edition = Literal["student", "solution", "nbgrader"]

CODE_BLOCK = re.compile(r"^```python\n(.*?)\n```$", re.MULTILINE | re.DOTALL)
HEADING = re.compile(r"^(?=#{2,3} )", re.MULTILINE)
SOLUTION = re.compile(
    r"^ *### BEGIN SOLUTION\n(.*?)^ *### END SOLUTION\n", re.MULTILINE | re.DOTALL
)
PLACEHOLDER = re.compile(r"^.*(?:=|return) \.\.\.(?:  #.*)?\n", re.MULTILINE)
CHECK = re.compile(r'\Acourse\.check\("(\w+)"')
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def lesson_sources() -> dict[str, str]:
    """Each lesson's source, in order, under a name such as "01-play"."""
    found = (files(__package__) / "lessons").iterdir()
    sources = {f.name[:-3]: f.read_text(encoding="utf-8") for f in found if f.name.endswith(".md")}
    return dict(sorted(sources.items()))


def notebook_text(source: str, edition: Edition) -> str:
    cells = _cells(source, edition)
    notebook = {"cells": cells, "metadata": METADATA, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def write_solutions(folder: FilePath) -> list[Path]:
    """Write the solution notebooks, leaving any that exist. Returns the files written."""
    sources = lesson_sources().items()
    return write_new(
        folder, {f"{n}-solution.ipynb": notebook_text(s, "solution") for n, s in sources}
    )


def write_new(folder: FilePath, texts: Mapping[str, str]) -> list[Path]:
    top = Path(folder).expanduser()
    if top.exists() and not top.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    written = []
    for name, text in texts.items():
        path = top / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, text)
            written.append(path)
    return written


def _cells(source: str, edition: Edition) -> list[dict[str, Any]]:
    parts = CODE_BLOCK.split(source)
    cells: list[dict[str, Any]] = []
    for place, part in enumerate(parts):
        if place % 2:
            # The student's has nbgrader's marks too, so that it can be handed in as it comes.
            marking = _marking(part, parts[place + 2 :: 2]) if edition != "solution" else {}
            cell = _cell("code", _code(part, edition), marking)
            cells.append(cell | {"execution_count": None, "outputs": []})
        else:
            cells += [_cell("markdown", text, {}) for text in HEADING.split(part) if text.strip()]
    return [cell | {"id": f"cell-{number}"} for number, cell in enumerate(cells, start=1)]


def _cell(kind: str, text: str, metadata: dict[str, Any]) -> dict[str, Any]:
    return {"cell_type": kind, "metadata": metadata, "source": text.strip().splitlines(True)}


def _code(code: str, edition: Edition) -> str:
    if edition == "student":
        return SOLUTION.sub("", code + "\n")
    if edition == "solution":
        return PLACEHOLDER.sub("", SOLUTION.sub(r"\1", code + "\n"))
    return code


def _marking(code: str, later_code: list[str]) -> dict[str, Any]:
    """nbgrader's metadata for a check, or for the answer that the next check marks."""
    if checked := CHECK.match(code):
        name = checked[1]
        role = {"grade": True, "solution": False, "points": EXERCISES[name].points}
    elif SOLUTION.search(code + "\n"):
        name = next(found[1] for later in later_code if (found := CHECK.match(later))) + "-answer"
        role = {"grade": False, "solution": True}
    else:
        return {}
    fixed = {"grade_id": name, "locked": role["grade"], "task": False, "schema_version": 3}
    return {"nbgrader": role | fixed}
