"""Help from the solver, which sees every card: a winning line, and a deal that has one."""

from __future__ import annotations

from threading import Event
from typing import Any

from ... import solver
from ...model import Game, Move, Position, Rules
from ...players.plans import open_plan
from ..lines import Line
from .desk import Assist, HelpDesk, Tally
from .longer_search import longer_than
from .told_line import ToldLine

SOLVER = "The solver looks at hidden cards"
BEST_LINE = "The best line found, which does not win"


def solvers_line(desk: HelpDesk, title: str, moves: tuple[Move, ...]) -> Line:
    game = desk.state.game
    desk.solvers_lines.append((game.moves, moves))
    return ToldLine(title, game, open_plan(game.position, moves))


class Solve(Assist["solver.Answer"]):
    label = f"Searching for a win. {SOLVER}…"

    def __init__(self, states: int | None = None, seconds: float | None = None) -> None:
        self._budget = states, seconds

    def search(self, position: Position, stop: Event) -> solver.Answer:
        answer = solver.solve(position, *self._budget, stop=stop)
        if answer.verdict == "unwinnable":
            solver.why_lost(position)  # It is remembered, so that `show` need not wait for it.
        return answer

    def show(self, desk: HelpDesk, found: solver.Answer) -> Tally:
        game = desk.state.game
        desk.state.put_line(None)
        if found.verdict == "winnable":
            desk.state.put_line(solvers_line(desk, SOLVER, found.moves))
        elif found.verdict == "unwinnable":
            reason, cards, line = solver.why_lost(game.position)
            desk.state.put_line(solvers_line(desk, BEST_LINE, line) if line else None)
            words = f"It is proved that there is no win from here. {reason}"
            desk.advise(SOLVER, words, obstacles=list(map(str, cards)), further="review")
        elif found.verdict == "unknown":
            states, offer = longer_than(found.states)
            words = f"No answer: the solver gave up after {found.states:,} positions. "
            desk.advise(SOLVER, f"{words}There may or may not be a win.{offer}")
            if states:
                desk.sequel = Solve(states)
                desk.sequel.max_states = states
        return Game.count_solution


class FindWinnableDeal(Assist[int | str]):
    """It finds a deal's number, or says why there is none."""

    label = "Looking for a deal that can be won…"
    is_help = False

    def __init__(self, rules: Rules, difficulty: Any) -> None:
        self._rules, self._difficulty = rules, difficulty

    def search(self, position: Position, stop: Event) -> int | str:
        try:
            return solver.winnable_deal(self._rules, self._difficulty, stop=stop)
        except ValueError as none_found:
            return str(none_found)

    def show(self, desk: HelpDesk, found: int | str) -> Tally:
        if isinstance(found, str):
            desk.advise("", found)
            desk.sequel = self
        else:
            desk.state.deal(Game(found, self._rules))
            graded = f", and is graded {self._difficulty}" if self._difficulty else ""
            desk.advise("", f"Deal {found} is proved winnable{graded}.")
        return None
