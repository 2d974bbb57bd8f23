"""A session: one board's state and its help, with no Jupyter.

A host shows each new `snapshot`, and passes the page's messages to `commands.answer`.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ..files import FilePath
from ..model import Game, Rules
from ..model.formats.solvitaire_piles import is_solvitaire
from ..model.given_games import game_in_row, row_fields
from ..model.steps import Step, single_steps
from .display.still import board_still, still_id
from .help.desk import HelpDesk
from .host import is_handed_out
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
        game, line = _opening(deal, rules, folder)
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


def _opening(
    deal: Any, rules: Rules | str | None, autosave: Autosave | None
) -> tuple[Game, tuple[str, list[Step]] | None]:
    """The game, and the title and steps of any line to show on it."""
    if isinstance(deal, Game):
        game, line = deal, None
    elif (isinstance(deal, Mapping) and not is_solvitaire(deal)) or hasattr(deal, "strategy"):
        game, line = _simulated(deal)
    else:
        fresh = Game(deal, rules)
        return (autosave and _resumed(autosave, fresh, deal, rules)) or fresh, None
    if rules is not None and Rules.of(rules) != game.rules:
        raise ValueError(f"This game has its own rules ({game.rules.name})")
    return game, line


def _resumed(autosave: Autosave, fresh: Game, deal: object, rules: object) -> Game | None:
    if deal is not None:
        return autosave.resume(fresh.start)
    latest = autosave.latest(None if rules is None else fresh.rules)
    return latest if latest and latest.status == "playing" else None


def _simulated(row: Any) -> tuple[Game, tuple[str, list[Step]]]:
    """A row of simulate's table: its deal, with what the strategy played as a line."""
    played, fields = game_in_row(row), row_fields(row)
    ending = [fields.get(name) for name in ("ended", "message")]
    notes = ": ".join(note for note in ending if isinstance(note, str) and note)
    game = Game(played.origin, played.rules)
    title = f"As {played.player} played it" + (f" ({notes[:200]})" if notes else "")
    return game, (title, single_steps(game.position, played.moves))
