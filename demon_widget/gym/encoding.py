"""Views and moves as numbers, for a learner. `docs/gym.md` gives the layout.

Ranks are counted from the base and columns have no numbers, so that what is learnt on one deal
holds on the next.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..model import PACK, Card, Move, View
from ..model.cards import FULL_FOUNDATIONS, Pile
from ..model.needs import neighbour
from ..model.reachability import talon

CARDS, MANY_REDEALS = len(PACK), 10
# Where each row of an observation starts. A row has a number for each card.
UP, HEEL, COLUMN, HEAD, FOOT, CROSSED, TALON, PLACE, COUNTS = range(0, 9 * CARDS, CARDS)
OBSERVATION_SIZE = COUNTS + 6
# The same for actions. ONTO and UNDER each have a second row, for a heart or a spade.
SEND_UP, ONTO, _, TO_GAP, UNDER, _, TURN = range(0, 7 * CARDS, CARDS)
ACTIONS = TURN + 1


@cache
def _numbers(base: int) -> list[int]:
    """Each card's place in a row, by the card's index."""
    return [card.index // 13 * 13 + (card.rank - base) % 13 for card in PACK]


def _is_second_twin(card: Card) -> bool:
    return card.suit in "HS"


def action_of(move: Move, columns: tuple[Pile, ...], base: int) -> int:
    if move.card is None:
        return TURN
    if other := neighbour(move, columns):
        row = (UNDER if move.under else ONTO) + CARDS * _is_second_twin(other)
    else:
        row = TO_GAP if move.column else SEND_UP
    return row + _numbers(base)[move.card.index]


def observe(view: View) -> NDArray[np.float32]:
    number, most_in_talon = _numbers(view.base), view.rules.hand_size
    observation = np.zeros(OBSERVATION_SIZE, np.float32)
    # Setting one item of a memoryview is several times quicker than setting one of an array.
    cells = observation.data
    for foundation, height in zip(FULL_FOUNDATIONS[view.base], view.heights, strict=True):
        first = UP + number[foundation[0].index]
        observation[first : first + height] = 1
    if view.heel and (top := view.heel[-1]):
        cells[HEEL + number[top.index]] = 1
    for column in filter(None, view.columns):
        cells[HEAD + number[column[0].index]] = cells[FOOT + number[column[-1].index]] = 1
        is_crossed = False
        for card in column:
            cells[COLUMN + number[card.index]] = 1
            cells[CROSSED + number[card.index]] = is_crossed
            is_crossed = _is_second_twin(card)
    for place, seen in enumerate(talon(view), 1):
        if seen:
            cells[TALON + number[seen.index]] = 1
            cells[PLACE + number[seen.index]] = place / most_in_talon  # type: ignore[call-overload]
    observation[COUNTS:] = (
        len(view.heel) / view.rules.heel_size,
        len(view.hand) / most_in_talon,
        len(view.waste) / most_in_talon,
        view.grace_left,
        view.turned_over,
        1 if view.passes_left is None else min(view.passes_left / MANY_REDEALS, 1),
    )
    return observation
