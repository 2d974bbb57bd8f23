"""A hint's plan or the solver's win, as a line on the board: each step says why."""

from ...model import Game, Move
from ...model.steps import Aside, Step
from ...players.plans import Plan
from ...players.walkthrough import Walkthrough
from ..lines import Line

END_OF_PLAN = "That was the whole plan. Play on, or ask for another hint."


class ToldLine(Line):
    """With a `purpose` it is a hint's, and its words name no card that is still hidden."""

    def __init__(self, title: str, game: Game, plan: Plan, purpose: str = "") -> None:
        self._walk = Walkthrough(plan, is_hint=bool(purpose))
        self._told: dict[int, tuple[str, Aside]] = {}
        super().__init__(title, game, [Step(moves, "") for moves in self._walk.steps])
        self.purpose, self.aims = purpose, self._walk.aims
        self.notes: dict[int, Aside] = {}
        """What to say at some places in the line, in place of the usual aside."""
        if purpose:
            self.ending = END_OF_PLAN

    def follow(self, game: Game) -> bool:
        is_on_it = super().follow(game)
        return is_on_it and not (self.is_hint and (self._place < 0 or game.status != "playing"))

    def _words_of(self, moves: tuple[Move, ...]) -> str:
        return self._tell()[0]

    @property
    def aside(self) -> Aside:
        if not 0 <= self._place < len(self.moves):
            return Aside()
        return self.notes.get(self._place) or self._tell()[1]

    def _tell(self) -> tuple[str, Aside]:
        if self._place not in self._told:
            self._told[self._place] = self._walk.tell(self._place, self._position.view)
        return self._told[self._place]
