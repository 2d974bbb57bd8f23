"""What all our widgets share: Python sends a snapshot, and the page can only ask for changes."""

import time
import uuid
from pathlib import Path
from typing import Any

import anywidget
import traitlets

STATIC = Path(__file__).parents[1] / "static"

# Jupyter cuts off a cell that sends 1,000 messages a second, and the page could not draw them.
BURST, SENDS_A_SECOND = 100, 30


def front_end(name: str) -> tuple[str, str]:
    """A module and its styles, as text. Given a path, anywidget keeps every widget for ever."""
    module, styles = ((STATIC / f"{name}.{kind}").read_text("utf-8") for kind in ("js", "css"))
    return module, styles


class TokenBucket:
    """When code plays very fast, only some of its moves are sent."""

    def __init__(self) -> None:
        self._credit, self._credited_at = float(BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        credit = min(BURST, self._credit + (now - self._credited_at) * SENDS_A_SECOND)
        self._credit, self._credited_at = credit - 1 if credit >= 1 else credit, now
        return credit >= 1


class SnapshotWidget(anywidget.AnyWidget):
    _snapshot: Any = traitlets.Dict().tag(sync=True, echo_update=False)
    # By this the page finds the model that anywidget wraps: see js/src/transport/host.ts.
    _id = traitlets.Unicode().tag(sync=True)
    _together: tuple[str, ...] = ("_snapshot",)
    """The traits that a move changes, which go to the page in one message."""

    def __init__(self, snapshot: object, layout: Any = None) -> None:
        self._bucket, self._owns_layout = TokenBucket(), layout is None
        self._on_page: dict[str, object] = {}
        name, given = uuid.uuid4().hex, {} if layout is None else {"layout": layout}
        super().__init__(_snapshot=snapshot, _id=name, model_id=name, **given)
        self._on_page = {name: getattr(self, name) for name in self._together}

    def send_state(self, key: Any = None) -> None:
        if key not in self._together:
            sent = [name for name in self._together if key is None or name in key]
            self._on_page.update({name: getattr(self, name) for name in sent})
            super().send_state(key)
        elif self._is_settled() and self._unsent() and self._bucket.spend():
            self._catch_up()

    def set_state(self, sync_data: Any) -> None:
        """What the page writes is a request, which `read_only` would not stop. It is corrected."""
        written = sync_data if isinstance(sync_data, dict) else {}
        asked = {name: written[name] for name in self._together if name in written}
        self._on_page.update(asked)
        self._page_wrote(asked)
        self._catch_up()

    def close(self) -> None:
        if self.comm is not None and self._owns_layout:
            self.layout.close()
        super().close()

    def __del__(self) -> None:
        """An open widget goes only as the kernel ends, when its picture must stay."""

    def _is_settled(self) -> bool:
        return True

    def _page_wrote(self, traits: dict[str, Any]) -> None:
        pass

    def _unsent(self) -> list[str]:
        return [name for name, value in self._on_page.items() if getattr(self, name) != value]

    def _catch_up(self, *, always: bool = False) -> None:
        if unsent := list(self._together) if always else self._unsent():
            self.send_state(unsent)
