"""A folder with a file for each game, written after every change."""

from __future__ import annotations

import hashlib
import uuid
from collections.abc import Iterator
from datetime import datetime, timezone
from itertools import islice
from pathlib import Path

from ..model import Game, Position, Rules, SavedGameError
from ..model.files import FilePath, read_bytes, write_atomically

RECENT_FILES = 10


class Autosave:
    def __init__(self, folder: FilePath) -> None:
        # Fixed now, in case the notebook changes directory later.
        self.folder = Path(folder).expanduser().absolute()
        self.unreadable: list[str] = []
        self._last_known: dict[Path, str] = {}

    def path(self, game: Game) -> Path:
        preset = game.rules.name.split(",")[0]
        deal = game.deal if isinstance(game.deal, int) else "layout"
        return self.folder / f"{preset}-{deal}-{_fingerprint(game.start)}-{game.id[:12]}.json"

    def enter(self, game: Game) -> None:
        """Note what the game's file should hold, if it has one."""
        self._last_known = {self.path(game): game.to_json()}

    def prefer(self, game: Game) -> None:
        """Make this the game that its deal resumes."""
        latest = self.resume(game.start)
        if latest and latest.id != game.id:
            game.started = datetime.now(timezone.utc).isoformat(timespec="microseconds")

    def write(self, game: Game) -> str | None:
        """Save the game. Returns what went wrong, if anything did."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if self._has_other_moves(game):
                game.id = uuid.uuid4().hex
            path, text = self.path(game), game.to_json()
            write_atomically(path, text)
            self._last_known[path] = text
        except OSError as error:
            return (
                f"This game is not being saved in {self.folder}: {error.strerror}. "
                "You can play on, and download it from More."
            )
        return None

    def resume(self, first: Position) -> Game | None:
        """The game begun last from this position, finished or not."""
        files = self._newest_first(f"*-{_fingerprint(first)}-*.json")
        games = (game for game in self._load(files, report=True) if game.start == first)
        # Copying a folder changes its files' times, so those only settle a tie.
        return max(games, key=lambda game: datetime.fromisoformat(game.started), default=None)

    def recent(self, rules: Rules | None = None) -> list[Game]:
        """The numbered deals that were played last, the latest first."""
        preset = rules.name.split(",")[0] if rules else "*"
        files = self._newest_first(f"{preset}-[0-9]*-*-*.json")
        games = (
            game
            for game in self._load(files, report=False)
            if isinstance(game.deal, int) and rules in (None, game.rules)
        )
        return list(islice(games, RECENT_FILES))

    def _has_other_moves(self, game: Game) -> bool:
        """Whether another board, in any notebook, has saved its own copy of the game here."""
        path = self.path(game)
        ours = (self._last_known.get(path, "").encode(), game.to_json().encode())
        return path.exists() and read_bytes(path) not in ours

    def _newest_first(self, pattern: str) -> list[Path]:
        try:
            files = [path for path in self.folder.glob(pattern) if path.is_file()]
            return sorted(files, key=lambda path: path.stat().st_mtime_ns, reverse=True)
        except OSError:
            return []  # The first save will report the folder.

    def _load(self, files: list[Path], *, report: bool) -> Iterator[Game]:
        for path in files:
            if path.name.startswith("."):
                continue
            try:
                yield Game.load(path)
            except (SavedGameError, OSError) as error:
                if report:
                    self.unreadable.append(f"A saved game was left as it is, unopened. {error}")


def _fingerprint(first: Position) -> str:
    """Lets a deal's saves be found by name, without opening every file in the folder."""
    return hashlib.sha256(str(first).encode()).hexdigest()[:8]
