"""A pool's source, watched by polling: that works on shared drives and in JupyterLite too."""

import os
from contextlib import suppress
from pathlib import Path

from ...files import FilePath
from ...model import Rules, read_deal
from ..intake.class_games import ClassReader, Place
from .ranking import Concern, rank


class Watcher:
    def __init__(self, given: FilePath, deal: int | str | None, rules: Rules | str | None) -> None:
        self._reader = ClassReader(given)
        self.path = self._reader.source if isinstance(self._reader.source, Path) else None
        self._deal = None if deal is None else read_deal(deal, None)
        self._rules = None if rules is None else Rules.of(rules)
        self._stamps = self._look()
        self.ranking = self._last_read = rank(self._reader.read(), self._deal, self._rules)

    def refresh(self) -> None:
        """Read it again if a file has changed. If that fails, the games that were read stay."""
        if (stamps := self._look()) == self._stamps:
            return
        self._stamps = stamps
        try:
            self.ranking = self._last_read = rank(self._reader.read(), self._deal, self._rules)
        except (OSError, ValueError) as error:
            lost = Concern(Place(""), "The source can no longer be read", detail=str(error))
            self.ranking = self._last_read._replace(problems=[lost, *self._last_read.problems])

    def _look(self) -> dict[str, tuple[int, int]]:
        if self.path is None:
            return {}
        inside = (Path(top, name) for top, _, names in os.walk(self.path) for name in names)
        stamps = {}
        for path in (self.path, *inside):
            with suppress(OSError):  # It has just gone, which shows as a change.
                status = path.stat()
                stamps[str(path)] = status.st_mtime_ns, status.st_size
        return stamps
