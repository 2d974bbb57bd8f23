"""The talon: the waste and the hand as one row. Here, draws are folded into actions.

Drawing never changes the order of the talon, and does not affect any other move. So one action
plays any talon card that drawing can reach. Under `forced_foundations` a drawn card may be forced
up, so there each draw is an action. Where passes are limited, a redeal is an action.
"""

from .intrinsics import count, lowest
from .jit import helper
from .state import EARLIER, OFFSETS, REACH, Problem, State, talon_size

# Enough to go through the hand twice, a card at a time.
MOST_TURNS = 2 * OFFSETS + 2


@helper
def reach(problem: Problem, state: State) -> int:
    """The sizes that drawing can give the waste, as a set."""
    return problem.tables[REACH + talon_size(problem, state.talon) * OFFSETS + state.offset]


@helper
def in_reach(problem: Problem, talon: int, cards: int, offsets: int) -> int:
    """Those of `cards` that top the waste at one of `offsets`."""
    found = cards & talon & problem.loose
    cards &= talon ^ found
    while cards:
        card = lowest(cards)
        found |= (offsets >> count(talon & problem.tables[EARLIER + card]) + 1 & 1) << card
        cards &= cards - 1
    return found


@helper
def can_turn(problem: Problem, state: State) -> bool:
    """Whether TURN, a draw or a redeal, is an action here."""
    if problem.forced and state.offset < count(state.talon):
        return True
    return state.offset > 0 and (state.redeals > 0 if problem.count_passes else problem.forced)


@helper
def cards_turned(problem: Problem, hand: int) -> int:
    if hand >= problem.draw_count:
        return problem.draw_count
    return 1 if problem.last_two_singly else hand


@helper
def draws_between(problem: Problem, size: int, offset: int, wanted: int) -> int:
    """The draws and redeals that bring the waste from `offset` cards to `wanted`."""
    moves = 0
    while offset != wanted:
        offset = 0 if offset == size else offset + cards_turned(problem, size - offset)
        moves += 1
    return moves
