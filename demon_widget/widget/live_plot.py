"""The progress plot that follows a board.

The page draws it, from a few characters a move. That costs a click next to nothing, cannot flicker
and needs no matplotlib.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..analysis.game_stats import is_grace, pile_sizes
from ..model import REDEAL, Game, Move, Position
from .one_way import OneWayWidget

VERDICT_LETTERS = {"winnable": "w", "unwinnable": "l", "unknown": "u"}


class LivePlot(OneWayWidget):
    def __init__(self) -> None:
        self._positions: Sequence[Position] = ()
        self._rows: list[str] = []
        super().__init__("plot", {})

    def follow(self, game: Game, verdicts: Sequence[str]) -> None:
        positions, moves = game.positions, (None, *game.moves)
        kept = min(len(positions), len(self._positions))
        while kept and positions[kept - 1] is not self._positions[kept - 1]:
            kept -= 1
        self._rows[kept:] = map(_row, positions[kept:], moves[kept:])
        self._positions = positions
        letters = "".join(VERDICT_LETTERS[verdict] for verdict in verdicts[: len(positions)])
        self._snapshot = {"rows": "".join(self._rows), "verdicts": letters}

    def __repr__(self) -> str:
        return "<A live plot of a game of Demon: run the cell to see it>"


def _row(position: Position, move: Move | None) -> str:
    """A character for the size of each pile, counted from "0", then one for the move's kind."""
    kind = "r" if move == REDEAL else "g" if is_grace(move) else "."
    return "".join(chr(ord("0") + size) for size in pile_sizes(position)) + kind
