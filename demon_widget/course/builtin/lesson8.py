"""A player that learns."""

from collections.abc import Callable
from functools import cache
from math import isfinite
from numbers import Real
from operator import mul
from statistics import fmean, pstdev
from typing import Any

import demon_widget as demon
from demon_widget import View
from demon_widget.course.authoring import Attempt, Exercises, require, sample_positions, shown

TRIAL_DEALS = range(1001, 1101)
WINS_NEEDED = 15
FEATURES, ROLLOUTS = 6, 20

exercises = Exercises()


@exercises.add("8.1")
def heel_plays(function: Any) -> None:
    attempt = Attempt(function)
    hint = "It must hold each play whose `after` has a shorter heel, even by filling a gap."
    for view in _views():
        shorter = [
            play for play in demon.players.plays(view) if len(play.after.heel) < len(view.heel)
        ]
        attempt.expect(view, gives=shorter, hint=hint)


@exercises.add("8.2", points=2)
def look_ahead(function: Any) -> None:
    def cards_up(view: View) -> float:
        return view.score

    def short_columns(view: View) -> float:
        return -sum(map(len, view.columns))

    attempt = Attempt(function)
    for view in _views():
        options = demon.players.plays(view)
        for value in (cards_up, short_columns):
            choice = attempt(view, _for_views_only(value))
            attempt.require(
                isinstance(choice, demon.players.Play) and choice in options,
                f"gave {shown(choice)}, but must give one of players.plays(view).",
            )
            attempt.require(
                value(choice.after) == max(value(play.after) for play in options),
                f"chose {choice}, but another play's `after` has a higher value.",
            )


@exercises.add("8.3")
def rollout_value(function: Any) -> None:
    attempt = Attempt(function)
    hint = f"Make {ROLLOUTS} rollouts from this view, and divide their sum by {ROLLOUTS}."
    for view in _views()[::10]:
        attempt.expect(view, gives=fmean(demon.players.rollouts(view, ROLLOUTS)), hint=hint)


@exercises.add("8.4", points=2)
def refit(function: Any) -> None:
    import numpy as np

    attempt = Attempt(function)
    rows = [[1.0, 8.0], [3.0, -2.0], [4.0, 0.0], [9.0, 5.0], [-6.0, 1.0]]
    for scores, best in (([9, 30, 7, 12, 8], [1, 3]), ([20, 5, 41, 6, 13], [0, 2, 4])):
        result = attempt(np.array(rows), scores, len(best))
        is_a_pair = isinstance(result, list | tuple) and len(result) == 2
        attempt.require(is_a_pair, f"gave {shown(result)}, but must give `centre, spread`.")
        columns = list(zip(*(rows[place] for place in best), strict=True))
        wanted = {"centre": list(map(fmean, columns)), "spread": list(map(pstdev, columns))}
        for name, given in zip(wanted, result, strict=True):
            attempt.require(
                np.shape(given) == (len(columns),),
                f"gave {shown(given)} as the {name}, which needs a number for each column. "
                "Did you use axis=0?",
            )
            attempt.require(
                np.allclose(given, wanted[name]),
                f"gave {shown(given)} as the {name}, which is not right. "
                "Use only the rows with the highest scores, which argsort puts last.",
            )


@exercises.add("8.5", points=3)
def my_weights(answer: Any) -> None:
    weights = answer.tolist() if hasattr(answer, "tolist") else answer
    require(
        isinstance(weights, list | tuple)
        and len(weights) == FEATURES
        and all(isinstance(weight, Real) and isfinite(weight) for weight in weights),
        f"It must be a list of {FEATURES} numbers, as `learn` gives, and not {shown(answer)}.",
    )

    def value(view: View) -> float:
        scores = demon.players.rollouts(view, ROLLOUTS)
        counts = view.score, len(view.heel), view.grace_left, view.hand.count(None)
        return float(sum(map(mul, (*counts, fmean(scores), max(scores)), weights)))

    def learner(view: View) -> "demon.players.Play":
        return max(demon.players.plays(view), key=lambda play: value(play.after))

    attempt, wins = Attempt(learner), 0
    for deal in TRIAL_DEALS:
        if attempt.play([deal])[0].status == "won":
            wins += 1
        if wins == WINS_NEEDED:
            break
    require(
        wins >= WINS_NEEDED,
        f"These weights win {wins} of {len(TRIAL_DEALS)} deals, and need {WINS_NEEDED}. "
        "Train for more generations, or with a larger population.",
    )


@cache
def _views() -> list[View]:
    return [position.view for position in sample_positions() if position.status == "playing"]


def _for_views_only(value: Callable[[View], float]) -> Callable[[View], float]:
    """Passing the play itself is the usual slip, and Python's own error would not explain it."""

    def checked(view: Any) -> float:
        require(isinstance(view, View), "`value` needs a view: give it play.after.")
        return value(view)

    checked.__name__ = value.__name__
    return checked
