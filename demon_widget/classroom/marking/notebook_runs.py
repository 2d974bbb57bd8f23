"""Running each notebook in a child, and keeping its transcript for the next run."""

import json
from collections import defaultdict
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ...course.lesson import Lesson
from ...files import checksum, package_checksum, write_atomically
from ..lessons.editions import edition_cells
from ..runner.libraries import NO_MODULE
from ..runner.parent import Files, Runner, Transcript
from .marker import mark_notebook

# The check's own clock should run out first, as it gives the better message.
SPARE_SHARE = 2.5
# Importing a library is slow on a slow laptop, and not the student's doing.
SPARE_SECONDS = 5
SOLUTION_SECONDS = 600


class NotebookRuns(NamedTuple):
    """The `folder` keeps each notebook's transcript, under a hash of all that went into it."""

    lesson: Lesson
    seconds: float
    folder: Path
    runner: Runner

    def try_solution(self) -> None:
        """Refuse to mark where the checks do not work. Only a trial that passed is kept."""
        cells = edition_cells(self.lesson, "solution")
        transcript = (patient := self._replace(seconds=SOLUTION_SECONDS)).transcript(cells, {})
        messages = {name: message for name, _, message, *_ in transcript["result"]}
        if faults := [*transcript["cut short"], *filter(None, messages.values())]:
            patient._file(cells, {}).unlink(missing_ok=True)
            cure = "Run demon check-lesson" if self.lesson.source else "Install demon-widget again"
            raise ValueError(
                f"Lesson {self.lesson.label}'s own solution does not pass on this machine, so "
                f"nothing was marked. {cure}. {faults[0]}"
            )

    def transcript(self, cells: list[str], files: Files) -> Transcript:
        kept, limit = self._file(cells, files), self.seconds * SPARE_SHARE + SPARE_SECONDS
        with suppress(OSError, ValueError):
            return defaultdict(list, json.loads(kept.read_bytes()))
        orders = {"cells": cells, "lesson": self.lesson.key, "check_seconds": self.seconds}
        transcript = self.runner.run(mark_notebook, limit, files, **orders)
        # The teacher may yet install what is missing.
        if not transcript["cut short"] and NO_MODULE not in str(transcript):
            write_atomically(kept, json.dumps(transcript))
        return transcript

    def _file(self, cells: list[str], files: Files) -> Path:
        contents = {name: checksum([path]) for name, path in files.items()}
        key = package_checksum(), self.lesson.key, self.seconds, cells, contents
        return self.folder / f"{sha256(ascii(key).encode()).hexdigest()}.json"
