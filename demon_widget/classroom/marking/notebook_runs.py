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

from ...course.lesson import Lesson
from ...files import write_atomically
from ..intake.contents import Notebook
from ..intake.hand_ins import HandIn
from ..lessons.editions import edition_cells
from ..lessons.folder import for_child
from ..runner.child import run_child

Transcript = list[list[Any]]

PROCESS = f"{__package__}.notebook_process"
MAX_RUNS = 8
# The check's own clock should run out first, as it gives the better message.
SPARE_SHARE = 1.5
# Importing a library is slow on a slow laptop, and not the student's doing.
SPARE_SECONDS = 5
COMPILING_SECONDS = 600


@dataclass(frozen=True)
class Runner:
    """`progress` is a folder that keeps each notebook's transcript, under a hash of all it read."""

    lesson: Lesson
    seconds: float
    progress: Path

    def try_solution(self) -> None:
        """Compile the solver once for all, and refuse to mark where the checks do not work."""
        kept = self.progress / f"{self._digest().hexdigest()}.json"
        if kept.exists():
            return
        orders = self._orders(edition_cells(self.lesson, "solution"), ".", {})
        orders["seconds"] = COMPILING_SECONDS
        transcript = run_child(
            PROCESS, orders, COMPILING_SECONDS, Event(), per_line=True
        ).transcript
        faults = [e[3] for e in transcript if e[0] == "result" and e[3]]
        if faults or ["done"] not in transcript:
            remedy = (
                "Run demon check-lesson" if self.lesson.source else "Install demon-widget again"
            )
            raise ValueError(
                f"Lesson {self.lesson.label}'s own solution does not pass on this machine, so "
                f"nothing was marked. {remedy}. {' '.join(faults[:1])}"
            )
        write_atomically(kept, json.dumps(transcript))

    def transcript(self, hand_in: HandIn, notebook: Notebook, stop: Event) -> Transcript:
        digest = self._digest()
        digest.update(ascii((self.seconds, notebook.cells)).encode())
        for name, file in hand_in.beside(notebook.name).items():
            digest.update(ascii(str(name)).encode() + file.path.read_bytes())
        kept = self.progress / f"{digest.hexdigest()}.json"
        with suppress(OSError, ValueError):
            return list(json.loads(kept.read_bytes()))
        transcript = self._run(hand_in, notebook, stop)
        # Running out of time may be the fault of a busy machine, so it is tried afresh.
        if ["done"] in transcript and ["slow"] not in transcript:
            write_atomically(kept, json.dumps(transcript))
        return transcript

    def _run(self, hand_in: HandIn, notebook: Notebook, stop: Event) -> Transcript:
        fatal: dict[str, str] = {}
        slow: Transcript = []
        limit = self.seconds * SPARE_SHARE + SPARE_SECONDS
        for _ in range(MAX_RUNS):
            with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                hand_in.copy_beside(notebook.name, Path(folder))
                orders = self._orders(notebook.cells, folder, fatal)
                transcript, status = run_child(PROCESS, orders, limit, stop, per_line=True)
            places = [entry[1] for entry in transcript if entry[0] == "doing"]
            if ["done"] in transcript or not places or places[-1] in fatal:
                break
            if status is None:
                slow = [["slow"]]
                fatal[places[-1]] = f"It was stopped after {limit:g} s. Does every loop end?"
            else:
                fatal[places[-1]] = f"It ended Python, with exit status {status}."
        return [entry for entry in transcript if entry[0] != "doing"] + slow

    def _orders(self, cells: list[str], folder: str, fatal: dict[str, str]) -> dict[str, Any]:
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
