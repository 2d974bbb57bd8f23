"""Show me: what a fault cost, played out. First the player's way, and then the hint's."""

from threading import Event

from ... import solver
from ...model import Game, Move, Position
from ...model.needs import play_in_words
from ...model.steps import Aside, Step, grouped_steps, single_steps
from ...players.costs import Cost, cost_of
from ...players.plans import Plan, open_plan, plan_from
from ...players.purpose import purpose
from ..lines import Line
from .desk import Assist, HelpDesk, Tally
from .told_line import ToldLine


class ShowDifference(Assist[tuple[Plan, Cost]]):
    """The fault is the last of the `moves`."""

    label = "Comparing your move with the hint's…"
    button = "Show me"

    def __init__(self, game: Game, moves: tuple[Move, ...]) -> None:
        self._game, self._moves = game, moves
        self._before = game.fork(moves[:-1]).position

    def search(self, position: Position, stop: Event) -> tuple[Plan, Cost]:
        plan = plan_from(self._before.view)
        return plan, cost_of(plan, self._moves[-1])

    def show(self, desk: HelpDesk, found: tuple[Plan, Cost]) -> Tally:
        desk.state.return_to(self._moves[:-1])
        desk.state.put_line(self._line(desk.state.game, *found))
        return None

    def _line(self, game: Game, plan: Plan, cost: Cost) -> Line:
        fault, blocked = self._moves[-1], cost.blocked
        steps = single_steps(self._before, [fault])
        steps += grouped_steps(self._before.play(fault), blocked.way if blocked else ())
        line = Line("Your move, and then the hint's plays", game, steps)
        line.ending = cost.words
        if blocked:
            play = play_in_words(blocked.position, blocked.move, "should go ")
            cause = "the threes do not turn it up" if blocked.by_the_threes else "it cannot"
            line.ending = f"Now {play}, but {cause}."
        line.sequel = ShowBetterWay(self._game, self._moves)
        return line


class ShowBetterWay(ShowDifference):
    button = "Now the better way"

    def _line(self, game: Game, plan: Plan, cost: Cost) -> Line:
        line = ToldLine("The better way", game, plan, purpose(plan))
        if cost.blocked:
            line.notes[cost.blocked.place] = Aside("This is the play that your move ruled out.")
        return line


class ShowLoss(Assist[str]):
    """Someone's moves, of which the first is proved to have lost a game that could be won."""

    label = "Finding what the move cost…"

    def __init__(self, moves: tuple[Move, ...]) -> None:
        self._moves = moves

    def search(self, position: Position, stop: Event) -> str:
        lost = solver.why_lost(position.play(self._moves[0]))
        win = () if lost.cards else solver.solve(position, stop=stop).moves
        if not win:
            return f"After it, {lost.reason}" if lost.cards else "After it, no win is left."
        return cost_of(open_plan(position, win), self._moves[0]).words

    def show(self, desk: HelpDesk, found: str) -> Tally:
        game = desk.state.game
        (moves, words), *rest = single_steps(game.position, self._moves)
        first = Step(moves, f"{words} lost the win. {found}")
        title = f"Move {len(game.moves) + 1} was the mistake"
        desk.state.put_line(Line(title, game, [first, *rest]))
        return None
