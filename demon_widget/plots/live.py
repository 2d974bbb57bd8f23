"""The progress plot as a PNG that is cheap to draw again. It never touches pyplot."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING, Any

from matplotlib import rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

from ..analysis.game_stats import story
from ..model import Game
from . import style
from .game_progress import ProgressDrawing

if TYPE_CHECKING:
    from ..solver import Review

SHORTEST_AXIS = 40
DOTS_PER_INCH = 100


class LiveProgress:
    """Draws the axes and their lettering only when they change; otherwise, just the lines.

    Every picture has the same size. Use it from one thread at a time.
    """

    def __init__(self, *, chance: bool = False) -> None:
        self._chance = chance
        paper = to_rgb(rcParams["figure.facecolor"])
        self.figure = Figure((style.SIZE[0], 3), DOTS_PER_INCH, facecolor=paper)
        self._canvas: Any = FigureCanvasAgg(self.figure)
        self._frame: tuple[int, bool] | None = None

    def png(self, game: Game, review: Review | None = None) -> bytes:
        """The game as it stands. A review shades the moves as far as it has verdicts."""
        positions, moves = story(game)
        axis = SHORTEST_AXIS
        while axis < len(moves):
            axis += axis // 2
        if self._frame != (axis, review is not None):
            self._draw_frame(axis, shaded=review is not None)
        self._drawing.show(positions, moves, review.verdicts[: len(positions)] if review else ())
        self._canvas.restore_region(self._background)
        for artist in self._drawing.changing:
            self.figure.draw_artist(artist)
        size = self._canvas.get_width_height()
        image = Image.frombuffer("RGBA", size, self._canvas.buffer_rgba()).convert("RGB")
        file = io.BytesIO()
        image.save(file, "png", compress_level=1)
        return file.getvalue()

    def _draw_frame(self, axis: int, *, shaded: bool) -> None:
        if self._frame is None or self._frame[1] != shaded:
            self.figure.clear()
            # Fixed margins, so that the plot does not shift as the game grows.
            ax = self.figure.add_axes((0.07, 0.16, 0.68 if self._chance else 0.77, 0.81))
            self._drawing = ProgressDrawing(style.axes(ax), shaded=shaded, chance=self._chance)
            for artist in self._drawing.changing:
                artist.set_animated(True)
        self._drawing.fit(axis)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)
        self._frame = axis, shaded
