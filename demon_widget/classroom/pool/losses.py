"""Where each game lost the win: `review`'s bisection, for a whole class at once.

Games of one deal pass through the same positions, so they share one table of verdicts. Every game
gets the small searches before any gets a large one, and the work can pause after any search.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from threading import Event
from weakref import WeakKeyDictionary

from ...model import Game, Position
from ...solver import Verdict, decide
from ...solver.backend import BUDGETS
from ...solver.losing_move import Bisection


class _Pause(Exception):
    """The slice of time is over. The next one starts again, from the table."""


class LossSearch:
    """The games must not change. `bounds` may be read while another thread calls `advance`."""

    def __init__(self) -> None:
        # Each position's verdict, and the largest budget that it has had.
        self._known: dict[Position, tuple[Verdict, int]] = {}
        # A watched folder's games are replaced whenever they are saved again.
        self._bounds: WeakKeyDictionary[Game, Bisection] = WeakKeyDictionary()
        self._rounds_done: WeakKeyDictionary[Game, int] = WeakKeyDictionary()

    def bounds(self, game: Game) -> Bisection:
        fresh = Bisection(game.positions)
        fresh.learn(len(game.moves), "winnable" if game.position.won else "unknown")
        return self._bounds.setdefault(game, fresh)

    def is_done(self, game: Game) -> bool:
        return self.bounds(game).exact or self._rounds_done.get(game) == len(BUDGETS.review_rounds)

    def advance(self, games: Sequence[Game], pause_at: float, stop: Event) -> None:
        """Search until about this time. The clock decides when to pause, and never a verdict."""
        with suppress(_Pause):
            for done, budget in enumerate(BUDGETS.review_rounds):
                for game in games:
                    if self._rounds_done.get(game, 0) == done and not self.is_done(game):
                        bounds = self.bounds(game)
                        for number, position in enumerate(game.positions):
                            bounds.learn(number, self._known.get(position, ("unknown", 0))[0])
                        bounds.narrow(partial(self._decide, budget, pause_at, stop))
                        self._rounds_done[game] = done + 1

    def _decide(self, budget: int, pause_at: float, stop: Event, position: Position) -> Verdict:
        verdict, tried = self._known.get(position, ("unknown", 0))
        if verdict == "unknown" and tried < budget:
            verdict = decide(position, budget, stop=stop).verdict
            if not stop.is_set():
                self._known[position] = verdict, budget
            if stop.is_set() or time.monotonic() >= pause_at:
                raise _Pause
        return verdict
