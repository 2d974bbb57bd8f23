"""What can be foreseen from a view, and what must be guessed."""

from __future__ import annotations

from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from ..model import PACK, Card, Move, Position, View
from ..model.cards import Pile
from .plans import hand_order


def sample(view: View, number: int) -> Position:
    """The view's `number`th sample. Views that hide the same cards get the same guess at them."""
    return view.sample(_Shuffler(number))


@lru_cache(maxsize=1024)
def guess(hidden: Pile, number: int) -> Pile:
    """The `number`th order of some hidden cards, the next to be seen first.

    That card matters most, so each card takes its turn there, and only the rest are left to luck.
    """
    if not hidden:
        return ()
    first = sorted(hidden, key=_places(0).__getitem__)[number % len(hidden)]
    rest = sorted(set(hidden) - {first}, key=_places(number + 1).__getitem__)
    return (first, *rest)


@cache
def _places(seed: int) -> dict[Card, float]:
    # Of Random's methods, only random() is promised to be the same on every Python.
    rng = Random(seed)
    return {card: rng.random() for card in PACK}


class _Shuffler(NamedTuple):
    number: int

    def shuffle(self, cards: list[Card]) -> None:
        cards[:] = guess(tuple(cards), self.number)


def after(view: View, move: Move) -> View | None:
    """The view after a move, or None if the move shows a hidden card."""
    then = sample(view, 0).play(move).view
    return then if unseen(then) == unseen(view) else None


def unseen(view: View) -> int:
    """How many cards have not been seen."""
    return view.heel.count(None) + view.hand.count(None)


def looking_is_free(view: View) -> bool:
    """Whether there are cards to see in the hand, and a whole pass would come back to here."""
    return None in view.hand and len(view.waste) in free_stops(view)


def free_stops(view: View) -> list[int]:
    """The sizes of the waste during a whole pass, if a pass is sure to change nothing."""
    if view.passes_left is not None:
        return []
    cards = hand_order(view)
    stops = [0]
    while stops[-1] < len(cards):
        stops.append(stops[-1] + view.cards_turned(len(cards) - stops[-1]))
        top = cards[stops[-1] - 1]
        if view.rules.forced_foundations and (top is None or view.goes_up(top)):
            return []
    return stops


def require_view(view: object) -> None:
    """Refuse a position or a game, whose hidden cards a fair player must not be given."""
    if not isinstance(view, View):
        raise TypeError(
            f"This needs a View, not a {type(view).__name__}: "
            "pass position.view, or game.position.view"
        )
