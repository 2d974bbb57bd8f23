"""The way back to games that a board has left."""

from __future__ import annotations

import copy
import uuid
from collections.abc import Iterable, Sequence

from ..model import Game, Move

MOST_KEPT = 30
# Fewer moves than this are an ordinary change of mind.
WORTH_KEEPING = 5


class EarlierGames:
    def __init__(self, saved: Iterable[Game] = ()) -> None:
        self.games = list(saved)
        """The latest first."""
        self.just_left = False
        self._branches: dict[str, Game] = {}

    def swap(self, leaving: Game, entering: Game) -> None:
        self.games = [game for game in self.games if game is not entering]
        # Clicking through fresh deals must not bury the game that was being played.
        if leaving.moves or leaving.undone or not self.just_left:
            self._keep(leaving)
        self.just_left = True

    def keep_branch(self, game: Game, abandoned: Sequence[Move]) -> None:
        """Keep the moves that could have been redone until the game's last move replaced them."""
        if len(abandoned) < WORTH_KEEPING:
            return
        branch = copy.copy(game)
        branch.id = uuid.uuid4().hex
        branch.undo()
        branch.undos_used = game.undos_used
        for move in abandoned:
            branch.play(move)
        # One branch a game, or a player who rewinds often would push other games out.
        older = self._branches.get(game.id)
        self.games = [kept for kept in self.games if kept is not older or kept is game]
        self._branches[game.id] = branch
        self._keep(branch)

    def _keep(self, game: Game) -> None:
        self.games = [game, *self.games][:MOST_KEPT]
