"""Help from the solver, which sees every card: a winning line, and a deal that has one."""

from __future__ import annotations

from threading import Event
from typing import TYPE_CHECKING, Any

from ...model import Game, Position, Rules
from ...model.steps import grouped_steps
from ..lines import Line
from .desk import Assist, HelpDesk, Tally
from .longer_search import longer_than

if TYPE_CHECKING:
    from ...solver import Answer

SOLVER = "The solver looks at hidden cards"


class Solve(Assist["Answer"]):
    label = f"Searching for a win. {SOLVER}…"

    def __init__(self, states: int | None = None, seconds: float | None = None) -> None:
        self._budget = states, seconds

    def search(self, position: Position, stop: Event) -> Answer:
        from ...solver import solve

        return solve(position, *self._budget, stop=stop)

    def show(self, desk: HelpDesk, found: Answer) -> Tally:
        game = desk.state.game
        line = Line(SOLVER, game, grouped_steps(game.position, found.moves))
        desk.state.put_line(line if found.verdict == "winnable" else None)
        if found.verdict == "unwinnable":
            words = "There is no win from here: the solver has proved it."
            desk.advise(SOLVER, words, further="review")
        elif found.verdict == "unknown":
            states, offer = longer_than(found.states)
            words = f"No answer: the solver gave up after {found.states:,} positions. "
            desk.advise(SOLVER, f"{words}There may or may not be a win.{offer}")
            if states:
                desk.longer = Solve(states)
                desk.longer.max_states = states
        return Game.count_solution


class FindWinnableDeal(Assist[int | str]):
    """It finds a deal's number, or says why there is none."""

    label = "Looking for a deal that can be won…"
    is_help = False

    def __init__(self, rules: Rules, difficulty: Any) -> None:
        self._rules, self._difficulty = rules, difficulty

    def search(self, position: Position, stop: Event) -> int | str:
        from ...solver import winnable_deal

        try:
            return winnable_deal(self._rules, self._difficulty, stop=stop)
        except ValueError as none_found:
            return str(none_found)

    def show(self, desk: HelpDesk, found: int | str) -> Tally:
        if isinstance(found, str):
            desk.advise("", found)
            desk.longer = self
        else:
            desk.state.deal(Game(found, self._rules))
            graded = f", and is graded {self._difficulty}" if self._difficulty else ""
            desk.advise("", f"Deal {found} is proved winnable{graded}.")
        return None
