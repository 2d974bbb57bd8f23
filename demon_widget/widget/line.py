"""A line of moves on show, and how far along it the game is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from ..model import Game, IllegalMoveError, Move, NotationError, Position
from ..model.record import MAX_MOVES

Stride = tuple[Sequence[Move], str]
"""What one press of Next plays, and that in words."""


class Line:
    def __init__(self, title: str, game: Game, strides: Sequence[Stride]) -> None:
        self.title = title
        self.moves = tuple(move for moves, _ in strides for move in moves)
        self._words = [words for _, words in strides]
        self._ends = list(accumulate(len(moves) for moves, _ in strides))
        self._history = game.moves
        self.played = 0

    def follow(self, game: Game) -> bool:
        """Find the game's place on the line. Returns False if it has left it."""
        moves = game.moves
        self.played = len(moves) - len(self._history)
        return self.played >= 0 and moves == self._history + self.moves[: self.played]

    @property
    def next_stride(self) -> Stride:
        """What is left of the stride that the game is in."""
        for end, words in zip(self._ends, self._words, strict=True):
            if end > self.played:
                return self.moves[self.played : end], words
        return (), "that is the end of the line"

    @property
    def previous_stop(self) -> int:
        """The move number, in the game, that Back returns to."""
        return len(self._history) + max((end for end in self._ends if end < self.played), default=0)


def single_strides(position: Position, moves: Iterable[Move | str] | str) -> list[Stride]:
    """Check a line and describe it a move at a time, which gives no hidden card away."""
    if isinstance(moves, str):
        moves = re.sub(r"(->|[-–^→])", r" \1 ", moves.replace(",", " "))
        moves = re.findall(r"\S+(?: +(?:->|[-–^→]) +\S+)?", moves)
    if not isinstance(moves, Iterable):
        raise TypeError(f'A line is a list of moves, such as ["draw", "7H-F"], not {moves!r:.60}')
    strides: list[Stride] = []
    for number, given in enumerate(moves, start=1):
        if number > MAX_MOVES:
            raise ValueError(f"A line holds at most {MAX_MOVES:,} moves")
        try:
            move = position.read_move(given)
        except (IllegalMoveError, NotationError) as error:
            raise type(error)(f"Move {number} of this line cannot be played. {error}") from None
        strides.append(((move,), position.describe(move)))
        position = position.play(move)
    return strides
