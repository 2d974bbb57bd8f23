"""Judging a move on what could be seen, as backgammon programs do.

A move's *loss* is what it gives up against the hint. A quick estimate picks out suspect moves. Each
then gets a second look on fresh determinizations, as a move picked for looking bad would look bad
on the same ones. Only the part of a loss that stands clear of the noise is judged.
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from ..model import Move, View
from .monte_carlo.determinize import determinize, unseen
from .monte_carlo.evaluate import budgets, states_for, trial_of_move, values
from .monte_carlo.playouts import plays_for_score, scores
from .monte_carlo.policy import endgame_verdict, expert, is_looking, with_passes_to_spare
from .monte_carlo.win_probability import calibrated, chance, chance_after
from .plans import plan_from, planned_move

Judgement = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS: tuple[Judgement, ...] = ("inaccuracy", "mistake", "blunder")
# The least loss for each of those: as a chance of winning, and in cards where the score is the aim.
CHANCE_LOST: tuple[float, ...] = (0.03, 0.1, 0.2)
CARDS_LOST: tuple[float, ...] = (0.25, 1, 2)
# A game has many suspects, so the usual two standard errors would blame some by luck.
STANDARD_ERRORS = 2.5


class Judged(NamedTuple):
    best: Move | None
    loss: float
    judgement: Judgement


class _Loss(NamedTuple):
    estimate: float = 0
    at_least: float = 0


def outlook(view: View) -> float:
    """The chance of winning or, where the game is played for the score, the expected score."""
    if not plays_for_score(view):
        return chance(view)
    hinted = expert(view)
    return fmean(scores(view, hinted, seed=1)) if hinted else view.score


def judge(view: View, move: Move) -> Judged:
    """The hinted move, and how a legal move compares with it."""
    hinted = expert(view)
    if hinted is None or move == hinted:
        return Judged(hinted, 0, "best" if hinted else "good")
    if plays_for_score(view):
        better, worse = (scores(view, each, seed=1) for each in (hinted, move))
        loss, limits = _paired(fmean(better) - fmean(worse), better, worse), CARDS_LOST
    else:
        loss, limits = _chance_lost(view, move), CHANCE_LOST
    worst = bisect_right(limits, loss.at_least)
    return Judged(hinted, loss.estimate, FAULTS[worst - 1] if worst else "good")


def _chance_lost(view: View, move: Move) -> _Loss:
    if unseen(view) <= 1:
        position = determinize(view, 0)
        verdicts = endgame_verdict(position), endgame_verdict(position.play(move))
        return _Loss(1, 1) if verdicts == ("winnable", "unwinnable") else _Loss()
    if chance(view) - chance_after(view, move) < CHANCE_LOST[0]:
        return _Loss()
    better = _second_look_at_plan(view)
    _, _, then, reveals = planned_move(view, move)
    if reveals:
        worse = _second_look(view, move)
    else:
        # The player is not blamed if it is the expert who goes on badly.
        worse = max(_second_look_at_plan(then), _second_look(then, None), key=sum)
    left = calibrated(view, worse) if reveals or then.status == "playing" else 0
    return _paired(calibrated(view, better) - left, better, worse)


def _second_look_at_plan(view: View) -> list[float]:
    """Values at the plan's end, where the solver can no longer prepare for the next card."""
    plan = () if is_looking(view) else plan_from(view)
    return _second_look(plan[-1].view, plan[-1].move) if plan else _second_look(view, None)


def _second_look(view: View, move: Move | None) -> list[float]:
    used = max(budgets().chance, *budgets().rounds)
    fresh = range(used, used + budgets().second_look)
    return values(trial_of_move(with_passes_to_spare(view), move), fresh, states_for(view))


def _paired(loss: float, better: Sequence[float], worse: Sequence[float]) -> _Loss:
    """A loss, with its lower bound from the pairs that it rests on. Nothing if it may be noise."""
    gaps = [one - other for one, other in zip(better, worse, strict=True)]
    gap, margin = fmean(gaps), STANDARD_ERRORS * stdev(gaps) / math.sqrt(len(gaps))
    return _Loss(loss, loss * (1 - margin / gap)) if gap > margin and loss > 0 else _Loss()
