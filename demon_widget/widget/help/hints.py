"""Fair help with the next move: the hint, the ranking, and a remark on the player's own choice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING, Literal

from ...model import Game, Move, Position, View
from ..display import wire
from .desk import Assist, HelpDesk, Tally
from .fair_review import amount
from .plan_line import PlanLine

if TYPE_CHECKING:
    from ...players import Hint
    from ...players.plans import Plan


class GiveHint(Assist[tuple["Hint", "Plan"]]):
    """The first request names a pile to look at, and the second shows the plan."""

    label = "Thinking, with only the cards you have seen…"

    def known(self, desk: HelpDesk) -> tuple[Hint, Plan] | None:
        is_repeated = desk.hint or desk.trying_at or (desk.search and desk.search[0] is self)
        desk.hint_requests = desk.hint_requests + 1 if is_repeated else 1
        return desk.hint

    def search(self, position: Position, stop: Event) -> tuple[Hint, Plan]:
        from ...players import hint
        from ...players.plans import plan_from

        return hint(position.view), plan_from(position.view)

    def show(self, desk: HelpDesk, found: tuple[Hint, Plan]) -> Tally:
        (hint, plan), is_new, desk.hint = found, not desk.hint, found
        if not plan:
            desk.advise("Hint", hint.reason, further="annotate")
        if not plan or _on_plan(desk):
            return None
        if desk.hint_requests > 1:
            desk.state.put_line(PlanLine(desk.state.game, plan, hint.purpose, desk.review))
        else:
            desk.advise("Hint", hint.nudge, pile=hint.pile, further="hint")
        return Game.count_hint if is_new else None


class RankMoves(Assist[list[tuple[Move, float]]]):
    label = "Weighing the moves…"

    def search(self, position: Position, stop: Event) -> list[tuple[Move, float]]:
        from ...players import rank_moves

        return rank_moves(position.view)

    def show(self, desk: HelpDesk, found: list[tuple[Move, float]]) -> Tally:
        from ...players import CHANCE_LABEL
        from ...players.monte_carlo.playouts import plays_for_score

        words = "Click a move to play it." if found else "There is no move to rank."
        view = desk.state.game.position.view
        in_cards = plays_for_score(view)
        title = "The score to expect after each move" if in_cards else CHANCE_LABEL
        desk.advise(title, words, ranking=wire.ranking(view, found, in_cards=in_cards))
        return Game.count_hint if found else None


HINT, RANKING = GiveHint(), RankMoves()
Standing = Literal["fault", "idle", "sound"]


class Remark(Assist[tuple[Standing, str]]):
    """How the player's own move, or run of draws, compares with the hint."""

    label = "Comparing your move with the hint's…"

    def __init__(self, turns: Sequence[tuple[View, Move]]) -> None:
        self._turns = turns

    def search(self, position: Position, stop: Event) -> tuple[Standing, str]:
        from ...players.judging import FAULTS, judge
        from ...players.monte_carlo.playouts import plays_for_score
        from ...players.plans import plan_from, planned_move
        from ...players.reasons import why_not

        for view, move in self._turns:
            _, loss, judgement = judge(view, move)
            if judgement in FAULTS:
                cost = amount(loss, "cards" if plays_for_score(view) else "chance")
                of = "" if plays_for_score(view) else " of your chance of winning"
                return "fault", f"That gives up about {cost}{of}. {why_not(plan_from(view), move)}"
        planned = planned_move(view, move)
        if planned.is_shuttle or not (move.card or planned.reveals):
            return "idle", "Nothing is lost so far. Which card will you play?"
        if judgement == "best":
            return "sound", "You found it: that is the hint's move."
        return "sound", f"That looks {'nearly ' if loss else ''}as good as the hint's move."

    def show(self, desk: HelpDesk, found: tuple[Standing, str]) -> Tally:
        (standing, words), trying_at = found, desk.trying_at
        title = "Try again" if trying_at else "Your move"
        if standing != "idle":
            desk.advise(title, words, tryAgainAt=trying_at if standing == "fault" else None)
            desk.trying_at = None
        elif trying_at:
            desk.advise(title, words, further="hint")
        return None


@contextmanager
def remarking(desk: HelpDesk) -> Iterator[None]:
    """Surrounds the player's own moves. If a hint was in mind, it says how they compare."""
    state, game, trying_at = desk.state, desk.state.game, desk.trying_at
    start, advised = len(game.moves), desk.hint or _on_plan(desk)
    yield
    left_hint = advised and not isinstance(state.line, PlanLine) and game.status == "playing"
    if (trying_at or left_hint) and state.game is game and (moves := game.moves[start:]):
        views = (position.view for position in game.positions[start:])
        desk.trying_at = trying_at
        desk.ask(Remark(list(zip(views, moves, strict=False))))


def _on_plan(desk: HelpDesk) -> bool:
    line = desk.state.line
    return isinstance(line, PlanLine) and line.played < len(line.moves)
