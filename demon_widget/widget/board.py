"""The widget: the traits, the methods that a notebook calls, and the link to the page."""

from __future__ import annotations

import time
import uuid
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from ..model import Game, Move, Position, Rules
from ..model.files import FilePath
from . import coaching
from .autosave import Autosave
from .commands import obey
from .line import single_strides
from .one_way import OneWayWidget
from .opening import opening
from .snapshot import snapshot
from .state import BoardState
from .still import Still

if TYPE_CHECKING:
    from ..players import Hint
    from ..solver import Answer, Review
    from .live_plot import LivePlot

Found = TypeVar("Found")


class DemonWidget(OneWayWidget):
    """A game of Demon to play in a notebook.

    `deal` is a number, a deal's text, a Position, a Game or a row of `simulate`'s table; None
    deals at random. `autosave` names a folder to save each game in and to resume it from.
    Watch `score`, `move_count`, `status` or `position` with `observe`.
    """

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
        autosave: FilePath | None = None,
    ) -> None:
        if not isinstance(allow_hints, bool) or not isinstance(allow_undo, bool):
            raise TypeError("allow_hints and allow_undo are True or False")
        if isinstance(autosave, bool):
            raise TypeError('autosave names a folder, as in autosave="games"')
        folder = None if autosave is None else Autosave(autosave)
        game, line, title = opening(deal, rules, folder)
        self._id = uuid.uuid4().hex
        self._shell = get_ipython()
        self._serial = 0
        self._notifying = False
        self._plot: LivePlot | None = None
        self._still = Still(self._id, lambda: self.game)
        with game.lock:
            self._state = BoardState(
                game, self._publish, allow_hints=allow_hints, allow_undo=allow_undo, autosave=folder
            )
            super().__init__("board", self._next_snapshot())
            self._state.follow_game()
            self._update_traits()
            if line is not None:
                self._state.show_line(title, single_strides(game.position, line))
        self.on_msg(self._on_message)
        if self._shell:
            self._shell.events.register("post_run_cell", self._at_rest)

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
        """Play a move, such as "draw" or "7H-F"."""
        with self.game.lock:
            self._state.play(move)

    def undo(self) -> bool:
        """Take back a move. Returns False if there is none."""
        self._state.check_undo()
        return self.game.undo()

    def redo(self) -> bool:
        """Play an undone move again. Returns False if there is none."""
        self._state.check_undo()
        return self.game.redo()

    def hint(self) -> Hint:
        """Show which pile to look at or, asked again, the move. It sees no hidden card."""

        def show(state: BoardState, hint: Hint) -> None:
            state.hint_requests += 1
            coaching.show_hint(state, hint)

        return self._coach(
            lambda game: self._state.hint or coaching.find_hint(game.position.view), show
        )

    def rank_moves(self) -> list[tuple[Move, float]]:
        """Show the legal moves with their estimated chances, best first. It sees no hidden card."""
        found = self._coach(
            lambda game: coaching.find_ranking(game.position.view), coaching.show_ranking
        )
        return found[1]

    def show_solution(
        self, *, max_states: int | None = None, max_seconds: float | None = None
    ) -> Answer:
        """Search for a win, looking at the hidden cards, and show it as a line."""
        budget = {"max_states": max_states, "max_seconds": max_seconds}
        found = self._coach(
            lambda game: coaching.find_solution(game.position, None, **budget),
            coaching.show_solution,
        )
        return found[0]

    def review(self) -> Review:
        """Show where the win was thrown away, looking at the hidden cards."""
        return self._coach(coaching.find_review, coaching.show_review)

    def show_line(self, moves: Iterable[Move | str] | str) -> None:
        """Show any line of moves that can be played from the present position."""
        with self.game.lock:
            self._state.show_line("A line of play", single_strides(self.game.position, moves))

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
            self._state.close()
            if self._shell:
                self._shell.events.unregister("post_run_cell", self._at_rest)
            if self._plot:
                self._plot.close()
        super().close()

    def _coach(
        self, find: Callable[[Game], Found], show: Callable[[BoardState, Found], None]
    ) -> Found:
        """Search without the lock, so clicks go on, and show the result if it still applies."""
        self._state.check_hints()
        revision = self._state.revision
        found = find(self.game)
        with self.game.lock:
            if self._state.revision == revision:
                show(self._state, found)
        return found

    def _next_snapshot(self) -> dict[str, Any]:
        self._serial += 1
        return snapshot(self._state) | {"boardId": self._id, "serial": self._serial}

    def _publish(self) -> None:
        # The cards go first: nothing else may delay them.
        self._snapshot = self._next_snapshot()
        self._update_plot()
        self._update_traits()

    def _update_plot(self) -> None:
        if self._plot:
            review = self._state.review
            self._plot.follow(self.game, review.verdicts if review else ())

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
            missed_one = fields.get("serial") != self._serial
            reply = obey(self._state, message)
            self._catch_up(always=missed_one)
            name = fields.get("id") if isinstance(fields.get("id"), str) else None
            self.send(reply | {"id": name, "serial": self._serial, "clock": time.monotonic()})
        if fields.get("do") == "sync":
            self._at_rest()

    def _at_rest(self, _cell_result: object = None) -> None:
        """Called when a cell ends and when play pauses, which keeps it out of a click's way."""
        with self.game.lock:
            self._catch_up()
            if self._plot:
                self._plot._catch_up()
        self._still.refresh()

    def _ipython_display_(self) -> None:
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._still.show()

    def __repr__(self) -> str:
        return repr(self.game).replace("<Game", "<DemonWidget", 1)
