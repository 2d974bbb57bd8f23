"""The pool's widget: a box with the class's panel and, when a game is chosen, a board.

The page asks for news, and each time the source is looked at and the search goes on for a slice.
So it works with or without threads, and a pool that nobody is looking at does no work.
"""

import threading
from functools import partial
from time import monotonic

import ipywidgets

from ...files import FilePath
from ...model import Game, Rules
from ...widget.help.background import Task
from ...widget.help.difference import ShowLoss
from ...widget.jupyter.board import DemonWidget
from ...widget.jupyter.snapshot_widget import SnapshotWidget, front_end
from .losses import LossSearch
from .presenter import Presenter
from .protocol import PoolSnapshot
from .ranking import RankedGame
from .watching import Watcher

SLICE_SECONDS = 0.5


class PoolPanel(SnapshotWidget):
    _esm, _css = front_end("pool")


class Pool(ipywidgets.VBox):  # type: ignore[misc]
    """A class's games of one deal. `course.pool` makes one."""

    children: tuple[SnapshotWidget, ...]

    def __init__(self, source: Watcher, hide_names: bool) -> None:
        self._source, self._hidden = source, bool(hide_names)
        self._search = LossSearch()
        self._task: Task[None] | None = None
        self._fault = ""
        self._numbers: dict[tuple[str, str], int] = {}
        self._shown: RankedGame | None = None
        # JupyterLab may handle the page's messages on another thread while a cell runs.
        self._lock = threading.RLock()
        self._panel = PoolPanel(self._snapshot())
        super().__init__([self._panel])
        self.add_class("demon-pool-box")
        self._panel.on_msg(self._on_message)

    @property
    def games(self) -> dict[str, Game]:
        """A copy of each game that counts, by its player's name, in the order of the ranking."""
        with self._lock:
            self._source.refresh()
            presenter = self._presenter()
            return {presenter.name(each): self._copy(each) for each in presenter.ranking.entries}

    @property
    def problems(self) -> list[str]:
        """A sentence on each thing that was left out, or that needs the teacher's eye."""
        with self._lock:
            self._source.refresh()
            return [notice["text"] for notice in self._presenter().notices()]

    @property
    def hide_names(self) -> bool:
        """Whether a number stands for each name: on the page, and in `games` and `problems`."""
        return self._hidden

    @hide_names.setter
    def hide_names(self, hidden: bool) -> None:
        with self._lock:
            self._hidden = bool(hidden)
            self._publish()

    def close(self) -> None:
        """Remove the pool and its board, and stop its search."""
        if self._task:
            self._task.drop()
        for child in self.children:
            child.close()
        super().close()

    def _on_message(self, _panel: object, message: object, _buffers: object) -> None:
        with self._lock:
            try:
                self._obey(message)
                self._publish()
            finally:
                self._panel.send("answered")

    def _obey(self, message: object) -> None:
        match message:
            case {"do": "poll"}:
                self._source.refresh()
                self._search_on()
            case {"do": "hide_names" | "show_names" as request}:
                self._hidden = request == "hide_names"
            case {"do": "show_game" | "show_loss" as request, "player": int(player)}:
                entries = {self._numbers.get(each.key): each for each in self._entries()}
                self._show(entries.get(player), at_loss=request == "show_loss")
            case {"do": "close_game"}:
                self._show(None)

    def _search_on(self) -> None:
        try:
            if self._task and self._task.outcome.done():
                task, self._task = self._task, None
                task.outcome.result()
            games = [entry.game for entry in self._source.ranking.entries]
            if self._task or self._fault or all(map(self._search.is_done, games)):
                return
            self._task = Task(partial(self._search.advance, games, monotonic() + SLICE_SECONDS))
            self._task.start()
        except Exception as error:  # An error in a message's handler would show nowhere.
            self._fault = f"The search has stopped: {error!r:.200}."

    def _show(self, entry: RankedGame | None, *, at_loss: bool = False) -> None:
        old, boards = self.children[1:], []
        if entry:
            game = entry.game.fork()
            game.player = ""  # The page shows the name, and can hide it.
            lost_at = self._presenter().lost_at(entry.game) if at_loss else None
            if lost_at:
                game.go_to(lost_at - 1)
            boards = [DemonWidget(game)]
            if lost_at:
                boards[0]._help.ask(ShowLoss(entry.game.moves[lost_at - 1 :]))
        self._shown, self.children = entry, (self._panel, *boards)
        for board in old:
            board.close()

    def _copy(self, entry: RankedGame) -> Game:
        game = entry.game.fork()
        game.player = "" if self._hidden else game.player
        return game

    def _entries(self) -> list[RankedGame]:
        ranking = self._source.ranking
        return ranking.entries + [problem.entry for problem in ranking.problems if problem.entry]

    def _presenter(self) -> Presenter:
        # A game's id is random, so a number tells nothing of the alphabet or of who came first.
        for key in sorted(entry.key for entry in self._entries()):
            self._numbers.setdefault(key, len(self._numbers) + 1)
        return Presenter(self._source.ranking, self._search, self._numbers, self._hidden)

    def _publish(self) -> None:
        self._panel._snapshot = self._snapshot()
        for board in self.children[1:]:
            if isinstance(board, DemonWidget) and self._shown:
                with board.game.lock:
                    board._state.watch(self._presenter().name(self._shown))

    def _snapshot(self) -> PoolSnapshot:
        watching = self._source.path is not None
        return self._presenter().snapshot(self._shown, watching, self._fault)

    def __repr__(self) -> str:
        # A notebook stores this, so it names nobody.
        shown = self._panel._snapshot
        return f"<Pool: {shown['title']}; {shown['summary']}. Run the cell to see it>"


def pool(
    source: FilePath,
    *,
    hide_names: bool = False,
    deal: int | str | None = None,
    rules: Rules | str | None = None,
) -> Pool:
    r"""Show a class's games of one deal: a plot, a ranking, and the move that lost the win.

    Args:
        source: Pasted text with result codes in it; or the name of a form's CSV, or of a folder of
            saved games and codes. A file or a folder is watched for as long as the pool is on show.
        hide_names: Whether to begin with a number in place of each name.
        deal: The class's deal. By default it is the one that most played.
        rules: The class's rules, likewise.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.player = "Ann"
        >>> pool = demon.course.pool(f"10:02 Ann: {game.to_code()}\n10:03 Bob: DEMON2ABC")
        >>> list(pool.games)
        ['Ann']
        >>> pool.problems
        ['line 2 (10:03 Bob): This result code is mistyped or cut short: copy it again.']
    """
    return Pool(Watcher(source, deal, rules), hide_names)
