"""How hard is Demon?"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from statistics import fmean
from typing import Any

from ...analysis.isolation import isolated
from ...model import Position, Rules, start
from ...model.rules import SWITCHES
from ..exercise import Attempt, exercise, number, require, shown
from ..puzzle_book import puzzle

YES, NO, OPEN = "winnable", "unwinnable", "unknown"
GUESSING_PUZZLES = ("build-7", "build-1")
SAMPLES = 100
# Over four standard errors, so that no right answer is unlucky.
SAMPLING_ERROR = 0.22


@exercise("6.1")
def bounds(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Count every unknown deal as lost for the first share, and as won for the second."
    for verdicts, shares in (
        ([YES, NO, OPEN, YES], [0.5, 0.75]),
        ([YES, YES, YES, NO, NO], [0.6, 0.6]),
        ([OPEN, OPEN], [0.0, 1.0]),
    ):
        attempt.expect(verdicts, gives=shares, hint=hint)


@exercise("6.2")
def missed(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Of the deals proved winnable, and only those, what share did the player not win?"
    for verdicts, wins, share in (
        ([YES, YES, NO, YES, YES], [True, False, False, False, False], 0.75),
        ([OPEN, YES, OPEN, YES, NO], [False, True, False, False, False], 0.5),
        ([YES, NO], [True, False], 0.0),
    ):
        attempt.expect(verdicts, wins, gives=share, hint=hint)


@exercise("6.3")
def strict(answer: Any) -> None:
    require(isinstance(answer, Rules), f"The answer is a set of rules, not {shown(answer)}.")
    wanted = Rules.preset("canfield").replace(partial_runs=False, passes=3)
    wrong = [name for name in SWITCHES if getattr(answer, name) != getattr(wanted, name)]
    require(
        not wrong,
        f"Your rules are `{answer.name}`, and {len(wrong)} of the nine switches must change. "
        "print(*strict.describe(), sep='\\n') puts them in words: compare those with the task.",
        start(1, answer),
    )


@exercise("6.4")
def spoilt(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Count a deal only if it was proved winnable before and proved unwinnable after."
    for before, after, count in (
        ([YES, YES, NO, YES], [NO, YES, NO, NO], 2),
        ([YES, OPEN, YES, NO], [OPEN, NO, NO, YES], 1),
        ([NO, NO], [YES, NO], 0),
    ):
        attempt.expect(before, after, gives=count, hint=hint)


@exercise("6.5", points=2)
def share_winnable(function: Any) -> None:
    attempt = Attempt(function)
    for name in GUESSING_PUZZLES:
        position = puzzle(name).position
        with isolated(0):
            share = attempt(position.view, SAMPLES)
        attempt.require(
            abs(number(share) - _exact_chance(position)) < SAMPLING_ERROR,
            f"gave {shown(share)}, which is too far out to be bad luck. "
            "Do you take a new sample each time, and divide by the number of samples?",
        )


def _exact_chance(position: Position) -> float:
    """The share of the orders of the heel's hidden cards that can be won."""
    from ...solver import decide

    heels: Iterator[Any] = (
        (*hidden, *position.heel[-1:]) for hidden in permutations(position.heel[:-1])
    )
    return fmean(decide(replace(position, heel=heel)).verdict == YES for heel in heels)
