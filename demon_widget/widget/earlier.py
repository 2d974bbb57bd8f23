"""The way back to games that a board has left."""

from __future__ import annotations

import copy
import uuid
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from ..model import Game, Move

MOST_KEPT = 30


class EarlierGames:
    def __init__(self, saved: Iterable[Game] = ()) -> None:
        self.games = list(saved)
        """The latest first."""
        self.just_left = False

    def swap(self, leaving: Game, entering: Game) -> None:
        self.games = [game for game in self.games if game is not entering]
        # Clicking through fresh deals must not bury the game that was being played.
        if leaving.moves or leaving.undone or not self.just_left:
            self.keep(leaving)
        self.just_left = True

    def keep(self, game: Game) -> None:
        if len(self.games) == MOST_KEPT:
            self.games.remove(min(reversed(self.games), key=lambda kept: len(kept.moves)))
        self.games.insert(0, game)


def branch_of(game: Game, moves: Sequence[Move]) -> Game:
    """A separate game with the same deal and record of help, but these moves."""
    branch = copy.copy(game)
    branch.restart()
    for move in moves:
        branch.play(move)
    branch.id, branch.undos_used = uuid.uuid4().hex, game.undos_used
    # Just older, so that it is `game` that a new board resumes.
    started = datetime.fromisoformat(game.started) - timedelta(microseconds=1)
    branch.started = started.isoformat(timespec="microseconds")
    return branch
