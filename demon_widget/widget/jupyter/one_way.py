"""One-way data flow: what the board and its plot share, a trait that only Python writes."""

import time
from pathlib import Path
from typing import Any

import anywidget
import traitlets

STATIC = Path(__file__).parents[1] / "static"

# Jupyter cuts off a cell that sends 1,000 messages a second, and the page could not draw them.
BURST, SENDS_A_SECOND = 100, 30


class OneWayWidget(anywidget.AnyWidget):
    _snapshot: Any = traitlets.Dict().tag(sync=True, echo_update=False)

    def __init__(self, snapshot: object) -> None:
        self._credit, self._credited_at = float(BURST), time.monotonic()
        self._behind = False
        super().__init__(_snapshot=snapshot)

    def send_state(self, key: Any = None) -> None:
        """A token bucket: when code plays very fast, only some snapshots are sent."""
        if key == "_snapshot":
            now = time.monotonic()
            self._credit = min(BURST, self._credit + (now - self._credited_at) * SENDS_A_SECOND)
            self._credited_at, self._behind = now, self._credit < 1
            if self._behind:
                return
            self._credit -= 1
        super().send_state(key)

    def set_state(self, sync_data: Any) -> None:
        """The page may send commands, but write no trait: `read_only` would not stop it."""
        if isinstance(sync_data, dict) and "_snapshot" in sync_data:
            self._catch_up(always=sync_data["_snapshot"] != self._snapshot)

    def _catch_up(self, *, always: bool = False) -> None:
        if self._behind or always:
            self._behind = False
            super().send_state("_snapshot")
