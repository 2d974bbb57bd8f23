"""Playouts: whole games by a greedy player that sees no hidden card, for estimating the score.

This is no search. It is in the kernel because a hint needs thousands of playouts.
"""

from typing import Any

from .actions import ACROSS, GAP, ONTO, UP, legal_actions, play
from .intrinsics import count, lowest, scramble
from .jit import Ints, entry_point, helper
from .state import EARLIER, HEEL, Problem, State, heel_top
from .talon import cards_turned, in_reach


@entry_point
def play_out(
    fields: tuple[Any, ...],
    root: tuple[int, ...],
    cards: Ints,
    hidden: Ints,
    scores: Ints,
    seed: int,
) -> None:
    """Fill `scores`, each with a playout that may redeal as often as `root` says.

    `cards` is the heel from the bottom up, and then the talon. Before each playout, those at the
    places in `hidden` are shuffled.
    """
    problem, first = Problem(*fields), State(*root)
    for number in range(len(scores)):
        for place in range(1, len(hidden)):
            mixed = scramble((seed << 32) + (number << 6) + place, 0x1E3779B97F4A7C15)
            mixed = scramble(mixed ^ mixed >> 29, 0x3F58476D1CE4E5B9)
            one, other = hidden[place], hidden[(mixed >> 24) % (place + 1)]
            cards[one], cards[other] = cards[other], cards[one]
        talon = 0
        for place in range(len(cards)):
            if place < first.heel:
                problem.tables[HEEL + place + 1] = problem.tables[HEEL + place] | 1 << cards[place]
            else:
                problem.tables[EARLIER + cards[place]] = talon
                talon |= 1 << cards[place]
        _, columns, heads, crossed, heel, offset, _, redeals = first
        state = State(talon, columns, heads, crossed, heel, offset, 0, redeals)
        scores[number] = _score(problem, state)


@helper
def _score(problem: Problem, state: State) -> int:
    next_pass_differs = state.offset > 0
    while True:
        action = _greedy_action(problem, state)
        talon, columns, heads, crossed, heel, offset, _, redeals = state
        if heel and count(heads) < 4:  # The gap was waiting for a card that was still unseen.
            top = heel_top(problem, heel)
            state = State(talon, columns | top, heads | top, crossed, heel - 1, offset, 0, redeals)
        elif action >= 0:
            state = play(problem, state, action)
            next_pass_differs = True
        elif offset < count(talon):
            offset += cards_turned(problem, count(talon) - offset)
            state = State(talon, columns, heads, crossed, heel, offset, 0, redeals)
        elif redeals and next_pass_differs:
            state = State(talon, columns, heads, crossed, heel, 0, 0, redeals - 1)
            next_pass_differs = False
        else:
            return 52 - count(talon | columns) - heel


@helper
def _greedy_action(problem: Problem, state: State) -> int:
    """Send a card up, or else take from the heel or make a gap, or else build. -1 if none can."""
    sent, onto, across, gap, _, _ = legal_actions(problem, state)
    waste = in_reach(problem, state.talon, sent | onto | across | gap, 1 << state.offset)
    sent &= ~state.talon | waste
    if sent:
        return UP << 6 | lowest(sent)
    for movers in (heel_top(problem, state.heel), state.heads, waste):
        if onto & movers:
            return ONTO << 6 | lowest(onto & movers)
        if across & movers:
            return ACROSS << 6 | lowest(across & movers)
    return GAP << 6 | lowest(gap & waste) if gap & waste else -1
