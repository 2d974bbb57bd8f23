"""The plots that follow a board from another cell.

`LivePlot` sends only numbers, and the page draws them. That costs a click next to nothing, and
needs no matplotlib. `LiveFigure` sends an image, which is drawn when play pauses.
"""

import io
import uuid
from collections.abc import Callable
from time import monotonic
from typing import Any, ClassVar, Literal

import traitlets

from ...analysis.measures import Measure, is_grace
from ...execution.capture import captured
from ...execution.tracebacks import last_line
from ...model import REDEAL, Game
from ...wording import storable
from ..display.still import chart_image, data_address, still, still_id
from ..host import IN_BROWSER
from ..live_measure import LiveMeasure
from ..protocol import Picture, PlotSnapshot, Progress
from ..session import Session
from .snapshot_widget import TokenBucket, front_end
from .still_output import PicturedWidget

REPLACED = (
    "This plot follows an earlier board: the board's cell has been run again. "
    "Run this cell again to follow the new one."
)
FILLING_MS, PAUSE_MS = 150, 300
# While code plays, drawing a figure may take this share of the time.
DRAWING_SHARE = 0.2
INCHES, DOTS_AN_INCH = (6, 3), 192

Cause = Literal["click", "code", "poll", "pause", "end"]
"""Why a plot is brought up to date. The "end" is that of a cell which no page is watching."""


class Origin:
    """The cell that made a board, which may be run again and make another."""

    _boards_made: ClassVar[int] = 0

    def __init__(self) -> None:
        Origin._boards_made += 1
        self._boards_seen = Origin._boards_made
        self._cell: str | None = None
        self.replaced = False

    def note_cell(self, run: Any) -> None:
        """Given IPython's account of each cell that ends, notes when the board is replaced."""
        # A host that gives its cells no ids leaves only their code to know them by.
        cell = getattr(run, "cell_id", None) or run.raw_cell
        replacing = cell == self._cell and Origin._boards_made > self._boards_seen
        self._cell, self._boards_seen = self._cell or cell, Origin._boards_made
        self.replaced |= replacing


class Follower(PicturedWidget):
    """Call its methods with the game's lock held."""

    _esm, _css = front_end("plot")
    _image = traitlets.Unicode().tag(sync=True)

    def __init__(self, session: Session, origin: Origin, layout: Any) -> None:
        self._origin, self._on_show, self._moves_bucket = origin, True, TokenBucket()
        self._session, self._still_id = session, f"{still_id(session.state)}-{uuid.uuid4().hex[:8]}"
        self._update("poll")  # First, since a page that starts slowly draws the first snapshot.
        super().__init__(session, self._still_id, self._snapshot, layout)
        session.stills[self._still_id] = self._draw_still
        self.on_msg(self._on_message)

    def close(self) -> None:
        if self.comm is not None:
            del self._session.stills[self._still_id]
        super().close()

    def _follow(self, cause: Cause) -> None:
        if self._on_show and self.comm and (cause != "code" or self._moves_bucket.spend()):
            self._update(cause)
            if cause != "code":
                self._catch_up()
            if cause in ("pause", "end"):
                self._refresh_still()

    def _update(self, cause: Cause) -> None:
        raise NotImplementedError

    def _publish(self, progress: Progress | None, faults: list[str], poll_ms: int | None) -> None:
        game = self._session.state.game
        snapshot = PlotSnapshot(
            stillId=self._still_id,
            moveCount=len(game.moves),
            score=game.score,
            progress=progress,
            faults=list(filter(None, faults)),
            notice=REPLACED if self._origin.replaced else None,
            pollMs=poll_ms,
        )
        if snapshot != self._snapshot:
            self._snapshot = snapshot

    def _on_message(self, _widget: object, message: object, _buffers: object) -> None:
        self._on_show = message != {"do": "rest"}
        with self._session.state.game.lock:
            self._follow("pause" if message == {"do": "pause"} else "poll")
        self.send("answered")

    def _ipython_display_(self) -> None:
        self._on_show = True
        with self._session.state.game.lock:
            self._follow("poll")
        super()._ipython_display_()

    def _draw_still(self) -> Picture:
        shown = self._snapshot
        image = chart_image(shown["progress"]) if shown["progress"] else self._image
        summary = f"A plot of the game, as far as move {shown['moveCount']}."
        caption = " ".join(shown["faults"])
        return still(self._session.state, self._still_id, image, summary, caption)

    def __repr__(self) -> str:
        return "<A live plot of a game of Demon>"


class LivePlot(Follower):
    def __init__(
        self, session: Session, origin: Origin, layout: Any, measures: list[Measure]
    ) -> None:
        self._measures = list(map(LiveMeasure, measures))
        super().__init__(session, origin, layout)

    def close(self) -> None:
        for each in self._measures:
            each.close()
        super().close()

    def _update(self, cause: Cause) -> None:
        game = self._session.state.game
        positions, moves = game.positions, game.moves
        for each in self._measures:
            each.follow(positions, moves)
            if cause == "poll" or not IN_BROWSER:
                each.work(to_the_end=cause == "end")
        # Asked first, since a value may come in while the rest is being read.
        pending = any(each.pending for each in self._measures)
        progress = Progress(
            moveCount=len(moves),
            series=[each.series for each in self._measures],
            redeals=[number for number, move in enumerate(moves, 1) if move is REDEAL],
            graces=[number for number, move in enumerate(moves, 1) if is_grace(move)],
            verdicts=self._session.help.verdicts[: len(positions)],
        )
        self._publish(
            progress, [each.fault for each in self._measures], FILLING_MS if pending else None
        )


class LiveFigure(Follower):
    """It draws on the kernel's own thread, since pyplot is not safe on any other."""

    def __init__(
        self, session: Session, origin: Origin, layout: Any, draw: Callable[[Game, Any], object]
    ) -> None:
        self._draw, self._fault = draw, ""
        self._drawn: int | None = None
        self._may_draw_at = 0.0
        super().__init__(session, origin, layout)

    def _update(self, cause: Cause) -> None:
        state, began = self._session.state, monotonic()
        must_wait = cause == "click" or (cause == "code" and began < self._may_draw_at)
        if self._drawn != state.revision and not must_wait:
            self._drawn, self._fault = state.revision, ""
            try:
                self._image = self._render(state.game.fork())
            except (Exception, SystemExit) as error:
                self._fault = storable(f"The drawing raised {last_line(error)[:200]}")
            self._may_draw_at = began + (monotonic() - began) / DRAWING_SHARE
        self._publish(None, [self._fault], None if self._drawn == state.revision else PAUSE_MS)

    def _render(self, game: Game) -> str:
        from matplotlib import pyplot

        others, image = pyplot.get_fignums(), io.BytesIO()
        current = pyplot.gcf() if others else None
        try:
            with pyplot.ioff(), captured("a drawing cannot call input()"):
                # It is pyplot's current figure, so that `plt.title` and the like reach it.
                figure, ax = pyplot.subplots(figsize=INCHES, layout="constrained")
                self._draw(game, ax)
            if pyplot.get_fignums()[len(others) + 1 :]:
                raise ValueError("it made a figure of its own. Draw on the ax that it is given.")
            paper = figure.get_facecolor()[:3]
            figure.savefig(image, format="png", dpi=DOTS_AN_INCH, facecolor=paper)
        finally:
            for number in {*pyplot.get_fignums()} - {*others}:
                pyplot.close(number)
            if current and pyplot.get_fignums():
                pyplot.figure(current)
        return data_address("png", image.getvalue())
