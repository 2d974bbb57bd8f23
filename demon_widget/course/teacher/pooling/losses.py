"""Where each game lost the win, by bisection, as in `review`, but for a whole class at once.

Games of one deal pass through the same positions, so they share one table of verdicts. Every game
gets the small searches before any gets a large one, and the work can pause after any search.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from threading import Event
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ....model import Game, Position
from ....solver import decide
from ....solver.backend import BUDGETS


class Bounds(NamedTuple):
    """Move numbers: the last position proved winnable, or -1, and the first proved lost.

    Where none is proved lost, `lost` is one more than the game's moves.
    """

    winnable: int
    lost: int

    @property
    def exact(self) -> bool:
        return self.lost == self.winnable + 1


class LossSearch:
    """The games must not change. `bounds` may be read while another thread calls `advance`."""

    def __init__(self) -> None:
        self._winnable: dict[Position, bool] = {}
        self._tried: set[tuple[Position, int]] = set()
        # A watched folder's games are replaced whenever they are saved again.
        self._bounds: WeakKeyDictionary[Game, Bounds] = WeakKeyDictionary()
        self._rounds_done: WeakKeyDictionary[Game, int] = WeakKeyDictionary()

    def bounds(self, game: Game) -> Bounds:
        moves = len(game.moves)
        return self._bounds.get(game) or Bounds(moves if game.position.won else -1, moves + 1)

    def is_done(self, game: Game) -> bool:
        return self.bounds(game).exact or self._rounds_done.get(game) == len(BUDGETS.review_rounds)

    def advance(self, games: Sequence[Game], pause_at: float, stop: Event) -> None:
        """Search until about this time. The clock decides when to pause, and never a verdict."""
        for position, budget in self._wanted(games):
            verdict = decide(position, budget, stop=stop).verdict
            if stop.is_set():
                return
            self._tried.add((position, budget))
            if verdict != "unknown":
                self._winnable[position] = verdict == "winnable"
            if time.monotonic() >= pause_at:
                return

    def _wanted(self, games: Sequence[Game]) -> Iterator[tuple[Position, int]]:
        for done, budget in enumerate(BUDGETS.review_rounds):
            for game in games:
                if self._rounds_done.get(game, 0) == done and not self.is_done(game):
                    while position := self._next(game, budget):
                        yield position, budget
                    self._rounds_done[game] = done + 1

    def _next(self, game: Game, budget: int) -> Position | None:
        """Bring the game's bounds up to date, and choose a position between them to search."""
        positions = game.positions
        known = list(map(self._winnable.get, positions))
        winnable = max((n for n, verdict in enumerate(known) if verdict), default=-1)
        lost = known.index(False) if False in known else len(positions)
        self._bounds[game] = Bounds(winnable, lost)
        between = range(winnable + 1, lost)
        undecided = [n for n in between if (positions[n], budget) in self._tried]
        # Positions between two that were too hard are likely to be too hard as well.
        gaps = [between]
        if undecided:
            gaps = [range(between.start, undecided[0]), range(undecided[-1] + 1, lost)]
        return next((positions[gap[len(gap) // 2]] for gap in gaps if gap), None)
