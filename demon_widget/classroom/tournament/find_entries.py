"""A tournament's entries, found among a class's hand-ins."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ...course.builtin import COURSE
from ...files import decode, read_bytes
from ...names import tidy_name
from ..intake.archives import File
from ..intake.contents import Notebook, read_work
from ..intake.hand_ins import HandIn, HandIns, label
from ..runner.cells import Cell

ENTRY = "my_strategy"
# Also as My_Strategy or myStrategy.
ENTRY_NAME = re.compile("my_?strategy", re.IGNORECASE)
DEFINES_ENTRY = re.compile(r"^[ \t]*(def +my_?strategy\b|my_?strategy *[:=])", re.I | re.MULTILINE)
# Notepad and TextEdit add the second ending.
SCRIPTS = (".py", ".py.txt")
CODE = (*SCRIPTS, ".ipynb")


@dataclass(eq=False)
class Entry:
    """A script or a notebook. `shared` are the data and helpers that lie loose beside it."""

    entrant: str
    hand_in: HandIn
    name: PurePosixPath
    shared: list[File] = field(default_factory=list)

    @property
    def copy_name(self) -> str:
        return ".entry.py" if is_script(self.name) else ".entry.ipynb"

    def lay_out(self, folder: Path) -> None:
        """Copy it, and the files that it may read."""
        self.hand_in.copy_beside(self.name, folder)
        for file in self.shared:
            with suppress(OSError):  # It shows when the entry asks for the file.
                shutil.copyfile(file.path, folder / file.name.name)
        shutil.copyfile(self.path, folder / self.copy_name)

    @property
    def path(self) -> Path:
        return self.hand_in.files[self.name].path


def is_script(name: PurePosixPath) -> bool:
    return name.name.lower().endswith(SCRIPTS)


def find_entries(found: HandIns) -> tuple[list[Entry], dict[str, str]]:
    """The entries, and why each file that may have been meant as one is not."""
    entries, skipped = [], dict(found.strays)
    loose = [file for each in found.received if each.loose for file in each.files.values()]
    data = [f for f in loose if not (f.fault or f.name.suffix == ".ipynb" or _mentions_entry(f))]
    for hand_in in found.received:
        work = read_work(hand_in)
        names = _entry_names(hand_in, [each for each in work.notebooks if not each.is_script])
        for number, name in enumerate(names, start=1):
            which = f" ({number}: {tidy_name(name.name)})" if names[1:] else ""
            entries.append(
                Entry(hand_in.name + which, hand_in, name, data if hand_in.loose else [])
            )
        for name, file in hand_in.files.items():
            # Beside an entry, a file such as weights.json is its data.
            may_be_entry = file.fault or name.name.lower().endswith((*CODE, ".zip"))
            if file in work.damaged and name not in names and (may_be_entry or not names):
                skipped[label(file)] = work.damaged[file]
            elif not names:
                skipped[label(file)] = f"It is not a .py file, or a notebook with {ENTRY} in it"
    return entries, dict(sorted(skipped.items()))


def _entry_names(hand_in: HandIn, notebooks: list[Notebook]) -> list[PurePosixPath]:
    mentioning = [each for each in notebooks if any(map(ENTRY_NAME.search, each.cells))]
    names = [each.name for each in filter(_is_filled_in, mentioning)]
    scripts = [name for name, file in hand_in.files.items() if is_script(name) and not file.fault]
    # A student's other scripts may be modules that the entry imports.
    names += [name for name in scripts if _mentions_entry(hand_in.files[name])]
    return sorted(names or [each.name for each in mentioning[:1]] or scripts)


def _is_filled_in(notebook: Notebook) -> bool:
    cells = [Cell("", cell) for cell in notebook.cells if DEFINES_ENTRY.search(cell)]
    blank = Cell("", COURSE.exercises[ENTRY].blank).text
    return not cells or any(cell.text != blank for cell in cells)


def _mentions_entry(file: File) -> bool:
    with suppress(OSError, ValueError):
        return bool(ENTRY_NAME.search(decode(read_bytes(file.path), "It", "latin-1")))
    return False
