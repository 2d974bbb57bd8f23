"""Determinization: filling in a view's hidden cards, to make a position that can be solved.

Determinizations are numbered, and every candidate is tried on the same ones. That is the method of
*common random numbers*: luck that is shared cancels out when two candidates are compared.
"""

from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from ...model import PACK, Card, Move, Position, View
from ...model.cards import Pile
from ...model.piles import awaits_a_card
from ...model.reachability import free_stops


def determinize(view: View, number: int) -> Position:
    """The `number`th determinization. Views that hide the same cards get them in the same order."""
    return view.sample(_Shuffler(number))


@lru_cache(maxsize=1024)
def hidden_order(hidden: Pile, number: int) -> Pile:
    """The `number`th order of some hidden cards, the next to be seen first.

    That card matters most, so each card takes its turn there (*stratified sampling*), and only the
    rest are left to luck.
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
        cards[:] = hidden_order(tuple(cards), self.number)


def after(view: View, move: Move) -> View | None:
    """The view after a move, or None if the move shows a hidden card."""
    then = determinize(view, 0).play(move).view
    return then if unseen(then) == unseen(view) else None


def unseen(view: View) -> int:
    """How many cards have not been seen."""
    return view.heel.count(None) + view.hand.count(None)


def is_news(view: View, then: View) -> bool:
    """Whether a hidden card has shown. The last is no news: it is the one that is nowhere else."""
    return 1 < unseen(view) > unseen(then)


def looking_is_free(view: View) -> bool:
    """Whether there are cards to see in the hand, and a whole pass would come back to here."""
    return None in view.hand and len(view.waste) in free_stops(view)


def require_view(view: object, *, settled: bool = True) -> None:
    """Refuse a position or a game, whose hidden cards a fair player must not be given."""
    if not isinstance(view, View):
        raise TypeError(
            f"This needs a View, not a {type(view).__name__}: "
            "pass position.view, or game.position.view"
        )
    if settled and awaits_a_card(view):
        raise ValueError(
            "This view has a card still to be turned up. Guess it first, with view.sample().view"
        )
