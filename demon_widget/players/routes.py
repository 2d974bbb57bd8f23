"""Routes: the ways of making progress from a view, found by breadth-first search.

Drawing cards already seen and shuttling runs between columns are *idle*: a player could do them
for ever. A *route* is a few idle moves and then one that makes *progress*, which lowers

    (grace left, cards in the heel, hand and waste, cards off the foundations, unseen cards)

in lexicographic order. No move raises that measure, so a game holds only so many routes. A
player that has no memory must still finish each one that it starts. This is why it does:

    After the first idle move of a route, the rest of it is a route of the new view. So a
    player who ranks routes by what they end in, and then by nearness, holds a better one after
    every idle move than before, and can never meet the same view twice.

There is a route exactly when the status is "playing".
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..model import DRAW, REDEAL, Move, View, movegen
from ..model.cards import KINDS, Pile
from ..model.moves import card_move
from ..model.position import AnyTable
from ..model.reachability import idle_stops, talon

ANY_KIND = range(KINDS)


class Route(NamedTuple):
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


def routes(view: View, most_shuttles: float = math.inf) -> Iterator[Route]:
    """Every route, nearest first. It goes past `most_shuttles` only until it has found one."""
    stops = [(stop, stop.card and view.goes_up(stop.card)) for stop in idle_stops(view)]
    here = len(view.waste)
    arrangements: list[tuple[tuple[Move, ...], tuple[Pile, ...]]] = [((), view.columns)]
    seen = {frozenset(view.columns)}
    has_found = False
    while arrangements and not (has_found and len(arrangements[0][0]) > most_shuttles):
        found, further = [], []
        for shuttles, columns in arrangements:
            moves = [*movegen.heel_moves(view, columns), *movegen.foot_moves(view, columns)]
            for source, start, target in movegen.run_moves(view, columns):
                move = card_move(columns[source][start], "column", target + 1)
                after = movegen.after_run_move(columns, source, start, target)
                if _sets_off_a_card(view, after[source]):
                    moves.append(move)
                elif frozenset(after) not in seen:
                    seen.add(frozenset(after))
                    further.append(((*shuttles, move), after))
            if view.grace_left:
                moves += movegen.grace_moves(view, columns)
            found += [Route(shuttles, (), move, columns, here) for move in moves]
            # Most cards fit nowhere, which their kind shows at a glance.
            kinds = {(each[-1].kind - 1) % KINDS for each in columns} if all(columns) else ANY_KIND
            for (draws, turned, card), goes_up in stops:
                if card and not goes_up and card.kind not in kinds:
                    continue
                for move in movegen.waste_moves(view, columns, card) if card else (DRAW,):
                    found.append(Route(shuttles, draws, move, columns, turned))
        yield from sorted(found, key=lambda route: len(route.draws))
        arrangements, has_found = further, has_found or bool(found)


def before(view: View, route: Route) -> View:
    """The view once the route's idle moves have been made.

    A hand that has all been seen counts as turned over: the redeal would tell nothing new.
    """
    return after_idling(view, route, turned_over=None not in view.hand)


def after_idling(table: AnyTable, route: Route, *, turned_over: bool) -> AnyTable:
    cards = talon(table)
    return type(table)(
        table.rules,
        table.base,
        table.heights,
        table.heel,
        route.columns,
        cards[route.turned :][::-1],
        cards[: route.turned],  # type: ignore[arg-type]  # Idle draws turn only seen cards.
        table.grace_left,
        table.passes_left and table.passes_left - (REDEAL in route.draws),
        table.turned_over or turned_over,
    )


def frees_heel(view: View, move: Move, columns: tuple[Pile, ...] = ()) -> bool:
    """Whether the move plays the heel's top card, or makes a gap for it, from these columns."""
    heads = [column[0] for column in columns or view.columns] if view.heel else []
    return move.source == "heel" or move.card in heads


def makes_room_for_heel(view: View, move: Move) -> bool:
    """Whether the heel's top card could follow the card that this move plays."""
    top = view.heel[-1] if view.heel else None
    if top is None or move.card is None or move.under:
        return False
    if move.target == "foundation":
        return top.suit == move.card.suit and top.rank == move.card.rank % 13 + 1
    return move.source != "column" and view.rules.heel_to_column and view.builds_on(top, move.card)


def _sets_off_a_card(view: View, left: Pile) -> bool:
    """Whether leaving a column like this brings a refill or a forced move."""
    if not left:
        return bool(view.heel)
    return view.rules.forced_foundations and view.goes_up(left[-1])
