"""Plans: the ways of making progress from a view.

Drawing cards already seen and shuttling runs between columns are *idle*: a player could do them
for ever. A plan is a few idle moves and then one that makes *progress*, which lowers

    (grace left, cards in the heel, hand and waste, cards off the foundations, unseen cards)

read as in a dictionary. No move raises that measure, so a game holds only so many plans. A player
that has no memory must still finish each plan it starts, and does if it obeys this rule:

    After the first idle move of a plan, the rest of it is a plan of the new view. So a player
    who ranks plans by what they end in, and then by nearness, holds a better plan after every
    idle move than before, and can never meet the same view twice.

There is a plan exactly when the status is "playing".
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..model import DRAW, REDEAL, Card, Move, View
from ..model.cards import Pile
from ..model.legal import foot_moves, grace_moves, heel_moves, run_moves, waste_moves
from ..model.moves import card_move


class Plan(NamedTuple):
    """Shuttles, then draws and at most one redeal, then the `move` that makes progress.

    `columns` and `turned`, the size of the waste, are as they will be just before `move`.
    """

    shuttles: tuple[Move, ...]
    draws: tuple[Move, ...]
    move: Move
    columns: tuple[Pile, ...]
    turned: int

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.shuttles, *self.draws, self.move)

    @property
    def distance(self) -> tuple[int, int]:
        return len(self.shuttles), len(self.draws)


def plans(view: View) -> Iterator[Plan]:
    """Every plan, nearest first."""
    stops = list(_stops(view))
    here = len(view.waste)
    arrangements: list[tuple[tuple[Move, ...], tuple[Pile, ...]]] = [((), view.columns)]
    seen = {frozenset(view.columns)}
    while arrangements:
        found, further = [], []
        for shuttles, columns in arrangements:
            moves = [*heel_moves(view, columns), *foot_moves(view, columns)]
            for move, left, after in _column_moves(view, columns):
                if _sets_off_a_card(view, left):
                    moves.append(move)
                elif frozenset(after) not in seen:
                    seen.add(frozenset(after))
                    further.append(((*shuttles, move), after))
            if view.grace_left:
                moves += grace_moves(view, columns)
            found += [Plan(shuttles, (), move, columns, here) for move in moves]
            for draws, turned, card in stops:
                for move in waste_moves(view, columns, card) if card else (DRAW,):
                    found.append(Plan(shuttles, draws, move, columns, turned))
        yield from sorted(found, key=lambda plan: len(plan.draws))
        arrangements = further


def before(view: View, plan: Plan) -> View:
    """The view once the plan's idle moves have been made.

    A hand that has all been seen counts as turned over: the redeal would tell nothing new.
    """
    cards = hand_order(view)
    redealt = REDEAL in plan.draws
    return View(
        view.rules,
        view.base,
        view.heights,
        view.heel,
        plan.columns,
        cards[plan.turned :][::-1],
        cards[: plan.turned],  # type: ignore[arg-type]  # A plan draws only cards already seen.
        view.grace_left,
        view.passes_left and view.passes_left - redealt,
        view.turned_over or None not in view.hand,
    )


def hand_order(view: View) -> tuple[Card | None, ...]:
    """The waste and the hand as one row, in the order that a pass turns them."""
    return (*view.waste, *reversed(view.hand))


def takes_from_heel(view: View, plan: Plan) -> bool:
    """Whether the plan plays the heel's top card, or makes a gap for it."""
    move = plan.move
    return move.source == "heel" or (
        bool(view.heel) and any(column[0] is move.card for column in plan.columns)
    )


def _stops(view: View) -> Iterator[tuple[tuple[Move, ...], int, Card | None]]:
    """Where idle draws can stop: the draws, the size of the waste and its top card.

    The card is None where the next draw is not idle: it shows unseen cards, or forces one up.
    """
    cards = hand_order(view)
    draws: tuple[Move, ...] = ()
    turned = len(view.waste)
    visited = set()
    while True:
        if turned and turned not in visited:
            yield draws, turned, cards[turned - 1]
        visited.add(turned)
        if turned == len(cards):
            if REDEAL in draws or view.passes_left == 0 or not cards:
                return
            draws, turned = (*draws, REDEAL), 0
        further = turned + view.cards_turned(len(cards) - turned)
        top = cards[further - 1]
        if top is None or (view.rules.forced_foundations and view.goes_up(top)):
            yield draws, turned, None
            return
        draws, turned = (*draws, DRAW), further


def _column_moves(
    view: View, columns: tuple[Pile, ...]
) -> Iterator[tuple[Move, Pile, tuple[Pile, ...]]]:
    """Each move between columns, what it leaves of its own, and all the columns after it."""
    for source, start, target in run_moves(view, columns):
        after = list(columns)
        after[target] += columns[source][start:]
        after[source] = columns[source][:start]
        yield card_move(columns[source][start], "column", target + 1), after[source], tuple(after)


def _sets_off_a_card(view: View, left: Pile) -> bool:
    """Whether leaving a column like this brings a refill or a forced move."""
    if not left:
        return bool(view.heel)
    return view.rules.forced_foundations and view.goes_up(left[-1])
