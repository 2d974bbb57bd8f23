"""The graded endgames that scripts/make_puzzles.py made."""

import json
import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from ..model import Move, Position
from ..wording import quoted


@dataclass(frozen=True)
class Puzzle:
    """An endgame under the british rules, with a `line` that is proved to be a shortest win.

    Its `theme` is "straight" (no building is needed), "build" (some is), "hold" (sending a card up
    on the first move loses) or "grace" (only the grace wins). Its `grade` is from 1 to 4.
    """

    name: str
    theme: str
    grade: int
    position: Position = field(repr=False)
    line: tuple[Move, ...] = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def puzzles(*, grade: int | None = None, theme: str | None = None) -> list[Puzzle]:
    """The puzzles, easiest grade first; or only those of one grade or theme.

    Args:
        grade: From 1 to 4.
        theme: "straight", "build", "hold" or "grace".

    Example:
        >>> from demon_widget import course
        >>> course.puzzles(theme="grace")[0].name
        'grace-1'
    """
    found = list(_by_name().values())
    for name, wanted in (("grade", grade), ("theme", theme)):
        known = list(dict.fromkeys(getattr(each, name) for each in _by_name().values()))
        if wanted not in (None, *known):
            raise ValueError(f"There is no {name} {quoted(wanted)}: choose from {known}")
        found = [each for each in found if wanted in (None, getattr(each, name))]
    return found


def puzzle(name: str) -> Puzzle:
    """One puzzle.

    Args:
        name: Its theme and number, such as "grace-1".

    Example:
        >>> from demon_widget import course
        >>> len(course.puzzle("hold-1").line)
        12
    """
    key = "-".join(re.findall(r"[^\W\d_]+|\d+", str(name).lower()))
    if key not in _by_name():
        raise ValueError(f"There is no puzzle {quoted(name)}: choose from {', '.join(_by_name())}")
    return _by_name()[key]


@cache
def _by_name() -> dict[str, Puzzle]:
    text = (files(__package__) / "puzzles.json").read_text(encoding="utf-8")
    found = {}
    for entry in json.loads(text):
        start = position = Position.parse("\n".join(entry["position"]))
        line = []
        for notation in entry["line"].split():
            line.append(position.read_move(notation))
            position = position.play(line[-1])
        name = entry["name"]
        found[name] = Puzzle(name, entry["theme"], entry["grade"], start, tuple(line))
    return found
