"""Plays: a card's move together with the drawing and shuttling that reach it.

Two thirds of a game's moves are draws, and a strategy that chooses among moves must plan them
itself. A play is what reinforcement learning calls a *macro-action*, and the view that it leaves is
an *afterstate*: the table once the player has acted, and before luck has.
"""

from dataclasses import dataclass, field
from functools import cached_property

from ..model import REDEAL, Move, View
from ..model.needs import landing
from ..model.position import AnyTable, unchecked_play
from .monte_carlo.determinize import require_view
from .routes import Route, after_idling, routes

# With gaps to move runs into, the columns can have thousands of arrangements.
MOST_SHUTTLES = 2


@dataclass(frozen=True, repr=False)
class Play:
    """A card's move, with the idle moves that lead to it. Get them from `plays`.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import plays
        >>> play = plays(start(1).view)[0]
        >>> play.move, play.after.columns[3], play.after.heel[-1]
        (3C-4, (4H, 3C), None)
    """

    _view: View = field(hash=False)
    _approach: Route

    @property
    def move(self) -> Move:
        """The last move, which gets somewhere. It is a draw only if that shows something new."""
        return self._approach.move

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move, in order."""
        return self._approach.moves

    @cached_property
    def after(self) -> View:
        """The view that follows, with None for any card that the play would turn up."""
        return follow(self._view, self._approach)

    def __repr__(self) -> str:
        return f"<Play: {' '.join(map(str, self.moves))}>"


def plays(view: View) -> list[Play]:
    """Every play, nearest first. There is none once the game is won or stuck.

    A strategy may return one in place of a move. Each card is offered once for each place that it
    can go to, by the shortest way. A play that needs over two shuttles is offered only if there is
    no other.

    Args:
        view: What the player knows, or a play's `after`.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import plays
        >>> plays(start(1).view)
        [<Play: 3C-4>, <Play: draw>]
    """
    require_view(view, settled=False)
    return [Play(view, route) for route in distinct_routes(view)]


def distinct_routes(view: View) -> list[Route]:
    nearest: dict[tuple[object, ...], Route] = {}
    for route in routes(view, MOST_SHUTTLES):
        nearest.setdefault(landing(route.move, route.columns), route)
    return list(nearest.values())


def follow(table: AnyTable, route: Route) -> AnyTable:
    """A view, or the position behind it, after a route. The idle moves are made in one step."""
    if route.shuttles or route.draws:
        table = after_idling(table, route, turned_over=REDEAL in route.draws)
    return unchecked_play(table, route.move)
