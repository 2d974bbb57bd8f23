"""The facade: the traits, the methods that a notebook calls, and the link to the page."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import traitlets
from ipywidgets import Layout

from ... import solver
from ...analysis.measures import STORY, MeasuresGiven, read_measures
from ...files import FilePath
from ...model import Game, Move, Position, Rules
from ...model.steps import single_steps
from ...players import Hint
from ..commands import answer
from ..display.still import still_id
from ..help import hints, reviews, solutions
from ..help.solver_loading import SOLVER_PREPARATION
from ..saves.autosave import Autosave
from ..session import Session
from .linked_traits import Driving, deal_for_page, set_deal, set_move_count, set_rules
from .live_plot import Cause, Follower, LiveFigure, LivePlot, Origin
from .snapshot_widget import front_end
from .still_output import PicturedWidget

if TYPE_CHECKING:
    from pandas import DataFrame


class DemonWidget(PicturedWidget):
    """A game of Demon to play in a notebook.

    Set or link `deal`, `rules` and `move_count`. Watch those, `score`, `status` and `position`.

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
        layout: An `ipywidgets.Layout`, as for any widget.

    Example:
        >>> from demon_widget import DemonWidget
        >>> board = DemonWidget(166)
        >>> board.observe(lambda change: print("Score:", change.new), "score")
        >>> board.play("4C-F")
        Score: 2
    """

    _esm, _css = front_end("board")
    _together = ("_snapshot", "deal", "rules", "move_count", "score", "status")

    deal = Driving(set_deal).tag(sync=True, to_json=deal_for_page)
    rules = Driving(set_rules).tag(sync=True)
    move_count = Driving(set_move_count).tag(sync=True)
    score = traitlets.Int(read_only=True).tag(sync=True)
    status = traitlets.Unicode(read_only=True).tag(sync=True)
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
        layout: Layout | None = None,
    ) -> None:
        session = Session(
            deal,
            rules,
            allow_hints=allow_hints,
            allow_undo=allow_undo,
            autosave=autosave,
            allow_map=allow_map,
        )
        self._state, self._help = session.state, session.help
        self._notifying = self._answering = False
        self._plots: list[Follower] = []
        self._origin = Origin()
        with self.game.lock:
            self._set_traits()
            super().__init__(session, still_id(self._state), session.snapshot, layout)
            session.on_change = self._publish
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

    def new_game(self, deal: int | str | None = None, rules: Rules | str | None = None) -> None:
        """Lay out another deal. The last game stays among the earlier ones.

        Args:
            deal: The deal's number, or its cards. None deals at random.
            rules: A preset's name or `Rules`. Unless it is given, the rules stay.
        """
        with self.game.lock:
            self._state.deal_fairly(Game(deal, self.game.rules if rules is None else rules))

    def restart(self) -> None:
        """Go back to the deal. The moves can still be redone."""
        with self.game.lock:
            self._state.restart()

    def go_to(self, move_number: int) -> bool:
        """Undo or redo until this many moves stand. Returns False if they do already."""
        with self.game.lock:
            return self._state.undoable().go_to(move_number)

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
    ) -> solver.Answer:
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

    def review(self) -> solver.Review:
        """Show where the win was thrown away, looking at the hidden cards."""
        return self._help.ask_and_wait(reviews.ReviewWithSolver(self._help))[0]

    def annotate(self) -> DataFrame:
        """Show the fair review, which judges each move on what could be seen then."""
        return self._help.ask_and_wait(reviews.ReviewFairly(self._help)).table()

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

    def live_plot(
        self, *, measures: MeasuresGiven = STORY, layout: Layout | None = None
    ) -> LivePlot:
        """A plot that follows the board, to show in another cell or beside it.

        Args:
            measures: Columns of `stats`, "chance", or your own functions of a view. A slow one
                fills in behind the play.
            layout: An `ipywidgets.Layout`, as for any widget.

        Example:
            >>> from demon_widget import DemonWidget
            >>> def longest(view):
            ...     return max(len(column) for column in view.columns)
            >>> plot = DemonWidget(166).live_plot(measures=["heel", longest])
        """
        if not (chosen := read_measures(measures)):
            raise ValueError("Give at least one measure.")
        if any(measure.is_chance for measure in chosen):
            self._state.require_hints()
        with self.game.lock:
            self._plots.append(plot := LivePlot(self._session, self._origin, layout, chosen))
        return plot

    def live_figure(
        self, draw: Callable[[Game, Any], object], *, layout: Layout | None = None
    ) -> LiveFigure:
        """Any matplotlib drawing, made again whenever play pauses.

        Args:
            draw: It is called as `draw(game, ax)`, with a copy of the game and empty Axes.
            layout: An `ipywidgets.Layout`, as for any widget.

        Example:
            >>> from demon_widget import DemonWidget, plots
            >>> figure = DemonWidget(166).live_figure(plots.table)
        """
        if not callable(draw):
            raise TypeError("Give a function draw(game, ax), with no brackets after its name.")
        with self.game.lock:
            self._plots.append(plot := LiveFigure(self._session, self._origin, layout, draw))
        return plot

    def close(self) -> None:
        """Remove the board and its plots, and stop following the game."""
        if self.comm is not None:
            self._session.close()
            if self._shell:
                self._shell.events.unregister("post_run_cell", self._after_cell)
            for plot in self._plots:
                plot.close()
        super().close()

    def _publish(self) -> None:
        # An observer may play a move. It is reported after the present one, not in the middle.
        if self._notifying:
            self._snapshot = self._session.snapshot
            return
        self._notifying, reported = True, None
        try:
            while reported != self._state.revision:
                reported = self._state.revision
                with self.hold_trait_notifications():
                    # The cards go first: nothing else may delay them.
                    self._snapshot = self._session.snapshot
                    self._set_traits()
        finally:
            self._notifying = False
        if not (self._state.in_run or self._answering):
            self._tell_plots("code")

    def _is_settled(self) -> bool:
        return not self._state.in_run

    def _set_traits(self) -> None:
        game = self.game
        self.set_trait("deal", game.deal)
        self.set_trait("rules", game.rules.name)
        self.set_trait("position", game.position)
        self.set_trait("score", game.score)
        self.set_trait("move_count", len(game.moves))
        self.set_trait("status", game.status)

    def _tell_plots(self, cause: Cause) -> None:
        for plot in self._plots:
            plot._follow(cause)

    def _page_wrote(self, traits: dict[str, Any]) -> None:
        for name in ("deal", "rules", "move_count"):
            try:
                if traits.get(name) is not None:
                    setattr(self, name, traits[name])
            except Exception as error:
                self._state.report(f"Setting {name}", error)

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
            before, self._answering = self._session.snapshot["serial"], True
            reply = answer(self._session, message)
            self._answering = False
            self._catch_up(always=fields.get("serial") != before)
            if fields.get("do") == "sync":
                self._prepare_help()  # A board in a box or a page is not displayed by itself.
                self._at_rest()
            self.send(reply)
            if reply["serial"] != before or fields.get("do") == "sync":
                self._tell_plots("click")

    def _after_cell(self, result: Any) -> None:
        if result:
            self._origin.note_cell(result.info)
        # A program that runs the notebook, such as nbconvert, will never ask for the rest.
        request = getattr(self._shell, "parent_header", None) or {}
        is_watched = request.get("content", {}).get("allow_stdin", True)
        with self.game.lock:
            self._tell_plots("pause" if is_watched else "end")
            self._at_rest()

    def _at_rest(self) -> None:
        """Called when a cell ends and when play pauses, which keeps it out of a click's way."""
        self._catch_up()
        self._state.save_if_due()
        self._refresh_still()

    def _ipython_display_(self) -> None:
        super()._ipython_display_()
        if hasattr(self._shell, "kernel"):
            self._prepare_help()

    def _prepare_help(self) -> None:
        if self.allow_hints:
            SOLVER_PREPARATION.begin()

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<DemonWidget", 1)
