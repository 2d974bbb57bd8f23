"""The output that holds a widget's still picture.

Jupyter ignores a fallback in the widget's own output once the kernel has gone, so the picture is
a second output. A live widget hides it. After a reload Jupyter no longer lets Python update that
output, so the page does: see js/src/transport/saved-picture.ts.
"""

from collections.abc import Iterator
from functools import cache
from typing import Any

import ipywidgets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..protocol import Picture
from ..session import Session
from .snapshot_widget import SnapshotWidget


class PicturedWidget(SnapshotWidget):
    """A board or one of its plots. Its picture is `session.stills[still_id]()`."""

    def __init__(self, session: Session, still_id: str, snapshot: object, layout: Any) -> None:
        self._session, self._still_id, self._shell = session, still_id, get_ipython()
        self._pictured: object = None
        super().__init__(snapshot, layout)
        if self._shell:
            _picture_boxed_widgets(self._shell)

    def close(self) -> None:
        if self.comm is not None and self._pictured:
            self._output(Picture(html="", text=""), update=True)
            self._pictured = None
        super().close()

    def _ipython_display_(self) -> None:
        if self.comm is None:
            return print(f"This {type(self).__name__} has been closed.")
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._show_still()

    def _show_still(self, *, update: bool = False) -> None:
        with self._session.state.game.lock:
            self._pictured, picture = self._snapshot, self._session.stills[self._still_id]()
        self._output(picture, update=update)

    def _refresh_still(self) -> None:
        if self._pictured and self._pictured is not self._snapshot:
            self._show_still(update=True)

    def _output(self, picture: Picture, *, update: bool) -> None:
        data = {"text/html": picture["html"], "text/plain": picture["text"]}
        display(data, raw=True, display_id=self._still_id, update=update)  # type: ignore[no-untyped-call]


@cache
def _picture_boxed_widgets(shell: Any) -> None:
    """A box does not display its children, so their pictures follow when its cell ends."""
    boxed: dict[PicturedWidget, None] = {}

    def note_contents(box: Any) -> Any:
        boxed.update(dict.fromkeys(_within(box)))
        return box._repr_mimebundle_() if box.comm else None

    def show_stills(_result: object) -> None:
        for widget in boxed:
            if widget.comm is not None:
                widget._show_still()
        boxed.clear()

    shell.display_formatter.mimebundle_formatter.for_type(ipywidgets.Box, note_contents)
    shell.events.register("pre_run_cell", lambda _info: boxed.clear())
    shell.events.register("post_run_cell", show_stills)


def _within(widget: Any) -> Iterator[PicturedWidget]:
    if isinstance(widget, PicturedWidget):
        yield widget
    for child in widget.children if isinstance(widget, ipywidgets.Box) else ():
        yield from _within(child)
