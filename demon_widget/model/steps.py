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


class Aside(NamedTuple):
    """A remark beside a step. It is a key move if the win is proved to depend on it."""

    words: str = ""
    is_key: bool = False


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


def cut_into_steps(turns: Iterable[tuple[Move, bool]]) -> list[tuple[Move, ...]]:
    """From each move and whether it scores. A run of draws is one step, up to any that scores."""
    steps: list[tuple[Move, ...]] = []
    is_drawing = False
    for move, scores in turns:
        run = steps.pop() if is_drawing and not move.card else ()
        steps.append((*run, move))
        is_drawing = not (move.card or scores)
    return steps


def grouped_steps(position: Position, moves: Iterable[Move | str]) -> list[Step]:
    """A line as it is stepped through. The words may name hidden cards."""
    positions, turns = [position], []
    for written in moves:
        before = positions[-1]
        positions.append(before.play(move := before.read_move(written)))
        turns.append((move, positions[-1].score > before.score))
    steps, end = [], 0
    for run in cut_into_steps(turns):
        end += len(run)
        before, after = positions[end - 1 : end + 1]
        words = before.describe(run[0]) if run[0].card else _drawing_words(run, before, after)
        steps.append(Step(run, words))
    return steps


def _drawing_words(run: tuple[Move, ...], before: Position, after: Position) -> str:
    if run[-1] == REDEAL:
        return "draw to the end of the hand and redeal" if run[1:] else before.describe(REDEAL)
    shown = before.hand[-before.cards_turned(len(before.hand))]
    outcome = " and goes up" if after.score > before.score else ""
    redeal = "redeal, then " if run[0] == REDEAL else ""
    on_the_way = ", redealing on the way" if REDEAL in run[1:] else ""
    return f"{redeal}draw until {shown.symbol} shows{outcome}{on_the_way}"
