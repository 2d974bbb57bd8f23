"""Chance."""

from math import comb, isclose, sqrt
from typing import Any

from demon_widget import Position, start
from demon_widget.course.authoring import Attempt, Exercises, read_number, require

THREE_PLACES = 5e-4

exercises = Exercises()


@exercises.add("3.1")
def chance_of_fit(answer: Any) -> None:
    hint = "How many cards fit on the one in column 1? How many cards could the heel's top card be?"
    _require_chance(answer, 2 / 51, hint)


@exercises.add("3.2")
def chance_of_buried(answer: Any) -> None:
    hint = "Work out the chance that all three miss the heel. A place once taken is not free."
    _require_chance(answer, 1 - comb(38, 3) / comb(51, 3), hint)


@exercises.add("3.3")
def estimate(function: Any) -> None:
    def red_heel(position: Position) -> bool:
        return position.heel[-1].red

    def low_base(position: Position) -> bool:
        return position.base < 5

    attempt = Attempt(function)
    hint = "Try each of the deals that you are given, and divide by how many there are."
    for event, deals in (
        (red_heel, range(1, 21)),
        (low_base, range(50, 80)),
        (red_heel, [7, 1, 3]),
    ):
        share = sum(event(start(deal)) for deal in deals) / len(deals)
        attempt.expect(event, deals, gives=share, hint=hint)


@exercises.add("3.4")
def margin(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Compare it with the formula: what is inside the square root, and what is outside?"
    for share, n in ((0.5, 100), (0.2, 400), (0.9, 50), (0.0, 10)):
        attempt.expect(share, n, gives=1.96 * sqrt(share * (1 - share) / n), hint=hint)


@exercises.add("3.5")
def profit(function: Any) -> None:
    attempt = Attempt(function)
    for score in (1, 10, 11, 52):
        hint = "Take what you pay from what you get back: a loss is negative."
        attempt.expect(score, gives=5 * score - 52, hint=hint)


@exercises.add("3.6", points=2)
def judge_bet(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Where is zero: below the interval of the mean profit, above it, or inside it?"
    for scores, verdict in (
        ([3, 5, 4, 6, 2, 5], "bad"),
        ([20, 24, 19, 22, 25, 21], "good"),
        ([2, 3, 52, 4, 5, 6], "unclear"),
        ([1, 2, 30, 4, 5, 6], "unclear"),
        ([10, 10, 9, 10, 9, 10], "bad"),
        ([11, 12, 11, 12, 11, 12], "good"),
        # One game that goes the other way settles nothing.
        ([3, 5, 4, 12, 2, 5, 3, 4], "bad"),
        ([20, 24, 9, 22, 25, 21, 23, 20], "good"),
        # The bet is even at 10.4 cards, not at 10 or 11.
        ([10, 10, 10, 10, 10, 11], "unclear"),
        ([11, 10, 11, 10, 11, 11, 10, 11, 10, 11, 10, 11], "unclear"),
        ([11, 11, 11, 10, 11, 11, 11, 11, 10, 11, 11, 11], "good"),
    ):
        attempt.expect(scores, gives=verdict, hint=hint)


def _require_chance(answer: Any, chance: float, hint: str) -> None:
    given = read_number(answer)
    require(0 <= given <= 1, f"A chance lies between 0 and 1, so it cannot be {given:g}.")
    require(
        isclose(given, chance, abs_tol=THREE_PLACES), f"It is not {given:.4f}. {hint}", start(1)
    )
