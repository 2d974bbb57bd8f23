"""How hard is Demon?"""

from collections.abc import Iterator
from dataclasses import fields, replace
from itertools import permutations
from statistics import fmean
from typing import Any

import demon_widget as demon
from demon_widget import Position, Rules, course, start
from demon_widget.course.authoring import Attempt, Exercises, read_number, require, shown

YES, NO, OPEN = "winnable", "unwinnable", "unknown"
GUESSING_PUZZLES = ("build-7", "build-1")
SAMPLES = 100
# Over four standard errors, so that no right answer is unlucky.
SAMPLING_ERROR = 0.22

exercises = Exercises()


@exercises.add("6.1")
def bounds(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Count every unknown deal as lost for the first share, and as won for the second."
    for verdicts, shares in (
        ([YES, NO, OPEN, YES], [0.5, 0.75]),
        ([YES, YES, YES, NO, NO], [0.6, 0.6]),
        ([OPEN, OPEN], [0.0, 1.0]),
    ):
        attempt.expect(verdicts, gives=shares, hint=hint)


@exercises.add("6.2")
def missed(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Of the deals proved winnable, and only those, what share did the player not win?"
    for verdicts, wins, share in (
        ([YES, YES, NO, YES, YES], [True, False, False, False, False], 0.75),
        ([OPEN, YES, OPEN, YES, NO], [False, True, False, False, False], 0.5),
        ([YES, NO], [True, False], 0.0),
        # A player may win a deal that the solver gave up on.
        ([OPEN, YES, YES, YES, YES], [True, True, False, False, False], 0.75),
    ):
        attempt.expect(verdicts, wins, gives=share, hint=hint)


@exercises.add("6.3")
def strict(answer: Any) -> None:
    require(isinstance(answer, Rules), f"The answer is a set of rules, not {shown(answer)}.")
    wanted = Rules.preset("canfield").replace(partial_runs=False, passes=3)
    wrong = [s for s in fields(Rules) if getattr(answer, s.name) != getattr(wanted, s.name)]
    require(
        not wrong,
        f"Your rules are `{answer.name}`, and {len(wrong)} of the switches must change. "
        "print(*strict.describe(), sep='\\n') puts them in words: compare those with the task.",
        start(1, answer),
    )


@exercises.add("6.4")
def spoilt(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Count a deal only if it was proved winnable before and proved unwinnable after."
    for before, after, count in (
        ([YES, YES, NO, YES], [NO, YES, NO, NO], 2),
        ([YES, OPEN, YES, NO], [OPEN, NO, NO, YES], 1),
        ([NO, NO], [YES, NO], 0),
    ):
        attempt.expect(before, after, gives=count, hint=hint)


@exercises.add("6.5", points=2)
def share_winnable(function: Any) -> None:
    attempt = Attempt(function)
    for name in GUESSING_PUZZLES:
        position = course.puzzle(name).position
        share = attempt(position.view, SAMPLES, seed=0)
        attempt.require(
            abs(read_number(share) - _exact_chance(position)) < SAMPLING_ERROR,
            f"gave {shown(share)}, which is too far out to be bad luck. "
            "Do you take a new sample each time, and divide by the number of samples?",
        )
    certain = course.puzzle("hold-1").position
    hint = "Every card is known here, so all the samples are the same. Do you take just n of them?"
    for position, n, share in ((certain, 3, 1.0), (certain.play("QH-F"), 2, 0.0)):
        attempt.expect(position.view, n, gives=share, hint=hint)
    share = attempt(course.puzzle(GUESSING_PUZZLES[0]).position.view, 1, seed=0)
    attempt.require(share in (0, 1), f"gave {shown(share)}, which one sample cannot give.")


def _exact_chance(position: Position) -> float:
    """The share of the orders of the heel's hidden cards that can be won."""
    heels: Iterator[Any] = (
        (*hidden, *position.heel[-1:]) for hidden in permutations(position.heel[:-1])
    )
    return fmean(demon.solve(replace(position, heel=heel)).verdict == YES for heel in heels)
