"""The player who goes by the book: five pieces of traditional advice, each with a switch."""

from __future__ import annotations

from dataclasses import dataclass

from ..model import DRAW, Card, Move, View
from .plans import Plan, plans, takes_from_heel


@dataclass(frozen=True, kw_only=True)
class Book:
    """A strategy that follows the advice that is switched on."""

    empty_heel: bool = True
    hold_back: bool = True
    build: bool = True
    mind_threes: bool = True
    keep_grace: bool = True

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value not in (True, False):
                raise ValueError(f"{name} is True or False, not {value!r}")

    def __call__(self, view: View) -> Move | None:
        plan = self.plan(view)
        return plan.moves[0] if plan else None

    @property
    def __name__(self) -> str:
        dropped = [name for name, followed in vars(self).items() if not followed]
        return "book without " + ", ".join(dropped) if dropped else "book"

    def plan(self, view: View) -> Plan | None:
        """The best plan by the book. It shuttles twice only if once is not enough."""
        near: list[Plan] = []
        for plan in plans(view):
            if near and len(plan.shuttles) > max(1, len(near[0].shuttles)):
                break
            near.append(plan)
        return min(near, key=lambda plan: self._rank(view, plan), default=None)

    def _rank(self, view: View, plan: Plan) -> tuple[object, ...]:
        """Lower is better. Idle moves change only the distance, as `plans` requires."""
        move = plan.move
        goes_up = move.target == "foundation"
        builds = move.source == "waste" and not goes_up
        for_heel = takes_from_heel(view, plan) or _makes_room_for_heel(view, move)
        return (
            self.keep_grace and move.source == "foundation",
            self.keep_grace and move.source == "foundation" and not for_heel,
            not for_heel if self.empty_heel else takes_from_heel(view, plan),
            self.hold_back and goes_up and _still_wanted(view, move.card),
            not self.build and builds,
            move is DRAW,
            -plan.turned if self.mind_threes and _shifts_threes(view, move) else -99,
            len(plan.draws),
            not goes_up,
            len(plan.shuttles),
        )


def _makes_room_for_heel(view: View, move: Move) -> bool:
    top = view.heel[-1] if view.heel else None
    if top is None or move.card is None or move.under:
        return False
    if move.target == "foundation":
        return top.suit == move.card.suit and top.rank == move.card.rank % 13 + 1
    return move.source != "column" and view.rules.heel_to_column and view.builds_on(top, move.card)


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
    """The `book` strategy with some advice switched off, such as `book_with(hold_back=False)`.

    empty_heel: play the heel's card, or make a place for it, first and not last.
    hold_back: do not send up a card that others may need, while there is anything else to do.
    build: build from the waste on a column whenever you can, not just as a last resort.
    mind_threes: take the last playable card of a pass first, which keeps the earlier threes.
    keep_grace: use the grace only when nothing else is left, not at the first chance.
    """
    return Book(
        empty_heel=empty_heel,
        hold_back=hold_back,
        build=build,
        mind_threes=mind_threes,
        keep_grace=keep_grace,
    )


book = Book()
