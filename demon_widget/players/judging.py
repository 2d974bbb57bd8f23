"""Judging a move on what could be seen, as backgammon programs do.

A move's *loss* is what it gives up against the hint. A quick estimate picks out suspect moves. Each
then gets a second look on fresh determinizations, as a move picked for looking bad would look bad
on the same ones. Only a loss that stands clear of the noise is a fault.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from .. import solver
from ..model import Move, View
from .monte_carlo.determinize import determinize, unseen
from .monte_carlo.evaluate import Trial, states_for, trial_of_move, values
from .monte_carlo.obvious import trial_with
from .monte_carlo.playouts import plays_for_score, scores
from .monte_carlo.policy import choose, endgame_verdict, expert, with_passes_to_spare
from .monte_carlo.win_probability import calibrated, chance, chance_after, expected_trial
from .plans import planned_move

Judgement = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS: tuple[Judgement, ...] = ("inaccuracy", "mistake", "blunder")
# The least loss for each of those: as a chance of winning, and in cards where the score is the aim.
CHANCE_LOST: tuple[float, ...] = (0.03, 0.1, 0.2)
CARDS_LOST: tuple[float, ...] = (0.25, 1, 2)
STANDARD_ERRORS = 2


class Comparison(NamedTuple):
    """The outlook with the hint and with another move. Their gap is good to `margin`."""

    before: float
    after: float
    margin: float = math.inf

    @property
    def loss(self) -> float:
        return max(0, self.before - self.after)

    @property
    def is_clear(self) -> bool:
        return self.loss > self.margin


class Judged(NamedTuple):
    best: Move | None
    comparison: Comparison
    judgement: Judgement


def outlook(view: View) -> float:
    """The chance of winning or, where the game is played for the score, the expected score."""
    if not plays_for_score(view):
        return chance(view)
    hinted = expert(view)
    return fmean(scores(view, hinted, seed=1)) if hinted else view.score


def judge(view: View, move: Move) -> Judged:
    """The hinted move, and how a legal move compares with it."""
    hinted, before = expert(view), outlook(view)
    if hinted is None or move == hinted:
        return Judged(hinted, Comparison(before, before), "best" if hinted else "good")
    if plays_for_score(view) or before - (after := chance_after(view, move)) >= CHANCE_LOST[0]:
        found = second_look(view, move)
    else:
        found = Comparison(before, after)
    return Judged(hinted, found, grade(view, found.loss if found.is_clear else 0))


def grade(view: View, loss: float) -> Judgement:
    worst = bisect_right(CARDS_LOST if plays_for_score(view) else CHANCE_LOST, loss)
    return FAULTS[worst - 1] if worst else "good"


def is_sound(view: View, move: Move) -> bool:
    """Whether a move is shown to be about as good as the hint. Doubt is not enough."""
    before, after, margin = second_look(view, move)
    at_worst = grade(view, before - after + margin)
    return grade(view, before - after) == "good" and at_worst in ("good", "inaccuracy")


def second_look(view: View, move: Move) -> Comparison:
    if plays_for_score(view):
        hints, own = (scores(view, each, seed=1) for each in (expert(view), move))
        return _paired(fmean(hints), fmean(own), hints, own)
    if unseen(view) <= 1:
        position = determinize(view, 0)
        is_proved = "unknown" not in map(endgame_verdict, (position, position.play(move)))
        return Comparison(chance(view), chance_after(view, move), 0 if is_proved else math.inf)
    spared, (_, best) = with_passes_to_spare(view), choose(view)
    _, _, then, reveals = planned_move(view, move)
    trials = [trial_of_move(spared, move) if reveals else expected_trial(then)]
    # The player is not blamed if the hint's plan still works, and the expert fails to find it.
    if best and move.card and not reveals and (same := trial_with(spared, move, best)):
        trials.append(same)
    better = _fresh_values(view, expected_trial(view))
    worse = max((_fresh_values(view, trial) for trial in trials), key=sum)
    is_over = not reveals and then.status != "playing"
    after = 0 if is_over else calibrated(view if reveals else then, worse)
    return _paired(calibrated(view, better), after, better, worse)


def _fresh_values(view: View, trial: Trial) -> list[float]:
    used = max(solver.BUDGETS.chance, *solver.BUDGETS.rounds)
    return values(trial, range(used, used + solver.BUDGETS.second_look), states_for(view))


def _paired(
    before: float, after: float, better: Sequence[float], worse: Sequence[float]
) -> Comparison:
    """The margin comes from the pairs that the two estimates rest on, and is put on their scale."""
    gaps = [one - other for one, other in zip(better, worse, strict=True)]
    gap, error = fmean(gaps), stdev(gaps) / math.sqrt(len(gaps))
    scale = (before - after) / gap if gap * (before - after) > 0 else 1
    margin = STANDARD_ERRORS * error * scale if gap > 0 or before <= after else math.inf
    return Comparison(before, after, margin)


def change_in_words(view: View, before: float, after: float) -> str:
    """As in "your chance of winning from about 60% to 35%"."""
    if plays_for_score(view):
        return f"the score to expect from {before:.1f} to {after:.1f}"
    return f"your chance of winning from about {before:.0%} to {after:.0%}"
