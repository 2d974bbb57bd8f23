"""Steps: a line of moves as a person would read it out."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .errors import IllegalMoveError, NotationError
from .formats.saved_game import MAX_MOVES
from .moves import REDEAL, Move
from .position import Position


class Step(NamedTuple):
    """What one press of Next plays, and that in words."""

    moves: tuple[Move, ...]
    words: str


def single_steps(position: Position, moves: Iterable[Move | str] | str) -> list[Step]:
    """Check a line and describe it a move at a time, which gives no hidden card away."""
    if isinstance(moves, str):
        moves = re.sub(r"(->|[-–^→])", r" \1 ", moves.replace(",", " "))
        moves = re.findall(r"\S+(?: +(?:->|[-–^→]) +\S+)?", moves)
    if not isinstance(moves, Iterable):
        raise TypeError(f'A line is a list of moves, such as ["draw", "7H-F"], not {moves!r:.60}')
    steps: list[Step] = []
    for number, given in enumerate(moves, start=1):
        if number > MAX_MOVES:
            raise ValueError(f"A line holds at most {MAX_MOVES:,} moves")
        try:
            move = position.read_move(given)
        except (IllegalMoveError, NotationError) as error:
            raise type(error)(f"Move {number} of this line cannot be played. {error}") from None
        steps.append(Step((move,), position.describe(move)))
        position = position.play(move)
    return steps


def grouped_steps(position: Position, moves: Iterable[Move | str]) -> list[Step]:
    """A run of draws is one step, unless one forces a card up. It may name hidden cards."""
    steps: list[Step] = []
    run: tuple[Move, ...] = ()
    for written in moves:
        move = position.read_move(written)
        after = position.play(move)
        if move.card:
            run = ()
            steps.append(Step((move,), position.describe(move)))
        else:
            del steps[len(steps) - bool(run) :]
            run = (*run, move)
            steps.append(Step(run, _drawing_words(run, position, after)))
            if after.score > position.score:
                run = ()
        position = after
    return steps


def _drawing_words(run: tuple[Move, ...], before: Position, after: Position) -> str:
    if run[-1] == REDEAL:
        return "draw to the end of the hand and redeal" if run[1:] else before.describe(REDEAL)
    shown = before.hand[-before.cards_turned(len(before.hand))]
    outcome = " and goes up" if after.score > before.score else ""
    redeal = "redeal, then " if run[0] == REDEAL else ""
    on_the_way = ", redealing on the way" if REDEAL in run[1:] else ""
    return f"{redeal}draw until {shown.symbol} shows{outcome}{on_the_way}"
