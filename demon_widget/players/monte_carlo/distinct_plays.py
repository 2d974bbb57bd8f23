"""Distinct plays: the plays that can be made after any amount of drawing, and of moving runs.

Idle moves that can be undone change no play. So a choice that depends on the plays alone stands
while the player draws and shuttles towards it, and is worked out only once.
"""

from dataclasses import replace
from typing import NamedTuple

from ...model import DRAW, REDEAL, Move, View
from ...model.cards import Pile
from ...model.moves import card_move
from ...model.reachability import free_stops
from ..routes import Route, before, frees_heel, routes
from .determinize import after
from .memory import remembered


class DistinctPlay(NamedTuple):
    """The play, and the view once the drawing and shuttling are done."""

    view: View
    move: Move


def distinct_plays(view: View) -> dict[DistinctPlay, Route]:
    """Each different way of making progress, with the nearest route for it."""
    stops = [] if None in view.hand else free_stops(view)
    alike: dict[tuple[object, ...], list[Route]] = {}
    for route in routes(view):
        alike.setdefault(_effect(view, route, stops), []).append(route)
    return {
        _canonical(view, min(group, key=_arrangement), stops): group[0]
        for _, group in sorted(alike.items())
    }


def _effect(view: View, route: Route, stops: list[int]) -> tuple[object, ...]:
    """What a route does, leaving out what idle moves could undo."""
    move = route.move
    what = (move.card.index if move.card else -1, move.target, move.under)
    when = (_turned(route, stops), view.passes_left is not None and REDEAL in route.draws)
    if move == DRAW:  # Any shuttle can wait until the new cards have been seen.
        return (*what, *when)
    if view.rules.partial_runs is True and not view.rules.forced_foundations:
        # A run can hop between twins at will, so only the heads of the columns matter.
        heads = tuple(sorted(column[0].index for column in route.columns if column))
        if move.column:
            target = route.columns[move.column - 1]
            return (*what, *when, heads, target[0].index if move.under else bool(target))
        return (*what, *when, heads, 0)
    return (*what, *when, *_arrangement(route))


def _arrangement(route: Route) -> tuple[int, tuple[Pile, ...], Pile]:
    """The number of gaps, the columns in a fixed order, and the one that the move goes to."""
    target = route.columns[route.move.column - 1] if route.move.column else ()
    return route.columns.count(()), tuple(sorted(route.columns)), target


def _turned(route: Route, stops: list[int]) -> int:
    """The size of the waste, or 0 if the move has no use for it and drawing gives it back."""
    return 0 if route.move.source != "waste" and route.turned in stops else route.turned


def _canonical(view: View, route: Route, stops: list[int]) -> DistinctPlay:
    _, columns, target = _arrangement(route)
    move = route.move
    if move.column:
        move = card_move(move.card, move.source, columns.index(target) + 1, move.under)
    then = before(view, route._replace(columns=columns, turned=_turned(route, stops)))
    return DistinctPlay(then, move)


def reveals(play: DistinctPlay) -> bool:
    """Whether the play shows a card that was hidden."""
    view, move = play
    if view.rules.forced_foundations:
        return after(view, move) is None
    return move == DRAW or (len(view.heel) > 1 and frees_heel(view, move))


def is_grace(play: DistinctPlay) -> bool:
    return play.move.source == "foundation"


def needs_grace(play: DistinctPlay, grace: DistinctPlay) -> bool:
    """Whether a play that follows a grace could not have been taken without it."""
    card, target = play.move.card, play.move.target
    if card is None or card is grace.move.card:
        return target == "column"
    return (card, target) not in _plays_without_grace(grace.view)


@remembered(64)
def _plays_without_grace(view: View) -> set[tuple[object, ...]]:
    graceless = replace(view, grace_left=False)
    return {(each.move.card, each.move.target) for each in routes(graceless)}


@remembered(1024)
def plays_after(play: DistinctPlay) -> tuple[DistinctPlay, ...]:
    then = after(*play)
    return tuple(distinct_plays(then)) if then else ()
