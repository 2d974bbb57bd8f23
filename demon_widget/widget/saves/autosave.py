"""Autosave: a folder with a file for each game, and which of them is resumed."""

import hashlib
import os
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timezone
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from ...analysis.past_games import load_game
from ...files import FilePath, clear_drafts, read_bytes, read_text, write_atomically
from ...model import Game, Position, Rules, SavedGameError
from ...model.formats.saved_game import Record, read_record
from ..host import IN_BROWSER, binder_launch, on_lite_drive, overwrite_on_lite_drive

_ONLY_IN_MEMORY = (
    "Games saved here will be lost when the page is reloaded: JupyterLite keeps files only in "
    "its own folder, on an https:// site. To keep a game, download it from More."
)


class Listed(NamedTuple):
    """Something in the folder. The latest sorts highest."""

    modified_ns: int
    name: str
    size: int
    folder: Path

    @property
    def path(self) -> Path:
        return self.folder / self.name


class Autosave:
    def __init__(self, folder: FilePath) -> None:
        # Fixed now, in case the notebook changes directory later.
        self.folder = Path(folder).expanduser().absolute()
        self.unreadable: dict[str, str] = {}
        """Why each file that might have been resumed was not."""
        self.where = f"The games are saved in {self.folder}."
        if binder_launch():
            self.where += " Binder deletes them when the session ends: download any that matter."
        self.slow = on_lite_drive(self.folder)
        """Whether a save takes long enough to be felt."""
        self.warning = _ONLY_IN_MEMORY if IN_BROWSER and not self.slow else None
        self._last_known: dict[Path, bytes] = {}
        clear_drafts(self.folder)

    def path(self, game: Game) -> Path:
        deal = game.deal if isinstance(game.deal, int) else "layout"
        name = f"{_preset(game.rules)}-{deal}-{fingerprint(game.start)}-{game.id[:12]}.json"
        return self.folder / name

    def enter(self, game: Game) -> None:
        """Note what the game's file should hold, if it has one."""
        path = self.path(game)
        self._last_known = {path: read_bytes(path)} if self.holds(game) else {}

    def holds(self, game: Game) -> bool:
        """Whether the game's file is up to date, in whichever version of the format."""
        with suppress(OSError, SavedGameError):
            path = self.path(game)
            return path.is_file() and read_record(read_bytes(path)) == read_record(game.to_json())
        return False

    def write(self, game: Game) -> str | None:
        """Save the game. Returns what went wrong, if anything did."""
        path, text = self.path(game), game.to_json().encode()
        ours = (self._last_known.get(path, b""), text)
        try:
            written = self.slow and overwrite_on_lite_drive(path, text, only_over=ours)
            if not written:
                self.folder.mkdir(parents=True, exist_ok=True)
                written = write_atomically(path, text, only_over=ours)
        except OSError as error:
            return (
                f"This game is not being saved in {self.folder}: {error.strerror}. "
                "You can play on, and download it from More."
            )
        if not written:
            # Another board has saved other moves here, so from now on these are two games.
            game.id = uuid.uuid4().hex
            return self.write(game)
        self._last_known[path] = text
        self._written(path)
        return None

    def _written(self, path: Path) -> None:
        with suppress(OSError):  # The system's own stamp is too coarse to order two quick saves.
            os.utime(path, ns=(time.time_ns(),) * 2)

    def listing(self, pattern: str = "*") -> list[Listed]:
        """What is in the folder and not hidden, the latest first."""
        found = []
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(self.folder) as entries:
            for entry in entries:
                if entry.name[0] != "." and fnmatchcase(entry.name, pattern):
                    try:
                        status = entry.stat()
                        modified, size = status.st_mtime_ns, status.st_size
                    except OSError:  # Opening it will say why.
                        modified = size = 0
                    found.append(Listed(modified, entry.name, size, self.folder))
        return sorted(found, reverse=True)

    def games_from(self, first: Position, is_wanted: Callable[[Record], bool]) -> Iterator[Game]:
        """Games from this position. The one that was taken up last comes first."""
        saved = self._records(f"*-{fingerprint(first)}-*.json")
        ranked = sorted(saved, key=lambda each: self._taken_up(each[1]), reverse=True)
        games = self._games(name for name, record in ranked if is_wanted(record))
        return (game for game in games if game.start == first)

    def resume(self, first: Position) -> Game | None:
        return next(self.games_from(first, lambda saved: True), None)

    def latest(self, rules: Rules | None = None) -> Game | None:
        """The game that was played last."""
        saved = self._records(f"{_preset(rules) if rules else '*'}-*-{'?' * 8}-{'?' * 12}.json")
        names = (name for name, record in saved if rules in (None, record.rules))
        return next(self._games(names), None)

    def prefer(self, game: Game) -> None:
        """Make this the game that its deal resumes, although another may have begun later."""
        latest = self.resume(game.start)
        if latest and latest.id != game.id and self._taken_up(latest) >= self._taken_up(game):
            with suppress(OSError):  # Saving the game reports a failing disk.
                write_atomically(self._bookmark(game), datetime.now(timezone.utc).isoformat())
                self._written(self._bookmark(game))

    def _taken_up(self, game: Game | Record) -> datetime:
        # Copying a folder changes its files' times, so those only settle a tie.
        with suppress(OSError, ValueError):
            return datetime.fromisoformat(read_text(self._bookmark(game))).astimezone()
        return datetime.fromisoformat(game.started)

    def _bookmark(self, game: Game | Record) -> Path:
        """A hidden file that holds when the player came back to the game."""
        return self.folder / f".{game.id}.resumed"

    def _records(self, pattern: str) -> Iterator[tuple[str, Record]]:
        """The files that match, the latest first, without the cost of replaying them."""
        with suppress(OSError):  # The first save will report the folder.
            for file in self.listing(pattern):
                try:
                    if file.path.is_file():
                        yield file.name, read_record(read_bytes(file.path))
                except (SavedGameError, OSError) as error:
                    self.unreadable[file.name] = str(error)

    def _games(self, names: Iterable[str]) -> Iterator[Game]:
        for name in names:
            try:
                yield load_game(self.folder / name)
            except SavedGameError as error:
                self.unreadable[name] = str(error)


def fingerprint(first: Position) -> str:
    """Lets a deal's saves be found by name, without opening every file in the folder."""
    return hashlib.sha256(str(first).encode()).hexdigest()[:8]


def _preset(rules: Rules) -> str:
    return rules.name.split(",")[0]
