"""Looking back over a game, fairly or with the solver, and going back to what was found."""

from __future__ import annotations

from threading import Event
from typing import TYPE_CHECKING

from ...model import Game, Position
from ...model.steps import grouped_steps
from .desk import Assist, HelpDesk, Tally
from .fair_review import TITLE, FairReview
from .longer_search import longer_than
from .solutions import SOLVER

if TYPE_CHECKING:
    from ...analysis.annotation import Annotation
    from ...solver import Review


class ReviewWithSolver(Assist[tuple["Review", bool]]):
    """It finds the solver's review, and whether the losing move was sound on what could be seen."""

    label = f"Going back through the game. {SOLVER}…"

    def __init__(self, game: Game, states: int | None = None) -> None:
        self._game, self._states = game.fork(), states

    def search(self, position: Position, stop: Event) -> tuple[Review, bool]:
        from ...players.judging import FAULTS, judge
        from ...solver import review

        found = review(self._game, stop=stop, max_states=self._states)
        before = self._game.positions[found.last_winnable or 0].view
        judgement = judge(before, found.losing_move).judgement if found.losing_move else None
        return found, judgement not in (None, *FAULTS)

    def show(self, desk: HelpDesk, found: tuple[Review, bool]) -> Tally:
        from ...solver.backend import BUDGETS

        review, was_sound = found
        desk.review, words = review, review.summary
        if was_sound:
            words += " On the cards that you could see, your move was sound: it was bad luck."
        if "unknown" in review.verdicts:
            states, offer = longer_than(self._states or BUDGETS.review_rounds[-1])
            words += offer
            if states:
                desk.longer = ReviewWithSolver(self._game, states)
                desk.longer.max_states = BUDGETS.review + 2 * states
        behind = review.last_winnable if review.last_winnable != len(self._game.moves) else None
        desk.advise(SOLVER, words, rewindTo=behind, further="annotate")
        return Game.count_solution


class ReviewFairly(Assist["Annotation"]):
    label = "Judging each move on what you could see…"

    def __init__(self, game: Game) -> None:
        self._game, self.share_done = game.fork(), 0.0

    def search(self, position: Position, stop: Event) -> Annotation:
        from ...analysis.annotation import judge_moves

        def note_progress(done: int, of: int) -> None:
            self.share_done = done / of

        return judge_moves(self._game, note_progress, stop)

    def show(self, desk: HelpDesk, found: Annotation) -> Tally:
        review = desk.fair_review = FairReview(self._game, found)
        further = None if self._game.position.won else "review"
        desk.advise(TITLE, review.shown["summary"], tryAgainAt=review.worst, further=further)
        return Game.count_hint


def rewind(desk: HelpDesk) -> None:
    """Go back to the last position that the solver's review could win, and show the better line."""
    game, review = desk.state.undoable(), desk.review
    if review and review.last_winnable is not None:
        game.go_to(review.last_winnable)
        if review.better_line and len(game.moves) == review.last_winnable:
            title = "A better way, found by looking at hidden cards"
            desk.show_line(title, grouped_steps(game.position, review.better_line))


def try_again(desk: HelpDesk, review: FairReview, move_number: int) -> None:
    """Go back to just before a fault in the fair review, for the player to do better."""
    desk.state.return_to(review.moves[: move_number - 1])
    desk.state.put_line(None)
    desk.clear()
    desk.trying_at, desk.hint_requests = move_number, 1
    words = f"{review.faults[move_number]['words']} Can you find a better move?"
    desk.advise("Try again", words, further="hint")
    desk.state.publish()
