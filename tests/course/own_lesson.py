"""The lesson that docs/authoring.md gives, and notebooks of it."""

import re
from pathlib import Path

import nbformat

from .lessons import marked_cell

FILES = ("lesson.md", "checks.py", "kept.py")
GUIDE = Path(__file__).parents[2] / "docs" / "authoring.md"
RIGHT = {
    "hand_size": "hand_size = 52 - 18",
    "in_columns": "def in_columns(p):\n    return len([card for c in p.columns for card in c])",
}
# It passes every case that students can see, and no more.
HARD_CODED = {"in_columns": "def in_columns(p):\n    return 4 if len(p.heel) == 13 else 5"}
PARTLY = {"hand_size": "hand_size = 35", "in_columns": "def in_columns(p):\n    return 4"}


def write_lesson(folder, *edits):
    """Each edit is a file's name, some text in it, and what to put in its place."""
    blocks = re.findall(r"(?ms)^~~~\w+\n(.*?)^~~~$", GUIDE.read_text("utf-8"))
    texts = dict(zip(FILES, blocks, strict=True))
    for name, old, new in edits:
        assert old in texts[name]
        texts[name] = texts[name].replace(old, new, 1)
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def filled_in(path, answers):
    book = nbformat.read(path, as_version=4)
    for name, code in answers.items():
        marked_cell(book.cells, f"{name}-answer").source = code
    return book
