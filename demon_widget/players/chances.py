"""Estimates of the chance that `expert` would win, from the view alone."""

from __future__ import annotations

import math

from ..model import Move, View
from .coach import decide, expert, verdict, with_passes_to_spare
from .foresight import after, looking_is_free, require_view, sample, unseen
from .memory import remembered
from .sampling import BEST_LOSS, budget, marks

CHANCE_LABEL = "Estimated chance of winning by following the hints"

# A solver wins samples that no fair player could, and misses wins that take long to find. These
# weights on `evidence` correct for both: a logistic regression on 350 games from deal 100501.
WEIGHTS = (1.67, 1.16, -0.126, -0.027)
_KNOWN = {"winnable": 1.0, "unwinnable": 0.0, "unknown": 0.25}


def chance(view: View) -> float:
    """The estimated chance, from 0 to 1, of winning from here by following the hints."""
    require_view(view)
    return _chance(view)


def rank_moves(view: View) -> list[tuple[Move, float]]:
    """Each legal move with the estimated chance of winning after it, best first.

    Chances are rounded to hundredths. Among equals, the hinted move comes first.
    """
    hinted = expert(view)
    ranked = [(move, round(_chance_after(view, move), 2)) for move in view.legal_moves()]
    return sorted(ranked, key=lambda pair: (-pair[1], pair[0] != hinted))


def evidence(view: View, move: Move | None) -> tuple[float, ...]:
    """What the estimate goes on: the odds that a sample is won, and how much is hidden."""
    found = marks(view, move, budget().batches)
    wins = math.fsum(mark for mark in found if mark > BEST_LOSS)
    odds = (wins + 0.25) / (len(found) - wins + 0.25)
    blind = 0 if looking_is_free(view) else view.hand.count(None)
    return 1, math.log(odds), view.heel.count(None), blind


@remembered(4096)
def _chance(view: View) -> float:
    if view.status != "playing":
        return float(view.won)
    if unseen(view) <= 1:
        return _KNOWN[verdict(sample(view, 0))]
    _, route = decide(view)
    return _estimate(*route[-1]) if route else _estimate(view, None)


def _chance_after(view: View, move: Move) -> float:
    if unseen(view) <= 1:
        return _chance(sample(view, 0).play(move).view)
    then = after(view, move)
    if then is not None:
        return _chance(then)
    # A look that costs nothing leaves the chance as it is, on average.
    return _chance(view) if move.card is None and looking_is_free(view) else _estimate(view, move)


def _estimate(view: View, move: Move | None) -> float:
    terms = zip(WEIGHTS, evidence(with_passes_to_spare(view), move), strict=True)
    return 1 / (1 + math.exp(-math.fsum(weight * value for weight, value in terms)))
