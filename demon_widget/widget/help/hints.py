"""Fair help with the next move: the hint, the ranking, and a remark on the player's own choice."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from typing import Literal

from ...model import Game, Move, Position, View
from ...model.steps import Aside
from ...players import CHANCE_LABEL, Hint, hint, rank_moves
from ...players.costs import cost_of
from ...players.judging import FAULTS, change_in_words, judge
from ...players.monte_carlo.obvious import obvious_moves
from ...players.monte_carlo.playouts import plays_for_score
from ...players.plans import Plan, plan_from, planned_move
from ..display import wire
from .desk import Assist, HelpDesk, Tally
from .difference import ShowDifference
from .told_line import ToldLine

DISAGREEMENT = (
    "The solver's review says that this move loses, but it looked at the hidden cards. "
    "On those that you can see, it is the best bet."
)


class GiveHint(Assist[tuple[Hint, Plan]]):
    """The first request names a pile to look at, and the second shows the plan."""

    label = "Thinking, with only the cards you have seen…"

    def known(self, desk: HelpDesk) -> tuple[Hint, Plan] | None:
        is_repeated = desk.hint or desk.trying_at or (desk.search and desk.search[0] is self)
        desk.hint_requests = desk.hint_requests + 1 if is_repeated else 1
        return desk.hint

    def search(self, position: Position, stop: Event) -> tuple[Hint, Plan]:
        return hint(position.view), plan_from(position.view)

    def show(self, desk: HelpDesk, found: tuple[Hint, Plan]) -> Tally:
        (hint, plan), is_new, desk.hint = found, not desk.hint, found
        if not plan:
            desk.advise("Hint", hint.reason, further="annotate")
        if not plan or _on_plan(desk):
            return None
        if desk.hint_requests > 1:
            desk.state.put_line(_plan_line(desk, plan, hint.purpose))
        else:
            desk.advise("Hint", hint.nudge, pile=hint.pile, further="hint")
        return Game.count_hint if is_new else None


def _plan_line(desk: HelpDesk, plan: Plan, purpose: str) -> ToldLine:
    game, review = desk.state.game, desk.review
    line = ToldLine("Hint", game, plan, purpose)
    if review and review.losing_move:
        place = (review.last_winnable or 0) - len(game.moves)
        if place >= 0 and line.moves[: place + 1] == game.undone[: place + 1]:
            line.notes[place] = Aside(DISAGREEMENT)
    return line


class RankMoves(Assist[list[tuple[Move, float]]]):
    label = "Weighing the moves…"

    def search(self, position: Position, stop: Event) -> list[tuple[Move, float]]:
        return rank_moves(position.view)

    def show(self, desk: HelpDesk, found: list[tuple[Move, float]]) -> Tally:
        words = "Click a move to play it, or ask why." if found else "There is no move to rank."
        view = desk.state.game.position.view
        in_cards = plays_for_score(view)
        title = "The score to expect after each move" if in_cards else CHANCE_LABEL
        desk.advise(title, words, ranking=wire.ranking(view, found, in_cards=in_cards))
        return Game.count_hint if found else None


HINT, RANKING = GiveHint(), RankMoves()
Standing = Literal["fault", "idle", "sound"]


def _compared(view: View, move: Move) -> tuple[Standing, str]:
    """How a move stands beside the hint, in words that suit it whether it is made or not."""
    hinted, (before, after, _), judgement = judge(view, move)
    planned, plan = planned_move(view, move), plan_from(view)
    if judgement in FAULTS:
        cut = change_in_words(view, before, after)
        return "fault", f"That cuts {cut}. {cost_of(plan, move).words}"
    if planned.is_shuttle or not (move.card or planned.reveals):
        return "idle", "Nothing is lost by that. Which card will you play?"
    if judgement == "best":
        return "sound", "You found it: that is the hint's move."
    if plan and move in obvious_moves(view, hinted):
        return "sound", f"That is a small risk. {cost_of(plan, move).words}"
    return "sound", "That looks about as good as the hint's move."


class AskAbout(Assist[str]):
    label = "Comparing that move with the hint's…"

    def __init__(self, move: Move) -> None:
        self._move = move

    def search(self, position: Position, stop: Event) -> str:
        view = position.view
        if (advice := hint(view)).move == self._move:
            return f"That is the hint. {advice.reason}"
        return _compared(view, self._move)[1]

    def show(self, desk: HelpDesk, found: str) -> Tally:
        move = desk.state.game.position.describe(self._move)
        is_plain = self._move.source not in ("hand", "foundation")
        desk.advise(f"What if you {'move ' if is_plain else ''}{move}?", found)
        return Game.count_hint


class Remark(Assist[tuple[Standing, str, int]]):
    """How the player's own move, or run of draws, compares with the hint. It says which move."""

    label = "Comparing your move with the hint's…"

    def __init__(self, game: Game, start: int) -> None:
        self._moves, self._positions, self._start = game.moves, game.positions, start

    def search(self, position: Position, stop: Event) -> tuple[Standing, str, int]:
        for place in range(self._start, len(self._moves)):
            standing, words = _compared(self._positions[place].view, self._moves[place])
            if standing == "fault":
                break
        return standing, words, place + 1

    def show(self, desk: HelpDesk, found: tuple[Standing, str, int]) -> Tally:
        (standing, words, number), trying_at = found, desk.trying_at
        title = "Try again" if trying_at else "Your move"
        if standing != "idle":
            desk.advise(title, words, tryAgainAt=trying_at if standing == "fault" else None)
            desk.trying_at = None
        elif trying_at:
            desk.advise(title, words, further="hint")
        if standing == "fault" and desk.state.allow_undo:
            desk.sequel = ShowDifference(desk.state.game, self._moves[:number])
        return None


@contextmanager
def remarking(desk: HelpDesk) -> Iterator[None]:
    """Surrounds the player's own moves. If a hint was in mind, it says how they compare."""
    state, game, trying_at = desk.state, desk.state.game, desk.trying_at
    start, advised = len(game.moves), desk.hint or _on_plan(desk)
    yield
    left_hint = advised and not (state.line and state.line.is_hint) and game.status == "playing"
    if (trying_at or left_hint) and state.game is game and game.moves[start:]:
        desk.trying_at = trying_at
        desk.ask(Remark(game, start))


def _on_plan(desk: HelpDesk) -> bool:
    line = desk.state.line
    return bool(line and line.is_hint and line.ahead)
