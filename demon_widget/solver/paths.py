"""Paths in plain Python: the kernel's actions, one at a time, outside any search."""

from collections.abc import Iterable, Iterator

from ..model import Move, Position
from .encode import bit_numbers
from .kernel.actions import ACROSS, GAP, ONTO, TURN, UNDER, UNDER_ACROSS, UP, legal_actions, play
from .kernel.state import Problem, State
from .kernel.talon import can_turn, in_reach, reach


def onward(problem: Problem, state: State) -> Iterator[tuple[int, State]]:
    """Every legal action, with the state that it leads to."""
    actions = [TURN << 6] if can_turn(problem, state) else []
    for kind, cards in enumerate(legal_actions(problem, state)):
        cards = _at_hand(problem, state, cards)
        actions += [kind << 6 | bit for bit in range(cards.bit_length()) if cards >> bit & 1]
    return ((action, play(problem, state, action)) for action in actions)


def replayed(problem: Problem, state: State, path: Iterable[int]) -> State | None:
    """The state at the end of a path, or None if one of its actions is not legal."""
    for action in path:
        kind, card = action >> 6, 1 << (action & 63)
        if kind == TURN:
            if not can_turn(problem, state):
                return None
        elif not _at_hand(problem, state, card & legal_actions(problem, state)[kind]):
            return None
        state = play(problem, state, action)
    return state


def action_of(problem: Problem, position: Position, move: Move) -> int:
    if move.card is None:
        return TURN << 6
    number = bit_numbers(position.base)
    card, column = number[move.card.index], position.columns[(move.column or 1) - 1]
    if move.column is None or not column:
        return (GAP if move.column else UP) << 6 | card
    crosses = (card ^ number[column[0 if move.under else -1].index]) & 1
    if move.under:
        return (UNDER_ACROSS if crosses else UNDER) << 6 | card
    return (ACROSS if crosses and not problem.abstract else ONTO) << 6 | card


def _at_hand(problem: Problem, state: State, cards: int) -> int:
    return cards & ~state.talon | in_reach(problem, state.talon, cards, reach(problem, state))
