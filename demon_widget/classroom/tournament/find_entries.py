"""A tournament's entries, found among a class's hand-ins."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...course.builtin import COURSE
from ...files import decode, read_bytes
from ...names import tidy_name
from ..intake.archives import File
from ..intake.contents import Notebook, read_work
from ..intake.hand_ins import HandIn, HandIns, label
from ..runner.cells import Cell
from ..runner.parent import Files

ENTRY, LESSON = "my_strategy", COURSE.lesson(4)
EXERCISE = LESSON.exercises[ENTRY]
# Also as My_Strategy or myStrategy.
ENTRY_NAME = re.compile("my_?strategy", re.IGNORECASE)
DEFINES_ENTRY = re.compile(r"^[ \t]*(def +my_?strategy\b|my_?strategy *[:=])", re.I | re.MULTILINE)
# Notepad and TextEdit add the second ending.
SCRIPTS = (".py", ".py.txt")
SCRIPT = PurePosixPath(".entry.py")


@dataclass(eq=False)
class Entry:
    """A notebook's `cells`, or else a `SCRIPT` among the `files` that it may read."""

    entrant: str
    hand_in: HandIn
    cells: list[str]
    files: Files


def find_entries(found: HandIns) -> tuple[list[Entry], dict[str, str]]:
    """The entries, and why each file that may have been meant as one is not."""
    entries, skipped = [], dict(found.strays)
    loose = [file for each in found.received if each.loose for file in each.files.values()]
    data = [f for f in loose if not (f.fault or f.name.suffix == ".ipynb" or _mentions_entry(f))]
    for hand_in in found.received:
        work = read_work(hand_in)
        chosen = _chosen(hand_in, [each for each in work.notebooks if not each.is_script])
        shared = {PurePosixPath(file.name.name): file.path for file in data if hand_in.loose}
        for number, (name, cells) in enumerate(sorted(chosen.items()), start=1):
            which = f" ({number}: {tidy_name(name.name)})" if len(chosen) > 1 else ""
            files = hand_in.beside(name) | shared | {SCRIPT: hand_in.files[name].path}
            entries.append(Entry(hand_in.name + which, hand_in, cells, files))
        for name, file in hand_in.files.items():
            # Beside an entry, a file such as weights.json is its data.
            may_be_entry = file.fault or name.name.lower().endswith((*SCRIPTS, ".ipynb", ".zip"))
            if file in work.damaged and name not in chosen and (may_be_entry or not chosen):
                skipped[label(file)] = work.damaged[file]
            elif not chosen:
                skipped[label(file)] = f"It is not a .py file, or a notebook with {ENTRY} in it"
    return entries, dict(sorted(skipped.items()))


def _chosen(hand_in: HandIn, notebooks: list[Notebook]) -> dict[PurePosixPath, list[str]]:
    mentioning = [each for each in notebooks if any(map(ENTRY_NAME.search, each.cells))]
    whole = (name for name, file in hand_in.files.items() if not file.fault)
    scripts = [Notebook(name, []) for name in whole if name.name.lower().endswith(SCRIPTS)]
    # A student's other scripts may be modules that the entry imports.
    named = [each for each in scripts if _mentions_entry(hand_in.files[each.name])]
    entries = [*filter(_is_filled_in, mentioning), *named] or mentioning[:1] or scripts
    return {each.name: each.cells for each in entries}


def _is_filled_in(notebook: Notebook) -> bool:
    versions = {Cell("", cell).text for cell in notebook.cells if DEFINES_ENTRY.search(cell)}
    return versions != {Cell("", EXERCISE.blank).text}


def _mentions_entry(file: File) -> bool:
    with suppress(OSError, ValueError):
        return bool(ENTRY_NAME.search(decode(read_bytes(file.path), "It", "latin-1")))
    return False
