"""The still: a board as a plain picture, for a notebook that is exported or has no kernel."""

import base64
import html

from ...model.formats.svg import picture
from ..protocol import Picture
from ..state import BoardState
from .narration import game_name

EXPLANATION = (
    "This is a picture: run the cell to play. If the board still does not appear, install "
    "anywidget where Jupyter itself runs, restart Jupyter and reload the page. "
    "It needs a browser from 2024 or later."
)


def draw_still(state: BoardState) -> Picture:
    game = state.game
    summary = f"Demon, {game_name(game)}: move {len(game.moves)}, score {game.score} of 52."
    # An image, because an untrusted notebook has its inline SVG stripped.
    image = base64.b64encode(picture(game.position.view).encode()).decode()
    markup = (
        f'<div class="demon-still {still_id(state)}" data-revision="{state.revision}">'
        f'<img src="data:image/svg+xml;base64,{image}" alt="{html.escape(summary)}">'
        f"<p>{html.escape(summary)} {EXPLANATION}</p></div>"
    )
    return {"html": markup, "text": summary}


def still_id(state: BoardState) -> str:
    return f"demon-still-{state.board_id}"
