"""Everything that a board shows besides the cards, kept in step with its game."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..model import Game, Move
from .autosave import Autosave
from .background import Job
from .earlier import EarlierGames, branch_of
from .line import Line, Stride
from .narration import change_frames, opening_frames

if TYPE_CHECKING:
    from ..players import Hint
    from ..solver import Review

MAX_PROBLEM_LENGTH = 400
# Taking back fewer moves than this is an ordinary change of mind.
WORTH_KEEPING = 5
# Work that ends this soon is shown at once, with no flash of "Searching…".
MOMENT_SECONDS = 0.04


@dataclass(frozen=True)
class Advice:
    """What a hint, a ranking, the solver or a review has to say about the position."""

    title: str
    words: str
    pile: str | None = None
    move: Move | None = None
    ranking: Sequence[tuple[Move, float]] = ()
    rewind_to: int | None = None
    lost: bool = False


class BoardState:
    """Call its methods with the game's lock held. `publish` is called after every change."""

    def __init__(
        self,
        game: Game,
        publish: Callable[[], None],
        *,
        allow_hints: bool,
        allow_undo: bool,
        autosave: Autosave | None,
    ) -> None:
        self.publish = publish
        self.allow_hints, self.allow_undo = allow_hints, allow_undo
        self.autosave = autosave
        saved = autosave.recent() if autosave else []
        self.earlier = EarlierGames(
            each for each in saved if each.id != game.id and each.status == "playing"
        )
        self.problems: dict[str, str] = {}
        """The latest of each kind."""
        if autosave and autosave.unreadable:
            self.problems["resume"] = autosave.unreadable[0]
        self.revision = 0
        """Unlike the game's, it goes on rising through a new deal, and a hint leaves it alone."""
        self.games_entered = 0
        self.job: Job[Any] | None = None
        self._enter(game)

    def _enter(self, game: Game) -> None:
        self.game = game
        self.line: Line | None = None
        self.review: Review | None = None
        self.frames = opening_frames(game)
        self.games_entered += 1
        self._cards_moved()
        if self.autosave:
            self.autosave.enter(game)

    def follow_game(self) -> None:
        self._unsubscribe = self.game.subscribe(self._on_change)

    def _cards_moved(self) -> None:
        self.revision += 1
        self._moves, self._undone = self.game.moves, self.game.undone
        self.advice: Advice | None = None
        self.hint: Hint | None = None
        self.hint_requests = 0
        self._cancel_job()

    def _on_change(self, game: Game) -> None:
        if game is not self.game:
            return
        if game.moves != self._moves:
            if game.moves + game.undone != self._moves + self._undone:
                self.review = None
                self._keep_abandoned_moves()
            if self.line and not self.line.follow(game):
                self.line = None
            self.frames = change_frames(game, len(self._moves))
            self._cards_moved()
        try:
            self.publish()
        finally:
            self.save()

    def _keep_abandoned_moves(self) -> None:
        """A new move has replaced those that could be redone."""
        if len(self._undone) >= WORTH_KEEPING:
            branch = branch_of(self.game, self._moves + self._undone)
            self.earlier.keep(branch)
            if self.autosave:
                self.autosave.write(branch)

    def save(self) -> None:
        problem = self.autosave.write(self.game) if self.autosave else None
        if problem != self.problems.get("autosave"):
            self.problems.pop("autosave", None)
            if problem:
                self.problems["autosave"] = problem
            self.publish()

    def close(self) -> None:
        self._unsubscribe()
        self._cancel_job()

    def switch_to(self, game: Game) -> None:
        self._unsubscribe()
        self.earlier.swap(self.game, game)
        with game.lock:
            self._enter(game)
            if self.autosave:
                self.autosave.prefer(game)
            self.follow_game()
            self.publish()
            if game.moves or game.undone:
                self.save()

    def play(self, move: Move | str) -> None:
        move = self.game.position.read_move(move)
        # Playing the move that was undone keeps the rest of the timeline.
        if self.game.undone[:1] == (move,):
            self.game.redo()
        else:
            self.game.play(move)

    def check_undo(self) -> None:
        if not self.allow_undo:
            raise PermissionError("Moves cannot be taken back on this board (allow_undo=False)")

    def check_hints(self) -> None:
        if not self.allow_hints:
            raise PermissionError("Hints are turned off on this board (allow_hints=False)")

    def show_line(self, title: str, strides: Sequence[Stride]) -> None:
        self._cancel_job()
        self.line, self.advice = Line(title, self.game, strides), None
        self.publish()

    def step(self) -> bool:
        moves = self.line.next_stride[0] if self.line else ()
        line = self.line
        for move in moves:
            if self.line is line:  # An observer may have played something else.
                self.play(move)
        return bool(moves)

    def step_back(self) -> bool:
        self.check_undo()
        return self.line is not None and self.game.go_to(self.line.previous_stop)

    def advise(self, advice: Advice) -> None:
        self._cancel_job()
        self.advice = advice
        self.publish()

    def dismiss(self) -> None:
        """Put away the topmost of a search, advice and a line."""
        if not self.job and not self.advice:
            self.line = None
        self._cancel_job()
        self.advice, self.hint_requests = None, 0
        self.publish()

    def begin(self, job: Job[Any]) -> None:
        self._cancel_job()
        self.job, self.advice = job, None
        if job.ends_within(MOMENT_SECONDS):
            self.collect()
        else:
            self.publish()

    def collect(self) -> None:
        """Act on the background job, if it is done."""
        job = self.job
        if job and job.ready:
            self.job = None
            try:
                job.finish()
            except Exception as error:
                self.report("The board", error)

    def _cancel_job(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None

    def report(self, source: str, error: Exception) -> None:
        """Show an error on the board: Jupyter would show one from a click nowhere."""
        logging.getLogger("demon_widget").error("%s failed", source, exc_info=error)
        words = f"{source} raised {type(error).__name__}: {error}"
        self.problems[source] = words[:MAX_PROBLEM_LENGTH].encode(errors="replace").decode()
        self.publish()
