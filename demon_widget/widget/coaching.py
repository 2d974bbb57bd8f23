"""Hints, rankings, solutions, reviews and winnable deals: what to work out, and how to show it.

The solver and the players are imported inside the work, since that takes a second or two.
"""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ..model import Game, Move, Position, Rules, View
from .background import Job, Stop
from .line import Stride
from .state import Advice, BoardState

if TYPE_CHECKING:
    from ..players import Hint
    from ..solver import Answer, Review

THINKING = "Thinking, with only the cards you have seen…"
SOLVER = "The solver looks at hidden cards"


def find_hint(view: View) -> Hint:
    from ..players import hint

    return hint(view)


def ask_hint(state: BoardState) -> None:
    state.check_hints()
    state.hint_requests += 1
    if state.hint:
        show_hint(state, state.hint)
    elif not (state.job and state.job.label == THINKING):
        view = state.game.position.view
        state.begin(Job(THINKING, lambda _: find_hint(view), partial(show_hint, state)))


def show_hint(state: BoardState, hint: Hint) -> None:
    """The first request shows where to look, and the next the move. Together they count once."""
    counted, state.hint = state.hint is not None, hint
    if hint.move is None:
        state.advise(Advice("Hint", hint.reason, lost=not state.game.position.won))
    elif state.hint_requests == 1:
        state.advise(Advice("Hint", hint.nudge, pile=hint.pile))
    else:
        state.advise(Advice("Hint", hint.reason, move=hint.move))
    if not counted and hint.move is not None:
        state.game.count_hint()


def find_ranking(view: View) -> tuple[str, list[tuple[Move, float]]]:
    from ..players import CHANCE_LABEL, rank_moves

    return CHANCE_LABEL, list(rank_moves(view))


def ask_ranking(state: BoardState) -> None:
    state.check_hints()
    view = state.game.position.view
    state.begin(
        Job("Weighing the moves…", lambda _: find_ranking(view), partial(show_ranking, state))
    )


def show_ranking(state: BoardState, found: tuple[str, Sequence[tuple[Move, float]]]) -> None:
    label, ranking = found
    words = "Click a move to play it." if ranking else "There is no move to rank."
    state.advise(Advice(label, words, ranking=ranking))
    if ranking:
        state.game.count_hint()


def find_solution(
    position: Position, stop: Stop | None = None, **budget: Any
) -> tuple[Answer, list[Stride]]:
    from ..solver import solve

    answer = solve(position, stop=stop, **budget)
    return answer, _strides(position, answer.moves)


def ask_solution(state: BoardState) -> None:
    state.check_hints()
    work = partial(find_solution, state.game.position)
    label = "Searching for a win. The solver looks at hidden cards…"
    state.begin(Job(label, work, partial(show_solution, state)))


def show_solution(state: BoardState, found: tuple[Answer, list[Stride]]) -> None:
    answer, strides = found
    state.line = None
    if answer.verdict == "winnable":
        state.show_line(SOLVER, strides)
    elif answer.verdict == "unwinnable":
        words = "There is no win from here: the solver has proved it."
        state.advise(Advice(SOLVER, words, lost=True))
    else:
        words = (
            f"No answer: the solver gave up after {answer.states:,} positions. "
            "There may or may not be a win."
        )
        state.advise(Advice(SOLVER, words))
    state.game.count_solution()


def find_review(game: Game, stop: Stop | None = None) -> Review:
    from ..solver import review

    return review(game, stop=stop)


def ask_review(state: BoardState) -> None:
    state.check_hints()
    work = partial(find_review, copy.copy(state.game))
    label = "Going back through the game. The solver looks at hidden cards…"
    state.begin(Job(label, work, partial(show_review, state)))


def show_review(state: BoardState, review: Review) -> None:
    state.review = review
    behind = review.last_winnable is not None and review.last_winnable < len(state.game.moves)
    state.advise(Advice(SOLVER, review.summary, rewind_to=review.last_winnable if behind else None))
    state.game.count_solution()


def rewind(state: BoardState) -> bool:
    """Go back to the last position that the review could win, and show the better line."""
    state.check_undo()
    review = state.review
    if review is None or review.last_winnable is None:
        return False
    moved = state.game.go_to(review.last_winnable)
    if review.better_line and len(state.game.moves) == review.last_winnable:
        title = "A better way, found by looking at hidden cards"
        state.show_line(title, _strides(state.game.position, review.better_line))
    return moved


def ask_winnable_deal(state: BoardState, rules: Rules, difficulty: str | None) -> None:
    def work(stop: Stop) -> Game | Advice:
        from ..solver import winnable_deal

        try:
            return Game(winnable_deal(rules, difficulty, stop=stop), rules)
        except ValueError as none_found:
            return Advice("", str(none_found))

    def deal(game: Game | Advice) -> None:
        if isinstance(game, Advice):
            return state.advise(game)
        state.switch_to(game)
        graded = f", and is graded {difficulty}" if difficulty else ""
        state.advise(Advice("", f"Deal {game.deal} is proved winnable{graded}."))

    state.begin(Job("Looking for a deal that can be won…", work, deal))


def _strides(position: Position, moves: Sequence[Move] | None) -> list[Stride]:
    from ..solver import line_steps

    return [(step.moves, step.words) for step in line_steps(position, moves or ())]
