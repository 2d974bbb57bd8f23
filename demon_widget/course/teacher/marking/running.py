"""Running the marker on a notebook: again after a crash, and not at all if it was done before."""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

from ....execution.child import run_child
from ....model.files import write_atomically
from ...lesson import Lesson
from ...own_lessons import for_child
from ..hand_ins import HandIn
from ..work import Notebook
from .program import edition_cells

Journal = list[list[Any]]

MARKER = f"{__package__}.marker"
MAX_RUNS = 8
# The check's own clock should run out first, as it gives the better message.
SPARE_SHARE = 1.5
# Importing a library is slow on a slow laptop, and not the student's doing.
SPARE_SECONDS = 5
COMPILING_SECONDS = 600


@dataclass(frozen=True)
class Runner:
    """`progress` is a folder that keeps each notebook's journal, under a hash of all it read."""

    lesson: Lesson
    seconds: float
    progress: Path

    def try_solution(self) -> None:
        """Compile the solver once for all, and refuse to mark where the checks do not work."""
        kept = self.progress / f"{self._digest().hexdigest()}.json"
        if kept.exists():
            return
        job = self._job(edition_cells(self.lesson, "solution"), ".", {})
        job["seconds"] = COMPILING_SECONDS
        journal = run_child(MARKER, job, COMPILING_SECONDS, Event(), per_line=True).journal
        faults = [e[3] for e in journal if e[0] == "result" and e[3]]
        if faults or ["done"] not in journal:
            remedy = (
                "Run demon check-lesson" if self.lesson.source else "Install demon-widget again"
            )
            raise ValueError(
                f"Lesson {self.lesson.label}'s own solution does not pass on this machine, so "
                f"nothing was marked. {remedy}. {' '.join(faults[:1])}"
            )
        write_atomically(kept, json.dumps(journal))

    def journal(self, hand_in: HandIn, notebook: Notebook, stop: Event) -> Journal:
        digest = self._digest()
        digest.update(ascii((self.seconds, notebook.cells)).encode())
        for name, file in hand_in.beside(notebook.name).items():
            digest.update(ascii(str(name)).encode() + file.path.read_bytes())
        kept = self.progress / f"{digest.hexdigest()}.json"
        with suppress(OSError, ValueError):
            return list(json.loads(kept.read_bytes()))
        journal = self._run(hand_in, notebook, stop)
        # Running out of time may be the fault of a busy machine, so it is tried afresh.
        if ["done"] in journal and ["slow"] not in journal:
            write_atomically(kept, json.dumps(journal))
        return journal

    def _run(self, hand_in: HandIn, notebook: Notebook, stop: Event) -> Journal:
        fatal: dict[str, str] = {}
        slow: Journal = []
        limit = self.seconds * SPARE_SHARE + SPARE_SECONDS
        for _ in range(MAX_RUNS):
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                hand_in.copy_beside(notebook.name, Path(folder))
                job = self._job(notebook.cells, folder, fatal)
                journal, status = run_child(MARKER, job, limit, stop, per_line=True)
            steps = [entry[1] for entry in journal if entry[0] == "doing"]
            if ["done"] in journal or not steps or steps[-1] in fatal:
                break
            if status is None:
                slow = [["slow"]]
                fatal[steps[-1]] = f"It was stopped after {limit:g} s. Does every loop end?"
            else:
                fatal[steps[-1]] = f"It ended Python, with exit status {status}."
        return [entry for entry in journal if entry[0] != "doing"] + slow

    def _job(self, cells: list[str], folder: str, fatal: dict[str, str]) -> dict[str, Any]:
        own = {"cells": cells, "folder": folder, "fatal": fatal}
        return own | {"lesson": for_child(self.lesson), "seconds": self.seconds}

    def _digest(self) -> hashlib._Hash:
        return hashlib.sha256(_package_digest() + ascii(for_child(self.lesson)).encode())


@cache
def _package_digest() -> bytes:
    """A mark from before an upgrade may no longer be right."""
    package = Path(str(files(__name__.partition(".")[0])))
    sources = sorted([*package.rglob("*.py"), *package.rglob("*.md")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
