"""The table as the player sees it, for slides and videos: one position, or a whole game."""

from functools import lru_cache
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyBboxPatch, PathPatch, Rectangle
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from ..analysis.measures import story
from ..model import Game, Table, View, game_of
from ..model.formats import svg
from ..model.formats.svg import CHALK, FAINT, FELT, WIDTH
from ..wording import sentence
from . import style

BACK = "#27408b"
INCHES = 6.4
# Wider than in a still picture, so that a ten shows whole.
WASTE_STEP = 56


def table(position: Table[Any] | Game | Any, ax: Axes | None = None) -> Axes:
    """The cards as the player sees them.

    Args:
        position: A position or a view; or a game, a board or a row of `simulate`'s table.
        ax: The Axes to draw on. None makes a new figure.

    Example:
        >>> import demon_widget as demon
        >>> demon.plots.table(demon.start(166)).figure.savefig("deal.pdf")
    """
    shown = position if isinstance(position, Table) else game_of(position).position
    view: Any = getattr(shown, "view", shown)
    height = svg.height_for(view)
    ax = style.axes(ax, size=(INCHES, INCHES * height / WIDTH))
    _draw(ax, view, height, view.rules.name)
    return ax


class _Film(FuncAnimation):
    def _repr_html_(self) -> str:
        return self.to_jshtml(default_mode="once")


def animate(game: Game | Any, *, seconds: float = 0.6) -> FuncAnimation:
    """A game, a move to a frame. It plays in a notebook, and `save` writes it as a GIF.

    Args:
        game: A game, a board or a row of `simulate`'s table.
        seconds: How long each move is shown for.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> demon.plots.animate(game).save("game.gif", writer="pillow")
    """
    if not seconds > 0:
        raise ValueError("seconds must be above zero.")
    positions, moves = story(game)
    views = [position.view for position in positions]
    height = svg.height_for(*views)
    # Not pyplot's, which a notebook would show beside the film.
    figure = FigureCanvasAgg(Figure((INCHES, INCHES * height / WIDTH), facecolor=FELT)).figure
    ax = figure.add_axes((0, 0, 1, 1))

    def show(number: int) -> Any:
        for patch in list(ax.patches):
            patch.remove()
        said = sentence(views[number - 1].describe(moves[number - 1])) if number else ""
        _draw(ax, views[number], height, f"Move {number}. {said}" if number else "The deal.")

    return _Film(figure, show, len(views), interval=1000 * seconds)


def _draw(ax: Axes, view: View, height: float, caption: str) -> None:
    ax.set(xlim=(0, WIDTH), ylim=(height, 0), aspect="equal", anchor="N")
    ax.set_axis_off()
    ax.add_artist(Rectangle((0, 0), WIDTH, height, color=FELT))
    for x, y, label, cards, across, down, awaits in svg.places(view):
        _write(ax, label, x + 2, y - 10, 19, CHALK)
        if not cards:
            _outline(ax, x, y, "#00000024", FAINT)
            _write(ax, awaits.symbol if awaits else "", x + 18, y + 80, 28, FAINT)
        for card in cards:
            _outline(ax, x, y, "white" if card else BACK, "#555555" if card else "white")
            if card:
                colour = svg.RED if card.red else svg.BLACK
                _write(ax, card.symbol, x + 4, y + 23, 22, colour)
                _write(ax, card.symbol[-1], x + 20, y + 110, 68, colour)
            x, y = x + (WASTE_STEP if across else 0), y + down
    _write(ax, caption, svg.MARGIN, height - 18, 19, CHALK)


def _outline(ax: Axes, x: float, y: float, face: str, edge: str) -> None:
    shape = svg.CARD_WIDTH, svg.CARD_HEIGHT, "round,pad=0,rounding_size=8"
    ax.add_artist(FancyBboxPatch((x, y), *shape, fc=face, ec=edge, lw=0.6))


def _write(ax: Axes, words: str, x: float, y: float, size: float, colour: str) -> None:
    """As shapes, which grow with the cards on Axes of any size."""
    if words:
        place = Affine2D().scale(size, -size).translate(x, y)
        ax.add_artist(PathPatch(place.transform_path(_shapes(words)), fc=colour, lw=0, label=words))


@lru_cache(maxsize=256)
def _shapes(words: str) -> TextPath:
    # This font comes with matplotlib, and has the suits.
    return TextPath((0, 0), words, 1, FontProperties(family=["DejaVu Sans"]))
