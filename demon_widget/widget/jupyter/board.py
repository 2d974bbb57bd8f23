"""The facade: the traits, the methods that a notebook calls, and the link to the page."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ...files import FilePath
from ...model import Game, Move, Position, Rules
from ...model.steps import single_steps
from ..commands import answer
from ..help import hints, reviews, solutions
from ..help.solver_loading import SOLVER_PREPARATION
from ..saves.autosave import Autosave
from ..session import Session
from .one_way import STATIC, OneWayWidget
from .origin import Origin
from .still_output import StillOutput

if TYPE_CHECKING:
    from pandas import DataFrame

    from ...players import Hint
    from ...solver import Answer, Review
    from .live_plot import LivePlot


class DemonWidget(OneWayWidget):
    """A game of Demon to play in a notebook.

    Watch `score`, `move_count`, `status` or `position` with `observe`.

    Args:
        deal: A number, a deal's text, Solvitaire's JSON, a `Position`, a `Game` or a row of
            `simulate`'s table. None deals at random.
        rules: A preset's name or `Rules`. Unless given, it is "british", or "canfield" for
            Solvitaire's JSON.
        allow_hints: False turns off hints, rankings, solutions and reviews.
        allow_undo: False turns off every way of taking a move back.
        autosave: A folder to save each game in, and to resume it from.
        allow_map: Whether the side panel has the map of the hand. It follows `allow_hints` unless
            it is given.

    Example:
        >>> from demon_widget import DemonWidget
        >>> board = DemonWidget(166)
        >>> board.observe(lambda change: print("Score:", change.new), "score")
        >>> board.play("4C-F")
        Score: 2
    """

    _esm, _css = STATIC / "board.js", STATIC / "board.css"

    score = traitlets.Int(read_only=True)
    move_count = traitlets.Int(read_only=True)
    status = traitlets.Unicode(read_only=True)
    position = traitlets.Instance(Position, read_only=True, allow_none=True)

    def __init__(
        self,
        deal: int | str | Position | Game | Any = None,
        rules: Rules | str | None = None,
        *,
        allow_hints: bool = True,
        allow_undo: bool = True,
        autosave: FilePath | Autosave | None = None,
        allow_map: bool | None = None,
    ) -> None:
        self._session = Session(
            deal,
            rules,
            allow_hints=allow_hints,
            allow_undo=allow_undo,
            autosave=autosave,
            allow_map=allow_map,
        )
        self._state, self._help = self._session.state, self._session.help
        self._shell = get_ipython()
        self._notifying = False
        self._plot: LivePlot | None = None
        self._origin = Origin()
        self._still = StillOutput(self._state)
        with self.game.lock:
            super().__init__(self._session.snapshot)
            self._session.on_change = self._publish
            self._update_traits()
        self.on_msg(self._on_message)
        if self._shell:
            self._shell.events.register("post_run_cell", self._after_cell)

    @property
    def game(self) -> Game:
        """The game on the board. A new deal is a new Game."""
        return self._state.game

    @property
    def allow_hints(self) -> bool:
        return self._state.allow_hints

    @property
    def allow_undo(self) -> bool:
        return self._state.allow_undo

    def play(self, move: Move | str) -> None:
        """Play a move. A refused move raises an error that names the rule.

        Args:
            move: A `Move`, or its text, such as "draw" or "7H-F".
        """
        with self.game.lock:
            self._state.play(move)

    def new_game(self, deal: int | str) -> None:
        """Lay out another deal, under the same rules. The last game stays among the earlier ones.

        Args:
            deal: The deal's number, or its cards.
        """
        with self.game.lock:
            self._state.switch_to(Game(deal, self.game.rules))

    def undo(self) -> bool:
        """Take back a move. Returns False if there is none."""
        with self.game.lock:
            return self._state.undo()

    def redo(self) -> bool:
        """Play an undone move again. Returns False if there is none."""
        with self.game.lock:
            return self._state.redo()

    def hint(self) -> Hint:
        """Show which pile to look at or, asked again, the plan. It sees no hidden card.

        Example:
            >>> from demon_widget import DemonWidget
            >>> board = DemonWidget(166)
            >>> board.hint().move in board.position.legal_moves()
            True
        """
        return self._help.ask_and_wait(hints.HINT)[0]

    def rank_moves(self) -> list[tuple[Move, float]]:
        """Show the legal moves with their estimated chances, best first. It sees no hidden card."""
        return self._help.ask_and_wait(hints.RANKING)

    def show_solution(
        self, *, max_states: int | None = None, max_seconds: float | None = None
    ) -> Answer:
        """Search for a win, looking at the hidden cards, and show it as a line.

        Args:
            max_states: How many positions to search before giving up, as in `solve`.
            max_seconds: How long to search before giving up.

        Example:
            >>> from demon_widget import DemonWidget
            >>> board = DemonWidget(86)
            >>> board.show_solution().verdict
            'winnable'
            >>> while board.step():
            ...     pass
            >>> board.status
            'won'
        """
        return self._help.ask_and_wait(solutions.Solve(max_states, max_seconds))

    def review(self) -> Review:
        """Show where the win was thrown away, looking at the hidden cards."""
        return self._help.ask_and_wait(reviews.ReviewWithSolver(self.game))[0]

    def annotate(self) -> DataFrame:
        """Show the fair review, which judges each move on what could be seen then."""
        return self._help.ask_and_wait(reviews.ReviewFairly(self.game)).table()

    def show_line(self, moves: Iterable[Move | str] | str) -> None:
        """Show a line, to go through with Next and Back.

        Args:
            moves: Moves that can be played from the present position, as a list or as one text.

        Example:
            >>> from demon_widget import DemonWidget
            >>> board = DemonWidget(166)
            >>> board.show_line("4C-F draw")
            >>> board.step(), board.score
            (True, 2)
        """
        with self.game.lock:
            self._help.show_line("A line of play", single_steps(self.game.position, moves))

    def step(self) -> bool:
        """Play the next step of the line on show, as Next does. Returns False if there is none."""
        with self.game.lock:
            return self._state.step()

    def step_back(self) -> bool:
        """Take back a step of the line on show. Returns False if there is none."""
        with self.game.lock:
            return self._state.step_back()

    def live_plot(self) -> LivePlot:
        """A plot of the cards in each pile that follows the board, to show in another cell."""
        from .live_plot import LivePlot

        with self.game.lock:
            if self._plot is None or self._plot.comm is None:
                self._plot = LivePlot()
                self._update_plot()
            return self._plot

    def close(self) -> None:
        """Remove the board and its plot, and stop following the game."""
        if self.comm is not None:  # It has none if it is closed, or its arguments were refused.
            self._session.close()
            if self._shell:
                self._shell.events.unregister("post_run_cell", self._after_cell)
            if self._plot:
                self._plot.close()
        super().close()

    def _publish(self) -> None:
        # The cards go first: nothing else may delay them.
        if not self._state.in_run:
            self._snapshot = self._session.snapshot
            self._update_plot()
        self._update_traits()

    def _update_plot(self) -> None:
        if self._plot:
            self._plot.follow(self._session, replaced=self._origin.replaced)

    def _update_traits(self) -> None:
        # An observer may play a move. It is reported after the present one, not in the middle.
        if self._notifying:
            return
        self._notifying, reported = True, None
        try:
            while reported != self._state.revision:
                game, reported = self.game, self._state.revision
                with self.hold_trait_notifications():
                    self.set_trait("position", game.position)
                    self.set_trait("score", game.score)
                    self.set_trait("move_count", len(game.moves))
                    self.set_trait("status", game.status)
        finally:
            self._notifying = False

    def notify_change(self, change: Any) -> None:
        if not self._notifying or change["name"] == "_snapshot":
            return super().notify_change(change)  # type: ignore[no-any-return]
        try:
            super().notify_change(change)
        except Exception as error:
            self._state.report("An observer", error)

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        fields = message if isinstance(message, dict) else {}
        with self.game.lock:
            missed_one = fields.get("serial") != self._session.snapshot["serial"]
            reply = answer(self._session, message)
            self._catch_up(always=missed_one)
            if fields.get("do") == "sync":
                self._prepare_help()  # A board in a box or a page is not displayed by itself.
                self._at_rest()
            self.send(reply)

    def _after_cell(self, result: Any) -> None:
        if result and self._origin.replaced_by(result.info):
            with self.game.lock:
                self._update_plot()
        self._at_rest()

    def _at_rest(self) -> None:
        """Called when a cell ends and when play pauses, which keeps it out of a click's way."""
        with self.game.lock:
            self._catch_up()
            self._state.save_if_due()
            if self._plot:
                self._plot._catch_up()
        self._still.refresh()

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._still.show()
        if hasattr(self._shell, "kernel"):
            self._prepare_help()

    def _prepare_help(self) -> None:
        if self.allow_hints:
            SOLVER_PREPARATION.begin()

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<DemonWidget", 1)
