"""The table as the player sees it, for slides and videos: one position, or a whole game."""

from collections.abc import Sequence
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

from ..analysis.game_stats import story
from ..model import Card, Game, Table, View, game_of
from ..model.formats.svg import (
    BLACK,
    CARD_HEIGHT,
    CARD_WIDTH,
    CHALK,
    COLUMN_STEP,
    FAINT,
    FELT,
    MARGIN,
    PITCH,
    RED,
    SECOND_ROW,
    TOP_ROW,
    WIDTH,
)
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
    height = _height([view])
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
    height = _height(views)
    # Not pyplot's, which a notebook would show beside the film.
    figure = FigureCanvasAgg(Figure((INCHES, INCHES * height / WIDTH), facecolor=FELT)).figure
    ax = figure.add_axes((0, 0, 1, 1))

    def show(number: int) -> Any:
        for patch in list(ax.patches):
            patch.remove()
        said = sentence(views[number - 1].describe(moves[number - 1])) if number else ""
        _draw(ax, views[number], height, f"Move {number}. {said}" if number else "The deal.")

    return _Film(figure, show, len(views), interval=1000 * seconds)


def _height(views: Sequence[View]) -> float:
    longest = max(2, *(len(column) for view in views for column in view.columns))
    return SECOND_ROW + (longest - 1) * COLUMN_STEP + CARD_HEIGHT + 52


def _draw(ax: Axes, view: View, height: float, caption: str) -> None:
    ax.set(xlim=(0, WIDTH), ylim=(height, 0), aspect="equal", anchor="N")
    ax.set_axis_off()
    ax.add_artist(Rectangle((0, 0), WIDTH, height, color=FELT))
    _pile(ax, 0, TOP_ROW, f"Hand {len(view.hand)}", (None,) if view.hand else ())
    _pile(ax, 1, TOP_ROW, f"Waste {len(view.waste)}", view.waste[-3:], across=WASTE_STEP)
    _pile(ax, 0, SECOND_ROW, f"Heel {len(view.heel)}", view.heel[-1:])
    for number, (suit, built) in enumerate(view.foundations.items()):
        label = "" if number else f"Foundations {view.score} of 52"
        _pile(ax, 3 + number, TOP_ROW, label, built[-1:], awaiting=Card(view.base, suit))
        _pile(ax, 3 + number, SECOND_ROW, f"Column {number + 1}", view.columns[number])
    _write(ax, caption, MARGIN, height - 18, 19, CHALK)


def _pile(
    ax: Axes,
    slot: int,
    y: float,
    label: str,
    cards: Sequence[Card | None],
    *,
    across: float = 0,
    awaiting: Card | None = None,
) -> None:
    x: float = MARGIN + slot * PITCH
    _write(ax, label, x + 2, y - 10, 19, CHALK)
    if not cards:
        _outline(ax, x, y, "#00000024", FAINT)
        _write(ax, awaiting.symbol if awaiting else "", x + 18, y + 80, 28, FAINT)
    for card in cards:
        _outline(ax, x, y, "white" if card else BACK, "#555555" if card else "white")
        if card:
            colour = RED if card.red else BLACK
            _write(ax, card.symbol, x + 4, y + 23, 22, colour)
            _write(ax, card.symbol[-1], x + 20, y + 110, 68, colour)
        x, y = (x + across, y) if across else (x, y + COLUMN_STEP)


def _outline(ax: Axes, x: float, y: float, face: str, edge: str) -> None:
    corners = "round,pad=0,rounding_size=8"
    ax.add_artist(
        FancyBboxPatch((x, y), CARD_WIDTH, CARD_HEIGHT, corners, fc=face, ec=edge, lw=0.6)
    )


def _write(ax: Axes, words: str, x: float, y: float, size: float, colour: str) -> None:
    """As shapes, which grow with the cards on Axes of any size."""
    if words:
        place = Affine2D().scale(size, -size).translate(x, y)
        ax.add_artist(PathPatch(place.transform_path(_shapes(words)), fc=colour, lw=0, label=words))


@lru_cache(maxsize=256)
def _shapes(words: str) -> TextPath:
    # This font comes with matplotlib, and has the suits.
    return TextPath((0, 0), words, 1, FontProperties(family=["DejaVu Sans"]))
