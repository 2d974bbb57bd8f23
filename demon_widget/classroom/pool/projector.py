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
from .presenter import Presenter
from .ranking import RankedGame
from .watching import Watcher

SLICE_SECONDS = 0.5


class PoolPanel(SnapshotWidget):
    _esm, _css = front_end("pool")


class Pool(ipywidgets.VBox):  # type: ignore[misc]
    """A class's games of one deal. `course.pool` makes one."""

    children: tuple[SnapshotWidget, ...]

    def __init__(self, source: Watcher, hide_names: bool) -> None:
        self._source, self._presenter = source, Presenter(source, bool(hide_names))
        self._task: Task[None] | None = None
        self._fault = ""
        self._shown: RankedGame | None = None
        # JupyterLab may handle the page's messages on another thread while a cell runs.
        self._lock = threading.RLock()
        self._panel = PoolPanel(self._presenter.snapshot(None, ""))
        super().__init__([self._panel])
        self.add_class("demon-pool-box")
        self._panel.on_msg(self._on_message)

    @property
    def games(self) -> dict[str, Game]:
        """A copy of each game that counts, by its player's name, in the order of the ranking."""
        with self._lock:
            self._source.refresh()
            entries, hidden = self._source.ranking.entries, self.hide_names
            return {self._presenter.name(each): _copy(each.game, hidden) for each in entries}

    @property
    def problems(self) -> list[str]:
        """A sentence on each thing that was left out, or that needs the teacher's eye."""
        with self._lock:
            self._source.refresh()
            return [notice["text"] for notice in self._presenter.notices()]

    @property
    def hide_names(self) -> bool:
        """Whether a number stands for each name: on the page, and in `games` and `problems`."""
        return self._presenter.hidden

    @hide_names.setter
    def hide_names(self, hidden: bool) -> None:
        with self._lock:
            self._presenter.hidden = bool(hidden)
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
                self._presenter.hidden = request == "hide_names"
            case {"do": "show_game" | "show_loss" as request, "player": int(player)}:
                entries = {self._presenter.number(e): e for e in self._source.ranking.every_game}
                self._show(entries.get(player), at_loss=request == "show_loss")
            case {"do": "close_game"}:
                self._show(None)

    def _search_on(self) -> None:
        try:
            if self._task and self._task.outcome.done():
                task, self._task = self._task, None
                task.outcome.result()
            search = self._presenter.search
            games = [entry.game for entry in self._source.ranking.entries]
            if self._task or self._fault or all(map(search.is_done, games)):
                return
            self._task = Task(partial(search.advance, games, monotonic() + SLICE_SECONDS))
            self._task.start()
        except Exception as error:  # An error in a message's handler would show nowhere.
            self._fault = f"The search has stopped: {error!r:.200}."

    def _show(self, entry: RankedGame | None, *, at_loss: bool = False) -> None:
        old, boards = self.children[1:], []
        if entry:
            game = _copy(entry.game, nameless=True)  # The page shows the name, and can hide it.
            lost_at = self._presenter.lost_at(entry.game) if at_loss else None
            if lost_at:
                game.go_to(lost_at - 1)
            boards = [DemonWidget(game)]
            if lost_at:
                boards[0]._help.ask(ShowLoss(entry.game.moves[lost_at - 1 :]))
        self._shown, self.children = entry, (self._panel, *boards)
        for board in old:
            board.close()

    def _publish(self) -> None:
        self._panel._snapshot = self._presenter.snapshot(self._shown, self._fault)
        for board in self.children[1:]:
            if isinstance(board, DemonWidget) and self._shown:
                with board.game.lock:
                    board._state.watch(self._presenter.name(self._shown))

    def __repr__(self) -> str:
        # A notebook stores this, so it names nobody.
        shown = self._panel._snapshot
        return f"<Pool: {shown['title']}; {shown['summary']}. Run the cell to see it>"


def _copy(game: Game, nameless: bool) -> Game:
    copy = game.fork()
    copy.player = "" if nameless else game.player
    return copy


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
