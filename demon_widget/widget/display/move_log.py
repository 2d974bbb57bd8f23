"""The move log: a game's timeline, for the list of moves and the live plot.

A snapshot carries only the log's last few entries, so a click costs the same however long the game
is. The page joins them to those that it has, and asks for the whole log if they do not meet.
"""

from itertools import count

from ...analysis.measures import is_grace, pile_sizes
from ...model import REDEAL, Game, Move, Position
from ..protocol import LogEntry, LogPart
from .narration import log_words

TAIL_LENGTH = 6


class MoveLog:
    def __init__(self, *, with_undone: bool) -> None:
        self._with_undone = with_undone
        self._stamps = count()
        self._moves: tuple[Move, ...] = ()
        self._positions: list[Position] = []
        self._entries: list[LogEntry] = []

    def follow(self, game: Game) -> None:
        if not self._positions or self._positions[0] is not game.start:
            self._moves, self._positions = (), [game.start]
            self._entries = [self._entry("The deal.", game.start, None)]
        moves = game.moves + game.undone if self._with_undone else game.moves
        kept = min(len(moves), len(self._moves))
        if moves[:kept] != self._moves[:kept]:
            kept = next(at for at in range(kept) if moves[at] != self._moves[at])
        del self._positions[kept + 1 :], self._entries[kept + 1 :]
        for move in moves[kept:]:
            before = self._positions[-1]
            stages = before.steps(move)
            self._positions.append(stages[-1].position)
            self._entries.append(self._entry(log_words(before, stages), stages[-1].position, move))
        self._moves = moves

    def tail(self) -> LogPart:
        first = max(0, len(self._entries) - TAIL_LENGTH)
        return {"first": first, "entries": self._entries[first:]}

    def whole(self) -> LogPart:
        return {"first": 0, "entries": list(self._entries)}

    def _entry(self, words: str, position: Position, move: Move | None) -> LogEntry:
        return {"stamp": next(self._stamps), "words": words, "row": _row(position, move)}


def _row(position: Position, move: Move | None) -> str:
    """A character for the size of each pile, counted from "0", then one for the move's kind."""
    kind = "r" if move == REDEAL else "g" if is_grace(move) else "."
    return "".join(chr(ord("0") + size) for size in pile_sizes(position)) + kind
