"""Dead-end detection by relaxation: a cheap proof that a state is lost.

A *relaxation* is an easier game. In this one nothing is ever used up: a card may be built on a
column and also go up, a foot takes any number of cards, and a card that could show once can show
for ever. Planning calls that a delete relaxation. No choice can then do harm, so there is nothing
to search: each set below only grows, and holds every card that any real line could put there. If a
card cannot go up even so, the state is a dead end.
"""

from .actions import NEVER
from .bitboards import (
    ALL,
    BASE_CARDS,
    LAST_CARDS,
    children,
    next_up,
    pairs,
    parents,
    successors,
    tops,
)
from .intrinsics import count, lowest
from .jit import helper
from .state import EARLIER, Problem, State, covered, foundation_cards, heel_top, uncoverable

# Bit n stands for the nth card of the talon.
_EVERY_THIRD = sum(1 << place for place in range(0, 39, 3))


@helper
def is_dead_end(problem: Problem, state: State) -> bool:
    """Whether the relaxed game is lost.

    A last card (a king, when aces are the base) that lies on a base card can only hop between the
    two base cards of that colour, so one of those suits cannot get going until it has gone up.
    The grace can fetch a lone base card back, so what must wait is that suit's second card. Each
    choice of suit is tried.
    """
    pinned = pairs(parents(state.columns & ~state.heads & LAST_CARDS))
    seconds = successors(pinned) & ~foundation_cards(problem, state)
    black, red = seconds & successors(0b11), seconds & ~successors(0b11)
    while True:
        reds = red
        while True:
            if not _relaxed_game_is_lost(problem, state, black & -black | reds & -reds):
                return False
            reds &= reds - 1
            if not reds:
                break
        black &= black - 1
        if not black:
            return True


@helper
def _relaxed_game_is_lost(problem: Problem, state: State, held_back: int) -> bool:
    up = foundation_cards(problem, state)
    beyond_grace = up ^ tops(up) if state.grace else ALL
    buildable = ALL if problem.build_on_base else ALL ^ BASE_CARDS
    heel, heads = state.heel, state.heads
    arrived = 0  # Cards that can come into the columns.
    freed = loosened = 0  # Talon cards that can be played, and that can surely show.
    drawn = -1 if problem.draw_count == 1 else _EVERY_THIRD
    showing = drawn << state.offset | 1 << count(state.talon)
    redeals = state.redeals > 0 or not problem.count_passes
    if redeals:
        showing |= drawn
    while True:
        before = up, arrived, freed, heel
        feet = arrived | _uncovered(problem, state, up, arrived)
        fits = pairs(children(feet & buildable))
        pinned = pairs(parents(state.columns & ~state.heads & ~up & LAST_CARDS))
        up_next = up | next_up(up) & ~(successors(pinned) & held_back)

        # A talon card shows if a draw stops at it, if the card on it is played, or if cards
        # played before it shift it to the end of a three. Two of those can shift it anywhere.
        waiting = state.talon & (fits | up_next) & ~freed
        while waiting & ~loosened:
            card = lowest(waiting & ~loosened)
            waiting ^= 1 << card
            earlier = state.talon & problem.tables[EARLIER + card]
            place = count(earlier) + 1
            shift = count(freed & earlier) if redeals else 0
            if (
                showing >> place & 1
                or 0 < place % 3 <= shift
                or (problem.last_two_singly and count(state.talon & ~freed & ~earlier) <= 2)
            ):
                freed |= 1 << card
                showing |= 1 << place - 1
                if shift:
                    loosened |= state.talon & ~earlier
        freed |= waiting

        # A heel card that cannot be played leaves only by becoming a head, and then stays one.
        # Four such heads block the heel. A grace under one of them may let it move.
        graces = up & ~beyond_grace
        stuck = heads & ~(fits | up)
        room = count(stuck) - (pairs(children(graces & fits)) & stuck != 0) < 4
        top = heel_top(problem, heel)
        if not top and ((room and problem.late_gaps != NEVER) or not pinned | state.talon & ~freed):
            return False  # A gap takes any card, or nothing is left that could block.
        if top and (room or top & (up_next | fits if problem.heel_to_column else up_next)):
            heel -= 1
            arrived |= top
            heads |= top

        arrived |= fits & (freed | graces) | graces & pairs(parents(heads & up))
        up |= up_next & (feet | freed)
        if before == (up, arrived, freed, heel):
            return True


@helper
def _uncovered(problem: Problem, state: State, up: int, arrived: int) -> int:
    """The column cards that can be uncovered, once `up` has gone and `arrived` can take runs."""
    lying = state.columns & ~state.heads & ~up
    if problem.partial_runs:
        return state.columns & uncoverable(state.columns | arrived, lying)
    return state.columns & ~covered(lying, state.crossed)
