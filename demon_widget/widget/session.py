"""A session: one board's state and its help, with no Jupyter.

A host shows each new `snapshot`, and passes the page's messages to `commands.answer`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from ..files import FilePath
from ..model import Rules
from .display.still import board_still, still_id
from .help.desk import HelpDesk
from .host import is_handed_out
from .opening import opening
from .protocol import Picture
from .saves.autosave import Autosave
from .snapshot import snapshot
from .state import BoardState

NOT_SAVED = "Games are not saved in this folder, since nbgrader would hand them out."


class Session:
    """The arguments are `DemonWidget`'s. Use it with its game's lock held."""

    def __init__(
        self,
        deal: Any = None,
        rules: Rules | str | None = None,
        *,
        allow_hints: bool = True,
        allow_undo: bool = True,
        autosave: FilePath | Autosave | None = None,
        allow_map: bool | None = None,
    ) -> None:
        allowed = allow_hints, allow_undo, allow_hints if allow_map is None else allow_map
        if not all(isinstance(each, bool) for each in allowed):
            raise TypeError("allow_hints, allow_undo and allow_map are True or False")
        if isinstance(autosave, bool):
            raise TypeError('autosave names a folder, as in autosave="games"')
        folder = autosave if isinstance(autosave, Autosave | None) else Autosave(autosave)
        is_public = folder is not None and is_handed_out(folder.folder)
        folder = None if is_public else folder
        game, line = opening(deal, rules, folder)
        self.on_change: Callable[[], None] = lambda: None
        """Called after every change. In a run of moves, only the last has a new snapshot."""
        with game.lock:
            given = None if deal is None else game.start
            self.state = BoardState(game, self._publish, *allowed, folder, given)
            if is_public:
                self.state.problems["storage"] = NOT_SAVED
            self.help = HelpDesk(self.state)
            self.stills: dict[str, Callable[[], Picture]] = {
                still_id(self.state): partial(board_still, self.state)
            }
            """How to draw the picture of the board, and of each of its plots."""
            self.snapshot = snapshot(self.state, self.help, 0)
            if line:
                self.help.show_line(*line)

    def _publish(self) -> None:
        if not self.state.in_run:
            self.snapshot = snapshot(self.state, self.help, self.snapshot["serial"] + 1)
        self.on_change()

    def close(self) -> None:
        self.state.close()
        self.help.clear()
