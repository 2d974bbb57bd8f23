"""The list of games and the record, as the page is given them.

Replaying every file takes seconds in a full folder. So the first part gives the latest games in
full and the rest by their files' names, which is enough to find and open any. The page then asks
for the details a part at a time, and the kernel is never held up.
"""

import re
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...analysis.past_games import PastGame, attempt_of, best_results, load_game, streaks
from ...model import Game, SavedGameError
from ...wording import storable
from ..protocol import GameList, GameName, GameRow, RulesRecord
from .autosave import Listed, fingerprint
from .games_in_memory import MOST_KEPT, EarlierGames, file_key

FIRST_PART_SECONDS, PART_SECONDS = 0.03, 0.15
_SAVES_NAME = re.compile(r"([a-z-]+)-([0-9]+|layout)-([0-9a-f]{8})-[0-9a-f]{12}\.json")


class Summary(NamedTuple):
    row: GameRow
    attempt: PastGame | None


Reading = Summary | str
"""A game, or why it cannot be read."""


class GameLister:
    def __init__(self, earlier: EarlierGames, is_own: Callable[[str], bool]) -> None:
        self._earlier, self._is_own = earlier, is_own
        self._without_files: list[Reading] = []
        self._files: list[Listed] = []
        self._read: dict[Listed, Reading] = {}

    def part(self, current: Game, start: int) -> GameList:
        """The files from this one on, for as long as a part may take."""
        found: list[Reading] = []
        if start == 0:
            self._look_again(current)
            found += self._without_files
        deadline = time.monotonic() + (PART_SECONDS if start else FIRST_PART_SECONDS)
        end = start
        for file in self._files[start:]:
            found.append(self._in_file(file))
            end += 1
            if time.monotonic() > deadline:
                break
        return {
            "rows": [each.row for each in self._own(found)],
            "unreadable": [each for each in found if isinstance(each, str)],
            "unread": [] if start else [_name_of(file) for file in self._files[end:]],
            "next": end,
            "total": len(self._files),
            "note": storable(self._note()),
            "record": self._record(current) if end >= len(self._files) else None,
        }

    def _own(self, found: Iterable[Reading]) -> list[Summary]:
        games = (each for each in found if isinstance(each, Summary))
        return [each for each in games if self._is_own(each.row["player"])]

    def _look_again(self, current: Game) -> None:
        """The game on the board comes first, then any that have no file, then the folder."""
        earlier, autosave = self._earlier, self._earlier.autosave
        self._without_files = [self._in_memory(current, time.time(), current=True)]
        self._without_files += [
            self._in_memory(*kept, current=False)
            for kept in reversed(earlier.kept.values())
            if not earlier.is_saved(kept.game)
        ]
        self._files = []
        if autosave:
            own = autosave.path(current).name if autosave.holds(current) else None
            try:
                self._files = [file for file in autosave.listing() if file.name != own]
            except OSError as error:
                self._without_files.append(storable(f"{autosave.folder}: {error.strerror}"))
        # What could not be read is tried again: its permissions may have been mended.
        known = {file: self._read.get(file) for file in self._files}
        self._read = {file: each for file, each in known.items() if isinstance(each, Summary)}

    def _in_memory(self, game: Game, played: float, *, current: bool) -> Summary:
        summary = _summary(game, self._earlier.key_of(game), played)
        unsaved = self._earlier.autosave and summary.attempt and not self._earlier.is_saved(game)
        summary.row.update({"current": current, "unsaved": bool(unsaved)})
        return summary

    def _in_file(self, file: Listed) -> Reading:
        if file not in self._read:
            try:
                game = load_game(file.path)
                self._read[file] = _summary(game, file_key(file.name), file.modified_ns / 1e9)
            except SavedGameError as error:
                self._read[file] = storable(f"{file.name}: {error}")
        return self._read[file]

    def _record(self, current: Game) -> list[RulesRecord]:
        """The rules on the board come first."""
        found = (*self._without_files, *map(self._in_file, self._files))
        record = best_results(each.attempt for each in self._own(found))
        in_order = sorted(record.items(), key=lambda item: item[0] != current.rules.name)
        return [
            {
                "rules": rules,
                "scores": [game.score for game in played],
                "solverWins": [place for place, game in enumerate(played) if not game.unaided],
                "streak": streaks(played)[0],
                "bestStreak": streaks(played)[1],
            }
            for rules, played in in_order
        ]

    def _note(self) -> str:
        autosave, dropped = self._earlier.autosave, self._earlier.dropped
        where = (
            autosave.where
            if autosave
            else 'These games last until the cell is run again. To keep them, add autosave="games".'
        )
        limit = f"Only {MOST_KEPT} unsaved games are kept, so the shortest are dropped"
        return f"{where} {limit}: {dropped:,} so far." if dropped else where


def _name_of(file: Listed) -> GameName:
    deal, rules = storable(file.name), ""
    if match := _SAVES_NAME.fullmatch(file.name):
        rules, number, mark = match.groups()
        deal = f"Own layout or puzzle {mark[:4]}" if number == "layout" else f"Deal {number}"
    played = file.modified_ns / 1e9
    return {"key": file_key(file.name), "deal": deal, "rules": rules, "played": played}


def _summary(game: Game, key: str, played: float) -> Summary:
    # A win that is being looked through is still a win. One that was replaced has its own row.
    won = game.last_position.won
    row: GameRow = {
        "key": key,
        "deal": _deal_name(game),
        "rules": game.rules.name,
        "player": game.player,
        "status": "won" if won else game.status,
        "solverHelped": won and game.solutions_used > 0,
        "moveCount": len(game.moves + game.undone if won else game.moves),
        "score": 52 if won else game.score,
        "played": played,
        "current": False,
        "unsaved": False,
    }
    return Summary(row, attempt_of(game))


def _deal_name(game: Game) -> str:
    """A layout has no number, so a few letters of its files' names tell it from others."""
    if isinstance(game.deal, int):
        return f"Deal {game.deal}"
    mark = fingerprint(game.start)[:4]
    return f"Own layout {mark}" if game.deal else f"Puzzle {mark}, {52 - game.start.score} cards"
