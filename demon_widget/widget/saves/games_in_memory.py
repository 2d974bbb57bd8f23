"""Earlier games: those that a board has left, and with `autosave` all those in its folder."""

import hashlib
import os
import time
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ...analysis.past_games import load_game
from ...model import Game, SavedGameError
from .autosave import Autosave

MOST_KEPT = 30
GONE = "There is no such earlier game any more"


class Kept(NamedTuple):
    game: Game
    left_at: float


class EarlierGames:
    def __init__(self, autosave: Autosave | None) -> None:
        self.autosave = autosave
        self.kept: dict[str, Kept] = {}
        """The games in memory by their keys, the latest last."""
        self.dropped = 0
        self._numbers = count(1)
        self._keys: WeakKeyDictionary[Game, str] = WeakKeyDictionary()

    def key_of(self, game: Game) -> str:
        """A game's id will not do: two copies of a saved game share it."""
        if game not in self._keys:
            self._keys[game] = f"kept-{next(self._numbers)}"
        return self._keys[game]

    def keep(self, game: Game) -> None:
        """If there is no room, the game that is the least loss makes way."""
        if len(self.kept) == MOST_KEPT:
            least = min((each.game for each in self.kept.values()), key=self._worth)
            self.dropped += bool(_length(least)) and not self.is_saved(least)
            del self.kept[self.key_of(least)]
        self.kept[self.key_of(game)] = Kept(game, time.time())

    def take_up(self, game: Game) -> None:
        self.kept.pop(self._keys.get(game, ""), None)

    def is_saved(self, game: Game) -> bool:
        return self.autosave is not None and self.autosave.holds(game)

    def find(self, key: str, current: Game) -> Game:
        """The game that a key names. One that is in memory is the same object as before."""
        in_memory = [current, *(each.game for each in self.kept.values())]
        for game in in_memory:
            if self._keys.get(game) == key:
                return game
        for file in self.autosave.listing() if self.autosave else ():
            if file_key(file.name) == key:
                loaded = load_game(file.path)
                same = (game for game in in_memory if game.id == loaded.id)
                return next((game for game in same if game.to_json() == loaded.to_json()), loaded)
        raise SavedGameError(GONE)

    def _worth(self, game: Game) -> tuple[bool, bool, int]:
        return not self.is_saved(game), game.furthest.won, _length(game)


def file_key(name: str) -> str:
    """The page never names a path."""
    return hashlib.sha256(os.fsencode(name)).hexdigest()[:16]


def _length(game: Game) -> int:
    return len(game.moves) + len(game.undone)
