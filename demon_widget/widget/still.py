"""A picture of the board, for a notebook that is reopened without its kernel or exported.

Jupyter ignores a fallback in the widget's own output once the kernel has gone, so the picture is
a second output. A live board hides it.
"""

from __future__ import annotations

import base64
import html
from collections.abc import Callable

from IPython.display import display, update_display

from ..model import Game, Position
from ..model.picture import picture
from .narration import game_name

EXPLANATION = (
    "This is a picture: run the cell to play. If the board still does not appear, install "
    "anywidget where Jupyter itself runs, restart Jupyter and reload the page."
)


class Still:
    def __init__(self, board_id: str, current_game: Callable[[], Game]) -> None:
        self._name = f"demon-still-{board_id}"
        self._current_game = current_game
        self._drawn: tuple[Position, int] | None = None

    def show(self) -> None:
        display(self._draw(), raw=True, display_id=self._name)  # type: ignore[no-untyped-call]

    def refresh(self) -> None:
        game = self._current_game()
        if self._drawn not in (None, (game.position, len(game.moves))):
            update_display(self._draw(), raw=True, display_id=self._name)  # type: ignore[no-untyped-call]

    def _draw(self) -> dict[str, str]:
        game = self._current_game()
        with game.lock:
            position, move_count = self._drawn = game.position, len(game.moves)
        summary = f"Demon, {game_name(game)}: move {move_count}, score {position.score} of 52."
        # An image, because an untrusted notebook has its inline SVG stripped.
        image = base64.b64encode(picture(position.view).encode()).decode()
        markup = (
            f'<div class="demon-still {self._name}">'
            f'<img src="data:image/svg+xml;base64,{image}" alt="{html.escape(summary)}">'
            f"<p>{html.escape(summary)} {EXPLANATION}</p></div>"
        )
        return {"text/html": markup, "text/plain": summary}
