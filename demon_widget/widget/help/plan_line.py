"""A hint's plan as a line. Unlike a solution's, its words name no card that is still hidden."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from ...model import Game
from ...model.steps import Step
from ..lines import Line

if TYPE_CHECKING:
    from ...players.plans import Plan
    from ...solver import Review

THE_END = "That was the whole plan. Play on, or ask for another hint."
DISAGREEMENT = (
    "The solver's review says that this move loses, but it looked at the hidden cards. "
    "On those that you can see, it is the best bet."
)


class PlanLine(Line):
    def __init__(self, game: Game, plan: Plan, purpose: str, review: Review | None) -> None:
        steps: list[Step] = []
        # A draw that forces a card up is worth stopping for, so it is counted as a play.
        for idle, run in groupby(
            plan, lambda at: not at.move.card and at.then.score == at.view.score
        ):
            moves = tuple(each.move for each in run)
            steps += [Step(moves, "")] if idle else [Step((move,), "") for move in moves]
        super().__init__("Hint", game, steps)
        self.purpose, self._plan = purpose, plan
        self._called_losing = None
        if review and review.losing_move and len(game.moves) < (review.first_unwinnable or 0):
            self._called_losing = review.losing_move

    def follow(self, game: Game) -> bool:
        return super().follow(game) and self._place >= 0 and game.status == "playing"

    @property
    def next_step(self) -> Step:
        from ...players.reasons import explain

        moves = self._rest_of_step()
        if not moves:
            return Step((), THE_END)
        # After a draw, the plan's own views hold stand-ins for the cards that it showed.
        first, *later = self._plan[self._place :]
        words = explain((first._replace(view=self._position.view), *later))
        return Step(moves, f"{words} {DISAGREEMENT}" if self._called_losing in moves else words)
