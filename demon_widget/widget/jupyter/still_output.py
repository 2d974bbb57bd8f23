"""The output that holds a board's still picture.

Jupyter ignores a fallback in the widget's own output once the kernel has gone, so the picture is
a second output. A live board hides it. After a reload Jupyter no longer lets Python update that
output, so the page does: see js/src/transport/saved-picture.ts.
"""

from IPython.display import display

from ..display.still import draw_still, still_id
from ..state import BoardState


class StillOutput:
    def __init__(self, state: BoardState) -> None:
        self._state = state
        self._drawn: int | None = None

    def show(self, *, update: bool = False) -> None:
        with self._state.game.lock:
            self._drawn, drawn = self._state.revision, draw_still(self._state)
        data = {"text/html": drawn["html"], "text/plain": drawn["text"]}
        display(data, raw=True, display_id=still_id(self._state), update=update)  # type: ignore[no-untyped-call]

    def refresh(self) -> None:
        if self._drawn not in (None, self._state.revision):
            self.show(update=True)
