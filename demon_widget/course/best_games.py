"""A student's earlier games, so that a blank board or another computer loses no mark.

They come from this kernel, the `games` folder and the records in the running notebook's file. Other
notebooks are never used, since a folder may hold a friend's or a whole class's. For that reason
too, nothing found here is written to `games`.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..analysis.past_games import load_game
from ..model import Game, Position, SavedGameError
from .lesson import Lesson
from .personal import owner
from .recorded_games import recorded_in, sources

GAMES_FOLDER = "games"
# A comment in each played exercise of the solution notebook.
SOLUTION_MARK = "# Not saved."

_kept: dict[Position, Game] = {}


def best_games(lesson: Lesson, playing: Game | None = None) -> list[Game]:
    """The student's furthest game on each deal of the lesson's played exercises."""
    tests = {each.name: each.played_on for each in lesson.exercises.values() if each.played_on}
    if not tests:
        return []
    # A folder may be shared, so a game there that bears a name must bear the one on the board.
    names = (None, playing and owner(playing))
    saved = [game for game in _saved_games() if owner(game) in names]
    # Of equal games the first is kept, so these go from the freshest record to the stalest.
    found = [playing, *saved, *_kept.values(), *_recorded_games(list(tests))]
    best: dict[Position, Game] = {}
    for game in filter(None, found):
        is_wanted = (game.moves or game.undone) and any(test(game) for test in tests.values())
        if is_wanted and game.furthest.score > best.setdefault(game.start, game).furthest.score:
            best[game.start] = game
    _kept.update(best)
    return list(best.values())


def is_running(lesson: Lesson) -> bool:
    """Whether the notebook in use, as far as can be told, has this lesson's played exercises."""
    played = [name for name, each in lesson.exercises.items() if each.played_on]
    running = Path(os.environ.get("JPY_SESSION_NAME", ""))
    copies = {path.name for path in _copies_in(Path.cwd(), played)} if played else set()
    return bool(copies) and (running.name in copies or not Path(running.name).is_file())


def _saved_games() -> Iterator[Game]:
    for path in sorted(Path(GAMES_FOLDER).glob("*.json")):
        with suppress(SavedGameError):  # The board names a file that it cannot open.
            yield load_game(path)


def _recorded_games(exercises: list[str]) -> Iterator[Game]:
    for notebook in _own_notebooks(exercises):
        for text in recorded_in(notebook):
            with suppress(SavedGameError):  # The check then says that the game is not done.
                yield Game.from_json(text)


def _own_notebooks(exercises: list[str]) -> list[dict[str, Any]]:
    here = Path.cwd()
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":
        # nbgrader runs a copy with no outputs in autograded/STUDENT/ASSIGNMENT.
        handed_in = here.parent.parent.parent.joinpath("submitted", *here.parts[-2:])
        copies = list(_copies_in(handed_in, exercises).values())
    else:
        copies = _running_copy(_copies_in(here, exercises))
    return [each for each in copies if SOLUTION_MARK not in "".join(sources(each, "code"))]


def _running_copy(copies: dict[Path, dict[str, Any]]) -> list[dict[str, Any]]:
    """The notebook that Jupyter names, or else the only one; and its checkpoint."""
    name = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    paths = [path for path in copies if path.name == name] or list(copies)
    if len(paths) != 1:
        return []
    # Run All clears every output first, and Jupyter may save just then.
    checkpoint = paths[0].parent / ".ipynb_checkpoints" / f"{paths[0].stem}-checkpoint.ipynb"
    return [copies[paths[0]], _read(checkpoint)]


def _copies_in(folder: Path, exercises: list[str]) -> dict[Path, dict[str, Any]]:
    """The notebooks that check any of these exercises."""
    copies = {}
    for path in folder.glob("[!.]*.ipynb"):
        with suppress(OSError):
            status = path.stat()
            if _checks_any(path, tuple(exercises), (status.st_mtime_ns, status.st_size)):
                copies[path] = _read(path)
    return copies


@lru_cache(maxsize=256)
def _checks_any(path: Path, exercises: tuple[str, ...], _version: object) -> bool:
    """Remembered, since reading every notebook at every check is slow in JupyterLite."""
    source = "\n".join(sources(_read(path), "code"))
    return any(re.search(rf"""check\(\s*["']{name}["']""", source) for name in exercises)


def _read(path: Path) -> Any:
    with suppress(OSError, ValueError, RecursionError):
        if path.is_file():
            return json.loads(path.read_text(encoding="utf-8"))
    return {}
