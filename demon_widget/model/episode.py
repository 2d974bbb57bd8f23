"""An episode: one game played by a strategy, and the rules for when it is over.

The game's own rules end it when it is won or stuck. A strategy could also draw and shuttle for
ever, so an episode is cut off, as "stalled", after a long run of moves with no progress.
"""

from typing import Literal

from .moves import DRAW, Move
from .piles import AnyPiles
from .position import Position, View
from .reachability import Status

STALL_MOVES = 100


class Episode:
    """The `position` after the `moves` so far. Play on while its `status` is "playing"."""

    def __init__(self, start: Position) -> None:
        self.position = start
        self.moves: list[Move] = []
        self.status: Status | Literal["stalled"] = start.status
        self._idle_moves = 0

    def play(self, move: Move | str) -> None:
        """Play a move. A refused move raises an error and changes nothing."""
        before = self.position.view
        move = before.read_move(move)
        self.position = self.position.play(move)
        self.moves.append(move)
        self._idle_moves = self._idle_moves + 1 if tally(before) == tally(self.position) else 0
        if not (self._idle_moves and _drew_past_nothing(before, move)):
            self.status = _status(self.position.view)
        if self.status == "playing" and self._idle_moves == STALL_MOVES:
            self.status = "stalled"


def tally(table: AnyPiles) -> tuple[object, ...]:
    """What progress changes, by a move or by the refills and forced moves that follow it."""
    return table.heights, len(table.heel), len(table.hand) + len(table.waste)


# Searching for a way to progress costs as much as the rest of a move. These spare most searches.
def _drew_past_nothing(before: View, move: Move) -> bool:
    """A draw can end a game only by showing the last of the hand, or by burying a useful card."""
    return (
        move is DRAW
        and len(before.hand) > before.rules.draw_count
        and not any(other.source in ("waste", "column") for other in before.legal_moves())
    )


def _status(view: View) -> Status:
    in_reach = any(move.source in ("heel", "waste", "foundation") for move in view.legal_moves())
    return "playing" if in_reach else view.status
