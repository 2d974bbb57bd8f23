"""Win probability: the chance that `expert` would win, estimated from the view alone.

The share of determinizations that the solver wins is calibrated by logistic regression.
"""

import math
from statistics import fmean
from typing import Any

from ... import solver
from ...model import Game, Move, View
from ...model.given_games import view_of
from .determinize import after, determinize, looking_is_free, require_view, unseen
from .evaluate import Trial, states_for, trial_of_move, values
from .memory import remembered
from .playouts import plays_for_score, scores
from .policy import choose, endgame_verdict, expert, with_passes_to_spare

CHANCE_LABEL = "Estimated chance of winning by following the hints"

# A solver wins determinizations that no fair player could, and misses wins that take long to find.
# These weights on `evidence` correct for both. They come from scripts/fit_chances.py.
WEIGHTS = (0.77, 1.309, -0.037, 0.001, -0.061, 0.354)
_KNOWN = {"winnable": 1.0, "unwinnable": 0.0, "unknown": 0.25}


def chance(view: View | Game | Any) -> float:
    """The estimated chance, from 0 to 1, of winning from here by following the hints.

    Args:
        view: What the player knows; or a game or a board, of which only that is used.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import chance
        >>> chance(start(1, "casino").view) < 0.02
        True
    """
    require_view(view := view_of(view))
    return _chance(view)


def rank_moves(view: View | Game | Any) -> list[tuple[Move, float]]:
    """Each legal move with the estimated chance of winning after it, best first.

    Chances are rounded to hundredths. Among equals, the hinted move comes first. A game of one pass
    can hardly be won, so there each move has the score to expect instead.

    Args:
        view: What the player knows; or a game or a board, of which only that is used.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import rank_moves
        >>> sorted(str(move) for move, chance in rank_moves(start(1).view))
        ['3C-4', 'draw']
    """
    hinted = expert(view := view_of(view))
    worth = _score_after if plays_for_score(view) else chance_after
    ranked = [(move, round(worth(view, move), 2)) for move in view.legal_moves()]
    return sorted(ranked, key=lambda pair: (-pair[1], pair[0] != hinted))


def _score_after(view: View, move: Move) -> float:
    return fmean(scores(view, move))


def evidence(view: View, found: list[float]) -> tuple[float, ...]:
    """What the estimate goes on: the determinizations' mean value, what is hidden, the rules."""
    share = math.fsum(found) / len(found)
    blind = 0 if looking_is_free(with_passes_to_spare(view)) else view.hand.count(None)
    # A share of 0 or 1 in a few determinizations is no certainty.
    doubt = 0.25 / solver.BUDGETS.chance
    odds = math.log((share + doubt) / (1 - share + doubt))
    return 1, odds, view.heel.count(None), blind, view.rules.forced_foundations, view.grace_left


def calibrated(view: View, found: list[float]) -> float:
    """The chance of winning, given the values that were `found` for a view's determinizations."""
    terms = zip(WEIGHTS, evidence(view, found), strict=True)
    return 1 / (1 + math.exp(-math.fsum(weight * value for weight, value in terms)))


def expected_values(view: View) -> list[float]:
    """The values of what the expert would do."""
    return _values(view, expected_trial(view))


def expected_trial(view: View) -> Trial:
    _, best = choose(view)
    return best.trial if best else trial_of_move(with_passes_to_spare(view), None)


def _values(view: View, trial: Trial) -> list[float]:
    return values(trial, range(solver.BUDGETS.chance), states_for(view))


@remembered(4096)
def _chance(view: View) -> float:
    if view.status != "playing":
        return float(view.won)
    if unseen(view) <= 1:
        return _KNOWN[endgame_verdict(determinize(view, 0))]
    return calibrated(view, expected_values(view))


def chance_after(view: View, move: Move) -> float:
    """The chance once a move is made, but before any card that it shows is seen."""
    if unseen(view) <= 1:
        return _chance(determinize(view, 0).play(move).view)
    then = after(view, move)
    if then is not None:
        return _chance(then)
    # A look that costs nothing leaves the chance as it is, on average.
    if move.card is None and looking_is_free(view):
        return _chance(view)
    return calibrated(view, _values(view, trial_of_move(with_passes_to_spare(view), move)))
