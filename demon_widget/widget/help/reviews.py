"""Looking back over a game, fairly or with the solver, and going back to what was found."""

from __future__ import annotations

from threading import Event

from ... import solver
from ...analysis.annotation import Annotation, judge_moves
from ...model import Game, Move, Position, View
from ...players.costs import cost_of
from ...players.judging import FAULTS, is_sound, judge
from ...players.plans import plan_from
from .desk import Assist, HelpDesk, Tally
from .difference import ShowDifference
from .fair_review import TITLE, FairReview
from .longer_search import longer_than
from .solutions import SOLVER, solvers_line


class ReviewWithSolver(Assist[tuple["solver.Review", str]]):
    """It finds the solver's review, and how the losing move looked on the cards in sight."""

    label = f"Going back through the game. {SOLVER}…"

    def __init__(self, desk: HelpDesk, states: int | None = None) -> None:
        self._game, self._states = desk.game_to_review.fork(), states
        self._loss: solver.Loss | None = None

    def search(self, position: Position, stop: Event) -> tuple[solver.Review, str]:
        found = solver.review(self._game, stop=stop, max_states=self._states)
        if found.first_unwinnable is not None:
            self._loss = solver.why_lost(self._game.positions[found.first_unwinnable])
        before = self._game.positions[found.last_winnable or 0].view
        return found, _as_it_looked(before, found.losing_move) if found.losing_move else ""

    def show(self, desk: HelpDesk, found: tuple[solver.Review, str]) -> Tally:
        review, as_it_looked = found
        desk.review, words = review, review.summary
        cards = self._loss.cards if self._loss else ()
        if self._loss and cards:
            words += f" {'From there, ' if review.first_unwinnable else ''}{self._loss.reason}"
        words += as_it_looked
        if "unknown" in review.verdicts:
            states, offer = longer_than(self._states or solver.BUDGETS.review_rounds[-1])
            words += offer
            if states:
                desk.sequel = ReviewWithSolver(desk, states)
                desk.sequel.max_states = solver.BUDGETS.review + 2 * states
        behind = review.last_winnable if review.last_winnable != len(self._game.moves) else None
        obstacles = list(map(str, cards)) or None
        desk.advise(SOLVER, words, obstacles=obstacles, rewindTo=behind, further="annotate")
        return Game.count_solution


def _as_it_looked(view: View, move: Move) -> str:
    judgement = judge(view, move).judgement
    if judgement == "best":
        return " The hint, which sees no hidden card, would have made that move too."
    if judgement in FAULTS:
        why = cost_of(plan_from(view), move).words
        return f" It was a fault even on the cards that you could see. {why}"
    if is_sound(view, move):
        return " On the cards that you could see it was sound, so that was bad luck."
    return " The hint was another move, but the cards that you could see leave it in doubt."


class ReviewFairly(Assist[Annotation]):
    label = "Judging each move on what you could see…"

    def __init__(self, desk: HelpDesk) -> None:
        self._game, self.share_done = desk.game_to_review.fork(), 0.0
        self._solvers_moves = desk.solvers_moves(self._game.moves)

    def search(self, position: Position, stop: Event) -> Annotation:
        def note_progress(done: int, of: int) -> None:
            self.share_done = done / of

        return judge_moves(self._game, note_progress, stop, self._solvers_moves)

    def show(self, desk: HelpDesk, found: Annotation) -> Tally:
        review = desk.fair_review = FairReview(self._game, found)
        further = None if self._game.position.won else "review"
        desk.advise(TITLE, review.shown["summary"], tryAgainAt=review.worst, further=further)
        if review.worst and desk.state.allow_undo:
            desk.sequel = ShowDifference(self._game, review.moves[: review.worst])
        return Game.count_hint


def rewind(desk: HelpDesk) -> None:
    """Go back to the last position that the solver's review could win, and show the better line."""
    game, review = desk.state.undoable(), desk.review
    if review and review.last_winnable is not None:
        desk.state.return_to(desk.game_to_review.moves[: review.last_winnable])
        if review.better_line and len(game.moves) == review.last_winnable:
            title = "A better way, found by looking at hidden cards"
            desk.put_line(solvers_line(desk, title, tuple(review.better_line)))


def try_again(desk: HelpDesk, review: FairReview, move_number: int) -> None:
    """Go back to just before a fault in the fair review, for the player to do better."""
    desk.state.return_to(review.moves[: move_number - 1])
    desk.state.put_line(None)
    desk.clear()
    desk.offer_retry(review, move_number)
    desk.state.publish()
