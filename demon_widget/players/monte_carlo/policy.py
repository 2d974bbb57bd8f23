"""The expert's policy: how it chooses a move from a view. Its moves are the hints.

It looks through the hand first, if that costs nothing. While cards are hidden it starts on the best
candidate. In the endgame, when at most one card is hidden, it follows the solver. With only one
pass through the hand a win is all but impossible, so it plays for the score.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from ...model import DRAW, Move, Position, View
from ..routes import Route, before, routes
from ..traditional_advice import book
from .determinize import determinize, looking_is_free, require_view, unseen
from .distinct_plays import distinct_plays
from .elimination import best_candidate
from .evaluate import Trial, budgets
from .memory import remembered
from .playouts import best_for_score, plays_for_score

if TYPE_CHECKING:
    from ...solver import Verdict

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
    route, _ = choose(view)
    return route.moves[0] if route else None


def choose(view: View) -> tuple[Route | None, Trial | None]:
    """The route to follow and, if elimination chose it, the trial of the candidate that won."""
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
    best = best_candidate(tuple(choices))
    route = choices[best.play]
    # Where moves are forced, a play may send the waste's card up, so drawing first can matter.
    if route.draws and not view.rules.forced_foundations:
        later, trial = _choice_after(view, route.draws[0])
        if later and not later.draws and later.move.card and later.move.source != "waste":
            return later._replace(turned=len(view.waste)), trial
    return route, best.trial


@remembered(64)
def _choice_after(view: View, draw: Move) -> tuple[Route | None, Trial | None]:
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
    # Or the nearest play might send up a card that only the grace could then bring back.
    spared = replace(view, grace_left=False)
    can_spare = view.grace_left and endgame_verdict(determinize(spared, 0)) != "unwinnable"
    tries = [(spared, False)] if can_spare else []
    for judged, grace in [*tries, (view, False), (view, True)]:
        for route in routes(judged):
            if (route.move.source == "foundation") == grace and _keeps_win(judged, route):
                return route
    return None


def _keeps_win(view: View, route: Route) -> bool:
    return endgame_verdict(determinize(before(view, route), 0).play(route.move)) == "winnable"


@remembered(512)
def endgame_verdict(position: Position) -> "Verdict":
    from ...solver.api import probe

    return probe(position, budgets().endgame).verdict
