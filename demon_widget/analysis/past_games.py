"""A player's record, from saved games."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from ..execution.workers import say
from ..files import FilePath, read_bytes
from ..model import Game, Position, Rules, SavedGameError
from ..model.given_games import game_of, stands_for_a_game
from .estimates import rate
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame

GamesGiven = FilePath | Game | Iterable[Game | FilePath]
MAX_NAMED_FILES = 10


class Played(NamedTuple):
    """The best that a player has done with one deal under one set of rules."""

    score: int
    unaided: bool
    """False for a win in a game that had asked for a solution or a review."""
    status: str


class PastGame(NamedTuple):
    """All that a record needs of a game."""

    start: Position
    started: datetime
    result: Played


def history(games: GamesGiven) -> DataFrame:
    """Games played and won, streaks and scores, for each set of rules.

    However often a deal was played under the same rules, it counts once, with its best result.
    `won_with_solver` counts those of the wins that came after a solution or a review.
    Files that cannot be read are reported, and listed in `attrs["skipped"]`.

    Args:
        games: An autosave folder, or a list of games or files.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> list(demon.analysis.history([game])["best_score"])
        [2]
    """
    record, skipped = read_record(games)
    rows = []
    for rules, played in record.items():
        scores = [game.score for game in played]
        won = scores.count(52)
        counts = (len(played), won, *rate(won, len(played)), *streaks(played))
        aided = sum(not game.unaided for game in played)
        rows.append((rules, *counts, fmean(scores), max(scores), aided))
    columns = "rules played won rate low high streak best_streak mean_score best_score"
    table = table_of(rows, [*columns.split(), "won_with_solver"])
    table.attrs["skipped"] = skipped
    return table


def read_games(folder: FilePath) -> tuple[dict[Path, Game], dict[Path, str]]:
    """The saved games in a folder and its sub-folders, and why each other file was skipped.

    Hidden files and folders, such as .ipynb_checkpoints, are passed over.

    Args:
        folder: Where the games are.

    Example:
        >>> import demon_widget as demon
        >>> board = demon.DemonWidget(166, autosave="saved")
        >>> board.play("draw")
        >>> games, skipped = demon.analysis.read_games("saved")
        >>> [game.deal for game in games.values()], skipped
        ([166], {})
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


def read_record(given: GamesGiven) -> tuple[dict[str, list[Played]], dict[str, str]]:
    games, skipped = _gather(given)
    return best_results(map(attempt_of, games)), reported(skipped)


def reported(skipped: dict[Path, str]) -> dict[str, str]:
    """Tell the user of the files that were skipped, and give them for a table's `attrs`."""
    for path, reason in list(skipped.items())[:MAX_NAMED_FILES]:
        say(f"Skipped {path.name}: {reason}")
    if len(skipped) > MAX_NAMED_FILES:
        say(f"Skipped {len(skipped) - MAX_NAMED_FILES:,} more files.")
    return {str(path): reason for path, reason in skipped.items()}


def attempt_of(game: Game) -> PastGame | None:
    """None if no move was made. Rewinding a won game to look through it does not lose it."""
    if not game.moves and not game.undone:
        return None
    reached = (game.position, game.furthest)
    result = max(
        Played(at.score, not (at.won and game.solutions_used), at.status) for at in reached
    )
    return PastGame(game.start, datetime.fromisoformat(game.started), result)


def best_results(attempts: Iterable[PastGame | None]) -> dict[str, list[Played]]:
    """For each set of rules, the deals in the order that they were first played."""
    best: dict[Position, Played] = {}
    for first, _, result in sorted(filter(None, attempts), key=lambda attempt: attempt.started):
        best[first] = max(result, best.get(first, result))
    by_rules: dict[Rules, list[Played]] = {}
    for first, result in best.items():
        by_rules.setdefault(first.rules, []).append(result)
    return {rules.name: played for rules, played in by_rules.items()}


def streaks(played: list[Played]) -> tuple[int, int]:
    """The current run of wins, and the longest. The latest game, if unfinished, breaks neither."""
    settled = played[:-1] if played[-1].status == "playing" else played
    runs = [sum(run) for _, run in groupby(game.score == 52 for game in settled)]
    return (runs[-1], max(runs)) if runs else (0, 0)


def _gather(given: Any) -> tuple[list[Game], dict[Path, str]]:
    if hasattr(given, "itertuples"):
        given = list(given.itertuples())
    alone = isinstance(given, str) or not isinstance(given, Iterable) or stands_for_a_game(given)
    games: list[Game] = []
    skipped: dict[Path, str] = {}
    for item in [given] if alone else given:
        if stands_for_a_game(item):
            games.append(game_of(item))
        elif isinstance(item, str | os.PathLike):
            path = Path(item).expanduser()
            is_folder = path.is_dir() or (alone and not path.exists())
            loaded, unread = read_games(item) if is_folder else _load_all([path])
            games += loaded.values()
            skipped |= unread
        else:
            raise TypeError(f"A history is made from games or files, not a {type(item).__name__}.")
    return games, skipped


def load_game(path: Path) -> Game:
    """Whatever is wrong, it raises a SavedGameError that gives only the reason."""
    try:
        if not path.is_file():  # Opening a pipe would wait for ever.
            raise SavedGameError("This is not a file that can be opened")
        return Game.from_json(read_bytes(path))
    except OSError as error:
        raise SavedGameError(error.strerror or str(error)) from None


def _load_all(paths: list[Path]) -> tuple[dict[Path, Game], dict[Path, str]]:
    games, skipped = {}, {}
    for path in paths:
        try:
            games[path] = load_game(path)
        except SavedGameError as error:
            skipped[path] = str(error)
    return games, skipped
