"""Cards as data."""

from itertools import product
from typing import Any

from demon_widget import Card
from demon_widget.course.authoring import (
    PACK,
    Attempt,
    Exercises,
    MistakeError,
    sample_positions,
    showing,
)

exercises = Exercises()


@exercises.add("2.1")
def opposite_colours(function: Any) -> None:
    hint = "Try all four pairs: red and black, black and red, two reds, two blacks."
    _try_every_pair(Attempt(function), lambda card, other: card.red != other.red, hint)


@exercises.add("2.2")
def next_rank(function: Any) -> None:
    attempt = Attempt(function)
    for rank in range(1, 14):
        hint = "Ranks run from 1 (ace) to 13 (king), and then start again."
        attempt.expect(rank, gives=rank % 13 + 1, hint=hint)


@exercises.add("2.3")
def fits(function: Any) -> None:
    hint = "Look at the colours, at which card is the higher, and at kings and aces."
    _try_every_pair(Attempt(function), Card.fits_on, hint)


@exercises.add("2.4")
def count_red(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Do both red suits count? Is every card looked at before the function returns?"
    for position in sample_positions()[5::7]:
        for pile in filter(None, (position.waste[-3:], *position.columns, position.waste)):
            attempt.expect(pile, gives=sum(card.red for card in pile), hint=hint, picture=position)
    attempt.expect((), gives=0, hint="This pile is empty.")


@exercises.add("2.5", points=2)
def columns_for(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Columns are numbered from 1, only a column's foot counts, and two may fit."
    for position in sample_positions():
        for card in (*position.heel[-1:], *position.waste[-1:]):
            feet = enumerate((column[-1:] for column in position.columns), start=1)
            numbers = [number for number, foot in feet if foot and card.fits_on(foot[0])]
            attempt.expect(card, position, gives=numbers, hint=hint, any_order=True)


@exercises.add("2.6", points=2)
def goes_up(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Find that suit's foundation in the picture. Which card does it need next?"
    for position in sample_positions():
        for pile in filter(None, (position.heel, position.waste, *position.columns)):
            attempt.expect(pile[-1], position, gives=position.goes_up(pile[-1]), hint=hint)


def _try_every_pair(attempt: Attempt, truth: Any, hint: str) -> None:
    # A pair that fits comes first, since it makes the clearest first complaint.
    pairs = sorted(product(PACK, PACK), key=lambda pair: not pair[0].fits_on(pair[1]))
    for card, other in (pair for pair in pairs if pair[0] is not pair[1]):
        try:
            attempt.expect(card, other, gives=truth(card, other), hint=hint)
        except MistakeError as mistake:
            where = (
                f"(In the picture, {card.symbol} is on the heel and {other.symbol} in column 1.)"
            )
            raise MistakeError(f"{mistake}\n{where}", showing(card, other)) from None
