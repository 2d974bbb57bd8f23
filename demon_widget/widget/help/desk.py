"""The help desk: the search under way on a board, and what has been found.

Every kind of help is an `Assist`, and takes one path: `ask` runs its search, and has it show the
result unless the cards have moved meanwhile.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any, Generic, TypeVar

from ... import solver
from ...model import Game, Move, Position
from ...model.steps import Step
from ...players import Hint
from ...players.plans import Plan
from ..display import wire
from ..display.narration import Terms
from ..lines import Line
from ..protocol import Advice
from ..state import BoardState
from .background import Task
from .fair_review import FairReview
from .solver_loading import SOLVER_PREPARATION

Result = TypeVar("Result")
Tally = Callable[[Game], None] | None
"""Adds some help to a game's record."""

VERDICT_LETTERS = {"winnable": "w", "unwinnable": "l", "unknown": "u"}


class Assist(ABC, Generic[Result]):
    label: str
    """What the board says while it searches."""
    is_help = True
    """Whether `allow_hints=False` forbids it."""
    share_done: float | None = None
    """A search that can tell how far it has got has something to show when it is stopped."""
    button = "Search longer"
    """Its label, where other help offers it."""
    max_states: int | None = None
    """The most that a longer search will look at, for its progress bar."""

    def known(self, desk: HelpDesk) -> Result | None:
        """Called at each request. It gives the result, if no search is needed."""
        return None

    @abstractmethod
    def search(self, position: Position, stop: Event) -> Result:
        """It changes nothing on the board, so it can run on any thread, or again after a pause."""

    @abstractmethod
    def show(self, desk: HelpDesk, found: Result) -> Tally: ...


class HelpDesk:
    def __init__(self, state: BoardState) -> None:
        self.state, state.on_cards_moved = state, self._cards_moved
        self.terms = Terms()
        self.search: tuple[Assist[Any], Task[Any]] | None = None
        self.advice: Advice | None = None
        self.sequel: Assist[Any] | None = None
        """The help that the advice offers, such as a longer search."""
        self.review: solver.Review | None = None
        self.fair_review: FairReview | None = None
        self.solvers_lines: list[tuple[tuple[Move, ...], tuple[Move, ...]]] = []
        """Each that has been shown in this game, after the moves that led to its start."""
        self.hint: tuple[Hint, Plan] | None = None
        self.hint_requests = 0
        self.trying_at: int | None = None
        """The number of the move at which the player is trying again."""

    @property
    def verdicts(self) -> str:
        verdicts = self.review.verdicts if self.review else ()
        return "".join(VERDICT_LETTERS[verdict] for verdict in verdicts)

    @property
    def on_offer(self) -> Assist[Any] | None:
        line = None if self.advice or self.search else self.state.line
        return line.sequel if line and not line.ahead else self.sequel

    @property
    def working(self) -> str | None:
        """What the search under way is doing, or waiting for."""
        return (SOLVER_PREPARATION.waiting_for or self.search[0].label) if self.search else None

    def _cards_moved(self, new_move: bool, new_game: bool) -> None:
        self.hint, self.hint_requests = None, 0
        if new_move or new_game:
            self.review = self.trying_at = None
        if new_game:
            self.fair_review, self.solvers_lines = None, []
        self.clear()
        if self.trying_at and self.fair_review:
            # Undo and Redo keep a retry going, as long as they stay at its fault or beyond.
            tried = self.fair_review.moves[: self.trying_at - 1]
            if self.state.game.moves[: len(tried)] == tried:
                self.offer_retry(self.fair_review, self.trying_at)
            else:
                self.trying_at = None

    def offer_retry(self, review: FairReview, move_number: int) -> None:
        self.trying_at, self.hint_requests = move_number, 1
        # Why it was a fault would give the better move away.
        words = f"{review.costs[move_number]} Can you find a better move?"
        self.advise("Try again", words, further="hint")

    @property
    def game_to_review(self) -> Game:
        """Going back into a game that was reviewed does not make it a shorter one."""
        game, review = self.state.game, self.fair_review
        return game.fork(review.moves) if review and review.covers(game) else game

    def solvers_moves(self, moves: tuple[Move, ...]) -> set[int]:
        """The numbers of the moves that followed one of the solver's lines."""
        return {
            len(history) + count
            for history, line in self.solvers_lines
            for count in range(1, len(line) + 1)
            if moves[: len(history) + count] == history + line[:count]
        }

    def ask(self, assist: Assist[Any]) -> None:
        """For a click: start the search in the background, for `collect` to finish."""
        if self._recall(assist) is not None or (self.search and self.search[0] is assist):
            return
        self.clear()
        self.search = assist, Task(partial(assist.search, self.state.game.position))
        self.search[1].start()
        self.collect()

    def ask_and_wait(self, assist: Assist[Result]) -> Result:
        """For a call. The caller must not hold the game's lock, so that clicks go on."""
        state = self.state
        with state.game.lock:
            if (known := self._recall(assist)) is not None:
                return known
            revision, position = state.revision, state.game.position
        found = assist.search(position, Event())
        with state.game.lock:
            if state.revision == revision:
                self._show(assist, found)
        return found

    def _recall(self, assist: Assist[Result]) -> Result | None:
        if assist.is_help:
            self.state.require_hints()
        self.state.interrupt()
        if (known := assist.known(self)) is not None:
            self._show(assist, known)
        return known

    def collect(self) -> None:
        """Show what the background search found if it is done, or else how far it has got."""
        if self.search and self.search[1].outcome.done():
            (assist, task), self.search = self.search, None
            try:
                self._show(assist, task.outcome.result())
            except Exception as error:
                self.state.report("The board", error)
        elif self.search:
            self.state.publish()

    def _show(self, assist: Assist[Result], found: Result) -> None:
        state = self.state
        self.clear()
        tally = assist.show(self, found)
        if state.line:
            self.trying_at = None
        state.publish()
        # A longer search has been counted already, and looking back over a win is no help.
        if tally and not assist.max_states and not state.game.furthest.won:
            tally(state.game)

    def advise(self, title: str, words: str, **details: Any) -> None:
        self.advice = wire.advice(title, words, **details)

    def show_line(self, title: str, steps: Sequence[Step]) -> None:
        self.put_line(Line(title, self.state.game, steps))

    def put_line(self, line: Line) -> None:
        self.clear()
        self.trying_at = None
        self.state.put_line(line)
        self.state.publish()

    def dismiss(self) -> None:
        """Put away the topmost of a search, advice and a line."""
        if self.search and not SOLVER_PREPARATION.waiting_for:
            assist, task = self.search
            if assist.share_done is not None and not task.stop.is_set():
                return task.stop.set()  # It will show what it has done so far.
        if not self.search and not self.advice:
            self.state.dismiss_line()
        self.clear()
        self.hint_requests, self.trying_at = 0, None
        self.state.publish()

    def clear(self) -> None:
        if self.search:
            self.search[1].drop()
        self.search = self.advice = self.sequel = None
