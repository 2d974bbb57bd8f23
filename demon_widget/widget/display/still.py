"""Stills: a board or a plot as a plain picture, for a notebook with no kernel."""

import base64
from html import escape

from ...model.formats.svg import picture
from ..protocol import Picture, Progress
from ..state import BoardState
from .narration import game_name

EXPLANATION = (
    "This is a picture: run the cell to play. If the board still does not appear, install "
    "anywidget where Jupyter itself runs, restart Jupyter and reload the page. "
    "It needs a browser from 2024 or later."
)
LEFT, TOP, WIDTH, HEIGHT, ROW = 44, 12, 420, 150, 18
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
DASHES = ("none", "7 3", "9 3 2 3", "2 2", "12 3")


def board_still(state: BoardState) -> Picture:
    game = state.game
    summary = f"Demon, {game_name(game)}: move {len(game.moves)}, score {game.score} of 52."
    image = data_address("svg+xml", picture(game.position.view).encode())
    return still(state, still_id(state), image, summary, f"{summary} {EXPLANATION}")


def still(state: BoardState, name: str, image: str, summary: str, caption: str) -> Picture:
    # An image, because an untrusted notebook has its inline SVG stripped.
    markup = (
        f'<div class="demon-still {name}" data-revision="{state.revision}">'
        f'<img src="{image}" alt="{escape(summary)}" style="max-width:min(100%,640px)">'
        f"<p>{escape(caption)}</p></div>"
    )
    return {"html": markup, "text": summary}


def still_id(state: BoardState) -> str:
    return f"demon-still-{state.board_id}"


def data_address(kind: str, image: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(image).decode()}"


def chart_image(progress: Progress) -> str:
    """A live plot in plain SVG, since loading matplotlib would hold up the next click."""
    series, last = progress["series"], max(progress["moveCount"], 10)
    counts = [v for s in series if s["kind"] != "chance" for v in s["values"] if v is not None]
    is_cards = all(each["kind"] != "other" for each in series)
    low, high = min([0, *counts]), 52 if is_cards else max([0, *counts]) or 1
    parts = [
        f"<path d='M{LEFT} {TOP}v{HEIGHT}h{WIDTH}' fill='none' stroke='#888'/>",
        _text(f"{high:g}" if counts else "100%", LEFT - 4, TOP + 4, "end"),
        _text(f"{low:g}", LEFT - 4, TOP + HEIGHT, "end"),
        _text("Move", LEFT + WIDTH / 2, TOP + HEIGHT + 16, "middle"),
        _text(str(last), LEFT + WIDTH, TOP + HEIGHT + 16, "end"),
    ]
    for place, each in enumerate(series):
        bottom, top = (0, 1) if each["kind"] == "chance" else (low, high)
        points = " ".join(
            f"{LEFT + WIDTH * move / last:.0f},{TOP + HEIGHT * (top - value) / (top - bottom):.0f}"
            for move, value in enumerate(each["values"])
            if value is not None
        )
        y, now = TOP + 4 + ROW * place, each["values"][-1]
        said = "" if now is None else f"{now:.0%}" if each["kind"] == "chance" else f"{now:g}"
        parts += [
            f"<g fill='none' stroke-width='2' stroke='{COLOURS[place % len(COLOURS)]}' "
            f"stroke-dasharray='{DASHES[place % len(DASHES)]}'><polyline points='{points}'/>"
            f"<path d='M{LEFT + WIDTH + 10} {y}h22'/></g>",
            _text(f"{each['label'][:20]} {said}", LEFT + WIDTH + 36, y + 4, "start"),
        ]
    size = f"width='660' height='{2 * TOP + max(HEIGHT + 12, ROW * len(series))}'"
    svg = (
        f"<svg xmlns='http://www.w3.org/2000/svg' {size} font-family='sans-serif' font-size='13'>"
        f"<rect {size} fill='white'/>{''.join(parts)}</svg>"
    )
    return data_address("svg+xml", svg.encode())


def _text(words: str, x: float, y: float, anchor: str) -> str:
    return f"<text x='{x}' y='{y}' text-anchor='{anchor}'>{escape(words)}</text>"
