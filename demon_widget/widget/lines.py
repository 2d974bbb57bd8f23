"""Lines of moves on show, cut into steps; and the line that finishes a certain win."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from ..model import Game, Move, Position
from ..model.steps import Aside, Step, grouped_steps


class Line:
    """A line starts from the moves that stood when it was shown, which can still be undone."""

    def __init__(self, title: str, game: Game, steps: Sequence[Step]) -> None:
        self.title = title
        self.moves = tuple(move for moves, _ in steps for move in moves)
        self._words = [words for _, words in steps]
        self._ends = list(accumulate(len(moves) for moves, _ in steps))
        self._history = game.moves
        self._position = game.position
        self._place = 0
        """Negative while the game is short of the line's start."""
        self.purpose = ""
        """What it is for, if it is a hint's plan."""
        self.aims: Sequence[tuple[int, str]] = ()
        """For each aim of a long line, the number of moves at its end, and its words."""
        self.ending = "that is the end of the line"
        self.sequel: Any = None
        """The help that is offered at its end."""

    @property
    def is_hint(self) -> bool:
        return bool(self.purpose)

    @property
    def aside(self) -> Aside:
        return Aside()

    @property
    def aim(self) -> tuple[str, int] | None:
        """The heading of the present aim, and the move number at its end."""
        for number, (end, aim) in enumerate(self.aims, 1):
            if self._place < end:
                return f"Stage {number} of {len(self.aims)}: {aim}", len(self._history) + end
        return None

    @property
    def played(self) -> int:
        return max(0, self._place)

    @property
    def steps(self) -> int:
        return len(self._ends)

    @property
    def steps_played(self) -> int:
        return bisect_right(self._ends, self._place)

    @property
    def ahead(self) -> tuple[Move, ...]:
        return (self._history + self.moves)[len(self._history) + self._place :]

    def follow(self, game: Game) -> bool:
        """Find the game's place on the line. Returns False if it is off it."""
        moves = game.moves
        self._position, self._place = game.position, len(moves) - len(self._history)
        return moves == (self._history + self.moves)[: len(moves)]

    @property
    def next_step(self) -> Step:
        """What is left of the step that the game is in."""
        if self._place < 0:
            move = self._history[self._place]
            start = f"the line starts after move {len(self._history)}"
            return Step((move,), f"{start}. To get back there: {self._position.describe(move)}")
        if not (left := self._rest_of_step()):
            return Step((), self.ending)
        return Step(left, self._words_of(left))

    def _words_of(self, moves: tuple[Move, ...]) -> str:
        if self._place in (0, *self._ends):
            return self._words[self.steps_played]
        return grouped_steps(self._position, moves)[0].words

    def _rest_of_step(self) -> tuple[Move, ...]:
        return self.moves[self._place : next((e for e in self._ends if e > self._place), 0)]

    @property
    def previous_stop(self) -> int:
        """The move number, in the game, that Back returns to."""
        earlier = (end for end in self._ends if end < self._place)
        return len(self._history) + max(earlier, default=min(0, self._place))


class Lines:
    """The lines that a board keeps: one of any kind, and a hint's plan over it."""

    def __init__(self) -> None:
        self._kept: list[Line] = []
        self._followed: list[Line] = []

    @property
    def on_show(self) -> Line | None:
        """Redo may take the game off a line, and Undo bring it back."""
        return self._followed[-1] if self._followed else None

    def put(self, line: Line | None) -> None:
        under = [old for old in self._followed if not old.is_hint] if line and line.is_hint else []
        self._kept = self._followed = [*under, line] if line else []

    def dismiss(self) -> None:
        self._kept = self._followed = self._followed[:-1]

    def follow(self, game: Game, *, new_move: bool) -> None:
        self._followed = [line for line in self._kept if line.follow(game)]
        if new_move:
            self._kept = self._followed


@lru_cache(maxsize=64)
def finishing_line(position: Position) -> tuple[Move, ...]:
    """A win by sending cards up and turning the hand, with no decision left to make; or ().

    It is looked for only when every card's place is known, so the offer gives nothing away.
    """
    view = position.view
    # A single unseen card is known by elimination.
    if (*view.heel, *view.hand).count(None) > 1:
        return ()
    line: list[Move] = []
    idle_redeals = 0
    while not position.won:
        move = _routine_move(position)
        if move is None or idle_redeals == 2:
            return ()
        after = position.play(move)
        if after.score > position.score:
            idle_redeals = 0
        elif move.target == "hand":
            idle_redeals += 1
        line.append(move)
        position = after
    return tuple(line)


def _routine_move(position: Position) -> Move | None:
    moves = position.legal_moves()
    going_up = (move for move in moves if move.target == "foundation")
    turning = (move for move in moves if move.source == "hand")
    return next(going_up, None) or next(turning, None)
