"""A static fallback: the board's picture, for a notebook that is exported or has no kernel.

Jupyter ignores a fallback in the widget's own output once the kernel has gone, so the picture is
a second output. A live board hides it. After a reload Jupyter no longer lets Python update that
output, so the page does: see js/src/transport/saved-picture.ts.
"""

import base64
import html

from IPython.display import display

from ..model.formats.svg import picture
from .narration import game_name
from .protocol import Picture
from .state import BoardState

EXPLANATION = (
    "This is a picture: run the cell to play. If the board still does not appear, install "
    "anywidget where Jupyter itself runs, restart Jupyter and reload the page. "
    "It needs a browser from 2024 or later."
)


class FallbackImage:
    def __init__(self, state: BoardState) -> None:
        self._state = state
        self._drawn: int | None = None

    def show(self, *, update: bool = False) -> None:
        with self._state.game.lock:
            self._drawn, drawn = self._state.revision, draw(self._state)
        data = {"text/html": drawn["html"], "text/plain": drawn["text"]}
        display(data, raw=True, display_id=_name(self._state), update=update)  # type: ignore[no-untyped-call]

    def refresh(self) -> None:
        if self._drawn not in (None, self._state.revision):
            self.show(update=True)


def draw(state: BoardState) -> Picture:
    game = state.game
    summary = f"Demon, {game_name(game)}: move {len(game.moves)}, score {game.score} of 52."
    # An image, because an untrusted notebook has its inline SVG stripped.
    image = base64.b64encode(picture(game.position.view).encode()).decode()
    markup = (
        f'<div class="demon-still {_name(state)}" data-revision="{state.revision}">'
        f'<img src="data:image/svg+xml;base64,{image}" alt="{html.escape(summary)}">'
        f"<p>{html.escape(summary)} {EXPLANATION}</p></div>"
    )
    return {"html": markup, "text": summary}


def _name(state: BoardState) -> str:
    return f"demon-still-{state.board_id}"
