"""A player's record, from saved games."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model import Game, Position, SavedGameError
from ..model.files import FilePath
from .estimates import rate
from .runs import say
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame

GamesGiven = FilePath | Game | Iterable[Game | FilePath]
MAX_NAMED_FILES = 10


class Played(NamedTuple):
    """The best that a player has done with one deal under one set of rules."""

    score: int
    status: str


def history(games: GamesGiven) -> DataFrame:
    """Games played and won, streaks and scores, for each set of rules.

    `games` is an autosave folder, or a list of games or files. However often a deal was played
    under the same rules, it counts once, with its best result. Files that cannot be read are
    reported, and listed in `attrs["skipped"]`.
    """
    record, skipped = read_record(games)
    rows = []
    for rules, played in record.items():
        scores = [game.score for game in played]
        won = scores.count(52)
        counts = (len(played), won, *rate(won, len(played)), *streaks(played))
        rows.append((rules, *counts, fmean(scores), max(scores)))
    columns = "rules played won rate low high streak best_streak mean_score best_score"
    table = table_of(rows, columns.split())
    table.attrs["skipped"] = {str(path): reason for path, reason in skipped.items()}
    return table


def read_games(folder: FilePath) -> tuple[dict[Path, Game], dict[Path, str]]:
    """The saved games in a folder and its sub-folders, and why each other file was skipped.

    Hidden files and folders, such as .ipynb_checkpoints, are passed over.
    """
    top = Path(folder).expanduser()
    if not top.is_dir():
        raise FileNotFoundError(f"There is no folder {str(folder)!r}.")
    paths: list[Path] = []
    walk = os.walk(top, onerror=lambda error: paths.append(Path(error.filename)))
    for parent, folders, names in walk:
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    return _load_all(sorted(paths))


def read_record(given: GamesGiven) -> tuple[dict[str, list[Played]], dict[Path, str]]:
    """For each set of rules, the deals in the order that they were first played."""
    games, skipped = _gather(given)
    if skipped:
        lines = [f"Skipped {path.name}: {reason}" for path, reason in skipped.items()]
        if len(lines) > MAX_NAMED_FILES:
            lines[MAX_NAMED_FILES:] = [f"Skipped {len(lines) - MAX_NAMED_FILES:,} more files."]
        say("\n".join(lines))
    best: dict[Position, Played] = {}
    for game in sorted(games, key=lambda game: datetime.fromisoformat(game.started)):
        if game.moves or game.undone:
            result = _best_result(game)
            best[game.start] = max(result, best.get(game.start, result))
    record: dict[str, list[Played]] = {}
    for first, result in best.items():
        record.setdefault(first.rules.name, []).append(result)
    return record, skipped


def streaks(played: list[Played]) -> tuple[int, int]:
    """The current run of wins, and the longest. The latest game, if unfinished, breaks neither."""
    settled = played[:-1] if played[-1].status == "playing" else played
    runs = [won * len(list(run)) for won, run in groupby(game.score == 52 for game in settled)]
    return (runs[-1], max(runs)) if runs else (0, 0)


def _best_result(game: Game) -> Played:
    """Rewinding a won game to look through it does not lose it."""
    with game.lock:
        now, undone = game.position, game.undone
    furthest = now
    for move in undone:
        furthest = furthest.play(move)
    return max(Played(position.score, position.status) for position in (now, furthest))


def _gather(given: Any) -> tuple[list[Game], dict[Path, str]]:
    alone = isinstance(given, str) or not isinstance(given, Iterable)
    games: list[Game] = []
    skipped: dict[Path, str] = {}
    for item in [given] if alone else given:
        if isinstance(game := getattr(item, "game", item), Game):
            games.append(game)
        elif isinstance(item, str | os.PathLike):
            path = Path(item).expanduser()
            is_folder = path.is_dir() or (alone and not path.exists())
            loaded, unread = read_games(item) if is_folder else _load_all([path])
            games += loaded.values()
            skipped |= unread
        else:
            raise TypeError(f"A history is made from games or files, not a {type(item).__name__}.")
    return games, skipped


def _load_all(paths: list[Path]) -> tuple[dict[Path, Game], dict[Path, str]]:
    games, skipped = {}, {}
    for path in paths:
        try:
            if path.is_file():  # Opening a pipe would wait for ever.
                games[path] = Game.load(path)
            else:
                skipped[path] = "This is not a file that can be opened"
        except SavedGameError as error:
            skipped[path] = str(error).removeprefix(f"{path.name}: ")
        except OSError as error:
            skipped[path] = error.strerror or str(error)
    return games, skipped
