"""The part of a board's state that gives help: the search under way, and what has been found.

Every kind of help takes one path: `ask` runs an assist, and `_show` puts its finding on the board.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from . import encode
from .assists import HINT, SOLVER, Assist, Finding, remark
from .background import Job
from .fair_review import FairReview
from .plan_line import PlanLine
from .playback import Line, grouped_steps
from .preparation import SOLVER_PREPARATION
from .protocol import Advice
from .terms import Terms

if TYPE_CHECKING:
    from ..solver import Review
    from .state import BoardState

VERDICT_LETTERS = {"winnable": "w", "unwinnable": "l", "unknown": "u"}


class HelpDesk:
    def __init__(self, state: BoardState) -> None:
        self._state = state
        self.terms = Terms()
        self.search: tuple[Assist, Job[Finding]] | None = None
        self.advice: Advice | None = None
        self.longer: Assist | None = None
        """The longer search that the advice offers."""
        self.review: Review | None = None
        self.fair_review: FairReview | None = None
        self._hint: Finding | None = None
        self._hint_requests = 0
        self._trying_at: int | None = None
        """The number of the move at which the player is trying again."""

    @property
    def verdicts(self) -> str:
        verdicts = self.review.verdicts if self.review else ()
        return "".join(VERDICT_LETTERS[verdict] for verdict in verdicts)

    @property
    def working(self) -> str | None:
        """What the search under way is doing, or waiting for."""
        return (SOLVER_PREPARATION.waiting_for or self.search[0].label) if self.search else None

    @property
    def _on_plan(self) -> bool:
        line = self._state.line
        return isinstance(line, PlanLine) and line.played < len(line.moves)

    def cards_moved(self, *, new_move: bool, new_game: bool) -> None:
        self._hint, self._hint_requests, self._trying_at = None, 0, None
        if new_move or new_game:
            self.review = None
        if new_game:
            self.fair_review = None
        self.clear()

    def ask(self, assist: Assist, *, wait: bool = False) -> Any:
        """Run an assist, and show what it finds unless the cards have moved meanwhile.

        A click starts it in the background, for `collect` to finish. A call waits for its result,
        and must not hold the lock, so that clicks go on.
        """
        state = self._state
        if assist.is_help and not state.allow_hints:
            raise PermissionError("Hints are turned off on this board (allow_hints=False)")
        with state.game.lock:
            revision, job = state.revision, Job(partial(assist.find, state.game.position))
            state.interrupt()
            self._hint_requests += assist is HINT
            if assist is HINT and self._hint:
                return self._show(assist, self._hint._replace(tally=None))
        if not wait:
            return self._begin(assist, job)
        finding = job.work()
        with state.game.lock:
            return self._show(assist, finding) if state.revision == revision else finding.result

    def _begin(self, assist: Assist, job: Job[Finding]) -> None:
        if self.search and self.search[0] is assist:
            return
        self.clear()
        self.search = assist, job
        job.start()
        if job.outcome.done():
            self.collect()
        else:
            self._state.publish()

    def collect(self) -> None:
        """Show what the background search found if it is done, or else how far it has got."""
        if self.search and self.search[1].outcome.done():
            (assist, job), self.search = self.search, None
            try:
                self._show(assist, job.outcome.result())
            except Exception as error:
                self._state.report("The board", error)
        elif self.search:
            self._state.publish()

    def _show(self, assist: Assist, found: Finding) -> Any:
        state = self._state
        if found.new_game:
            state.deal(found.new_game)
        if found.steps is not None:
            state.put_line(None if found.advice else Line(SOLVER, state.game, found.steps))
        self.clear()
        if found.plan and self._on_plan:
            found = found._replace(tally=None)  # It is the hint that is being followed.
        elif found.plan and self._hint_requests > 1:
            state.put_line(PlanLine(state.game, found.plan, found.result.purpose, self.review))
        else:
            self.advice, self.longer = found.advice, found.longer
        if assist.max_states:
            found = found._replace(tally=None)  # It goes on with a search that has been counted.
        if found.settles_try or state.line:
            self._trying_at = None
        self._hint = found if assist is HINT else self._hint
        self.review = found.review or self.review
        self.fair_review = found.fair_review or self.fair_review
        state.publish()
        # Looking back over a win must not turn it into one that was made with help.
        if found.tally and not state.game.furthest.won:
            found.tally(state.game)
        return found.result

    def dismiss(self) -> None:
        """Put away the topmost of a search, advice and a line."""
        under_way = None if SOLVER_PREPARATION.waiting_for else self.search
        if under_way and under_way[0].share_done and not under_way[1].stop.is_set():
            return under_way[1].stop.set()  # It will show what it has done so far.
        if not self.search and not self.advice:
            self._state.dismiss_line()
        self.clear()
        self._hint_requests, self._trying_at = 0, None
        self._state.publish()

    def clear(self) -> None:
        if self.search:
            self.search[1].drop()
        self.search = self.advice = self.longer = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Surrounds the player's own moves. If a hint was in mind, it says how they compare."""
        state, game, trying_at = self._state, self._state.game, self._trying_at
        start, advised = len(game.moves), self._hint or self._on_plan
        yield
        left_hint = advised and not isinstance(state.line, PlanLine) and game.status == "playing"
        if (trying_at or left_hint) and state.game is game and (moves := game.moves[start:]):
            turns = [
                (at.view, move) for at, move in zip(game.positions[start:], moves, strict=False)
            ]
            self._trying_at = trying_at
            self.ask(remark(turns, trying_at=trying_at))

    def rewind(self) -> None:
        """Go back to the last position that the review could win, and show the better line."""
        game, review = self._state.undoable(), self.review
        if review and review.last_winnable is not None:
            game.go_to(review.last_winnable)
            if review.better_line and len(game.moves) == review.last_winnable:
                title = "A better way, found by looking at hidden cards"
                self._state.show_line(title, grouped_steps(game.position, review.better_line))

    def try_again(self, review: FairReview, move_number: int) -> None:
        """Go back to just before a fault in the fair review, for the player to do better."""
        self._state.return_to(review.moves[: move_number - 1])
        self._state.put_line(None)
        self.clear()
        self._trying_at, self._hint_requests = move_number, 1
        words = f"{review.faults[move_number]['words']} Can you find a better move?"
        self.advice = encode.advice("Try again", words, further="hint")
        self._state.publish()
