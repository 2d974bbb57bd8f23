"""Running each notebook in a child, and keeping its transcript for the next run."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from threading import Event

from ...course.lesson import Lesson
from ...files import write_atomically
from ..intake.contents import Notebook
from ..intake.hand_ins import HandIn
from ..lessons.editions import edition_cells
from ..lessons.folder import for_child
from ..runner.child import Child, MachineError, Orders, Transcript, fill_caches
from ..runner.confinement import PACKAGE

PROCESS = f"{__package__}.notebook_process"
# The check's own clock should run out first, as it gives the better message.
SPARE_SHARE = 2.5
# Importing a library is slow on a slow laptop, and not the student's doing.
SPARE_SECONDS = 5
SOLUTION_SECONDS = 600
NO_MODULE = "No module named "


@dataclass(frozen=True)
class NotebookRuns:
    """The `folder` keeps each notebook's transcript, under a hash of all it read."""

    lesson: Lesson
    seconds: float
    folder: Path
    private: Sequence[Path]

    def try_solution(self) -> None:
        """Refuse to mark where the checks do not work."""
        kept = self._file(b"")
        if kept.exists():
            return
        fill_caches()
        orders = self._orders(edition_cells(self.lesson, "solution"), SOLUTION_SECONDS)
        try:
            transcript, cut_short = Child(PROCESS, SOLUTION_SECONDS, self.private).run(orders)
        except MachineError as error:
            transcript, cut_short = [], f"{error}."
        results = {line[1]: line[3] for line in transcript if line[0] == "result"}
        if fault := cut_short or next(filter(None, results.values()), ""):
            remedy = (
                "Run demon check-lesson" if self.lesson.source else "Install demon-widget again"
            )
            raise ValueError(
                f"Lesson {self.lesson.label}'s own solution does not pass on this machine, so "
                f"nothing was marked. {remedy}. {fault}"
            )
        write_atomically(kept, "[]")

    def transcript(self, hand_in: HandIn, notebook: Notebook, stop: Event) -> Transcript:
        digest = hashlib.sha256(ascii((self.seconds, notebook.cells)).encode())
        for name, file in hand_in.beside(notebook.name).items():
            digest.update(ascii(str(name)).encode() + file.path.read_bytes())
        kept = self._file(digest.digest())
        with suppress(OSError, ValueError):
            return list(json.loads(kept.read_bytes()))
        child = Child(PROCESS, self.seconds * SPARE_SHARE + SPARE_SECONDS, self.private, stop)
        orders = self._orders(notebook.cells, self.seconds)
        transcript, cut_short = child.run(orders, partial(hand_in.copy_beside, notebook.name))
        # The teacher may yet install what is missing.
        if not cut_short and NO_MODULE not in str(transcript):
            write_atomically(kept, json.dumps(transcript))
        return transcript

    def _orders(self, cells: list[str], seconds: float) -> Orders:
        return {"cells": cells, "lesson": for_child(self.lesson), "seconds": seconds}

    def _file(self, key: bytes) -> Path:
        lesson = ascii(for_child(self.lesson)).encode()
        return self.folder / f"{hashlib.sha256(_package_digest() + lesson + key).hexdigest()}.json"


@cache
def _package_digest() -> bytes:
    """A mark from before an upgrade may no longer be right."""
    sources = sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.md")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
