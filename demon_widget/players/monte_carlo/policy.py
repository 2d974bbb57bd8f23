"""The expert's policy: how it chooses a move from a view. Its moves are the hints.

It looks through the hand first, if that costs nothing. While cards are hidden it starts on the best
candidate. In the endgame, when at most one card is hidden, it follows the solver. With only one
pass through the hand a win is all but impossible, so it plays for the score.
"""

from dataclasses import replace

from ... import solver
from ...model import DRAW, Card, Move, Position, View
from ..routes import Route, before, frees_heel, routes
from ..traditional_advice import book
from .candidates import Candidate
from .determinize import determinize, is_news, looking_is_free, require_view, unseen
from .distinct_plays import DistinctPlay, distinct_plays
from .elimination import best_candidate
from .memory import remembered
from .obvious import costs_nothing, obvious_moves
from .playouts import best_for_score, plays_for_score

PLENTY_OF_PASSES = 8


def expert(view: View) -> Move | None:
    """The strongest fair player. It fills in the hidden cards many times, and solves each result.

    Args:
        view: What the player knows. The move is None if the game is won or stuck.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import expert
        >>> str(expert(start(1).view))
        'draw'
    """
    route, best = choose(view)
    if not route:
        return None
    if best and None not in view.hand and not view.rules.forced_foundations:
        for move in obvious_moves(view, route.moves[0]):
            # One that frees the heel has already lost, as a candidate.
            spared = with_passes_to_spare(view)
            is_harmless = not frees_heel(view, move) and costs_nothing(spared, move, best)
            if is_harmless and not _comes_back(view, move):
                return move
    return route.moves[0]


def choose(view: View) -> tuple[Route | None, Candidate | None]:
    """The route to follow and, if elimination chose it, the candidate that won."""
    require_view(view)
    if unseen(view) <= 1:
        return _nearest_win(view) or book.route(view), None
    if is_looking(view):
        return Route((), (), DRAW, view.columns, len(view.waste)), None
    choices = distinct_plays(with_passes_to_spare(view))
    if not choices:
        return None, None
    if plays_for_score(view):
        return choices[best_for_score(tuple(choices))], None
    best = _best(tuple(choices))
    route = choices[best.play]
    # Where moves are forced, a play may send the waste's card up, so drawing first can matter.
    if route.draws and not view.rules.forced_foundations:
        later, other = _choice_after(view, route.draws[0])
        if later and not later.draws and later.move.card and later.move.source != "waste":
            return later._replace(turned=len(view.waste)), other
    return route, best


@remembered(256)
def _best(plays: tuple[DistinctPlay, ...]) -> Candidate:
    best = best_candidate(plays)
    others = tuple(play for play in plays if play != best.play)
    return _best(others) if others and _comes_back(*best.play) else best


@remembered(1024)
def _comes_back(view: View, move: Move) -> bool:
    """Whether the move sends a card up that the same plan would spend the grace to fetch."""
    if move.target != "foundation" or not view.grace_left or plays_for_score(view):
        return False
    return _first_grace(view, move) is move.card


@remembered(2048)
def _first_grace(view: View, move: Move) -> Card | None:
    """The card that the expert fetches back after a move, before it has seen another."""
    while move.source != "foundation":
        position = determinize(view, 0).play(move)
        if is_news(view, position.view) or position.only_grace_left:
            return None
        view, following = position.view, expert(position.view)
        if following is None or (unseen(view) <= 1 and _may_spare_the_grace(view)):
            return None
        if following.card:
            return _first_grace(view, following)
        move = following
    return move.card


@remembered(64)
def _choice_after(view: View, draw: Move) -> tuple[Route | None, Candidate | None]:
    """Drawing can tip a close choice towards a play that needed no drawing, so look ahead."""
    return choose(determinize(view, 0).play(draw).view)


def is_looking(view: View) -> bool:
    """Whether `expert` is still taking its free look through the hand."""
    return unseen(view) > 1 and looking_is_free(with_passes_to_spare(view))


def with_passes_to_spare(view: View) -> View:
    """The view with no limit on passes, if the limit is too far off to matter."""
    if (view.passes_left or 0) <= PLENTY_OF_PASSES:
        return view
    return replace(view, rules=view.rules.replace(passes=None), passes_left=None)


def _nearest_win(view: View) -> Route | None:
    """The nearest route that is proved to keep the win, with the grace only if it must be.

    One hidden card is no secret, so the only determinization is the real position.
    """
    if endgame_verdict(determinize(view, 0)) == "unwinnable":
        return None
    tries = [(replace(view, grace_left=False), False)] if _may_spare_the_grace(view) else []
    undone = None
    for judged, grace in [*tries, (view, False), (view, True)]:
        for route in routes(judged):
            if (route.move.source == "foundation") == grace and _keeps_win(judged, route):
                if not _comes_back(before(judged, route), route.move):
                    return route
                undone = undone or route
    return undone


def _may_spare_the_grace(view: View) -> bool:
    spared = determinize(replace(view, grace_left=False), 0)
    return view.grace_left and endgame_verdict(spared) != "unwinnable"


def _keeps_win(view: View, route: Route) -> bool:
    return endgame_verdict(determinize(before(view, route), 0).play(route.move)) == "winnable"


def endgame_verdict(position: Position) -> "solver.Verdict":
    return verdict_within(position, solver.BUDGETS.endgame)


@remembered(1024)
def verdict_within(position: Position, max_states: int) -> "solver.Verdict":
    return solver.probe(position, max_states).verdict
