"""Where each game lost the win: `review`'s bisection, for a whole class at once.

Games of one deal pass through the same positions, so they share one table of verdicts. Every game
gets the small searches before any gets a large one.
"""

from collections.abc import Sequence
from functools import partial
from threading import Event
from time import monotonic
from weakref import WeakKeyDictionary

from ...model import Game, Position
from ...solver import BUDGETS, Bisection, Verdict, decide


class LossSearch:
    """The games must not change. `bounds` may be read while another thread calls `advance`."""

    def __init__(self) -> None:
        # Each position's verdict, and the largest budget that it has had.
        self._known: dict[Position, tuple[Verdict, int]] = {}
        # A watched folder's games are replaced whenever they are saved again.
        self._bounds: WeakKeyDictionary[Game, Bisection] = WeakKeyDictionary()

    def bounds(self, game: Game) -> Bisection:
        fresh = Bisection(game.positions)
        fresh.learn(len(game.moves), "winnable" if game.position.won else "unknown")
        return self._bounds.setdefault(game, fresh)

    def is_done(self, game: Game) -> bool:
        bounds = self.bounds(game)
        return bounds.exact or bounds.rounds == len(BUDGETS.review_rounds)

    def advance(self, games: Sequence[Game], pause_at: float, stop: Event) -> None:
        """Search until about this time. The clock decides when to pause, and never a verdict."""
        for done, budget in enumerate(BUDGETS.review_rounds):
            for game in games:
                if (bounds := self.bounds(game)).rounds == done and not bounds.exact:
                    for number, position in enumerate(game.positions):
                        bounds.learn(number, self._known.get(position, ("unknown", 0))[0])
                    bounds.narrow(partial(self._decide, budget, stop))
                    if monotonic() >= pause_at:
                        return

    def _decide(self, budget: int, stop: Event, position: Position) -> Verdict:
        verdict, tried = self._known.get(position, ("unknown", 0))
        if verdict == "unknown" and tried < budget:
            self._known[position] = decide(position, budget, stop=stop).verdict, budget
        return self._known[position][0]
