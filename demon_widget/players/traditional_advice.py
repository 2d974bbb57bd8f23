"""The book: a rule-based player, with five pieces of traditional advice that can be switched."""

from dataclasses import dataclass

from ..model import DRAW, Card, Move, View
from .routes import Route, frees_heel, makes_room_for_heel, routes


@dataclass(frozen=True)
class Book:
    """A strategy that follows the advice that is switched on. `book_with` makes one."""

    empty_heel: bool
    hold_back: bool
    build: bool
    mind_threes: bool
    keep_grace: bool

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value not in (True, False):
                raise ValueError(f"{name} is True or False, not {value!r}")

    def __call__(self, view: View) -> Move | None:
        route = self.route(view)
        return route.moves[0] if route else None

    @property
    def __name__(self) -> str:
        dropped = [name for name, followed in vars(self).items() if not followed]
        return "book without " + ", ".join(dropped) if dropped else "book"

    def route(self, view: View) -> Route | None:
        """The best route by the book. It shuttles twice only if once is not enough."""
        near: list[Route] = []
        for route in routes(view):
            if near and len(route.shuttles) > max(1, len(near[0].shuttles)):
                break
            near.append(route)
        return min(near, key=lambda route: self._rank(view, route), default=None)

    def _rank(self, view: View, route: Route) -> tuple[object, ...]:
        """Lower is better. Idle moves change only the distance, as `routes` requires."""
        move = route.move
        goes_up = move.target == "foundation"
        builds = move.source == "waste" and not goes_up
        from_heel = frees_heel(view, move, route.columns)
        for_heel = from_heel or makes_room_for_heel(view, move)
        return (
            self.keep_grace and move.source == "foundation",
            self.keep_grace and move.source == "foundation" and not for_heel,
            not for_heel if self.empty_heel else from_heel,
            self.hold_back and goes_up and _still_wanted(view, move.card),
            not self.build and builds,
            move is DRAW,
            -route.turned if self.mind_threes and _shifts_threes(view, move) else -99,
            len(route.draws),
            not goes_up,
            len(route.shuttles),
        )


def _still_wanted(view: View, card: Card | None) -> bool:
    """Whether the card is so far ahead of the other colour that its cards may need it."""
    assert card is not None
    clubs, diamonds, hearts, spades = view.heights
    lowest = min(clubs, spades) if card.red else min(diamonds, hearts)
    return (card.rank - view.base) % 13 > lowest + 1


def _shifts_threes(view: View, move: Move) -> bool:
    """Taking a card changes every three after it, so the last that can be played goes first."""
    return move.source == "waste" and view.rules.draw_count == 3 and view.passes_left is None


def book_with(
    *,
    empty_heel: bool = True,
    hold_back: bool = True,
    build: bool = True,
    mind_threes: bool = True,
    keep_grace: bool = True,
) -> Book:
    """The `book` strategy with some advice switched off.

    Args:
        empty_heel: Play the heel's card, or make a place for it, first and not last.
        hold_back: Do not send up a card that others may need, while there is anything else to do.
        build: Build from the waste on a column whenever you can, not just as a last resort.
        mind_threes: Take the last playable card of a pass first, which keeps the earlier threes.
        keep_grace: Use the grace only when nothing else is left, not at the first chance.

    Example:
        >>> from demon_widget.players import book_with
        >>> book_with(hold_back=False).__name__
        'book without hold_back'
    """
    return Book(empty_heel, hold_back, build, mind_threes, keep_grace)


book = book_with()
