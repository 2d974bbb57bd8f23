"""The work in a hand-in: its notebooks and games, known by their contents and not their names."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from ...course.builtin import COURSE
from ...course.lesson import Lesson
from ...course.recorded_games import recorded_in, sources
from ...files import decode
from ...model import Game
from ...wording import printable
from .archives import File
from .hand_ins import HandIn

MAX_BYTES = 50_000_000
# Files that should have held work, so that failing to read one matters.
WORK_SUFFIXES = (".ipynb", ".json", ".zip")

Replay = Callable[[str], Game]


@dataclass
class Notebook:
    """Its code cells, and the exercises that its saved outputs call right. A script is one cell."""

    name: PurePosixPath
    cells: list[str]
    said_right: set[str] = field(default_factory=set)

    @property
    def is_script(self) -> bool:
        return self.name.suffix.lower() == ".py"

    def holds(self, lesson: Lesson) -> bool:
        """One exercise's name in another lesson's notebook is a coincidence."""
        count, most = self._count(lesson), max(map(self._count, COURSE.lessons))
        return count > 0 and (count >= most or 2 * count >= len(lesson.exercises))

    @property
    def lessons(self) -> list[Lesson]:
        return list(filter(self.holds, COURSE.lessons))

    def _count(self, lesson: Lesson) -> int:
        names = "|".join(lesson.exercises)
        uses = rf"""^(?:def )?({names}) *[(=]|check\( *["']({names})["']"""
        return len({a or b for cell in self.cells for a, b in re.findall(uses, cell, re.MULTILINE)})


@dataclass
class Work:
    notebooks: list[Notebook] = field(default_factory=list)
    games: list[tuple[File, Game]] = field(default_factory=list)
    # Why a file, or a game in a notebook, could not be read; and files of other kinds.
    damaged: dict[File, str] = field(default_factory=dict)
    others: list[File] = field(default_factory=list)

    @contextmanager
    def reading(self, file: File) -> Iterator[None]:
        try:
            yield
        except (ValueError, OSError) as error:
            self.damaged[file] = printable(getattr(error, "strerror", None) or str(error))


def read_work(
    hand_in: HandIn, replay: Replay = Game.from_json, lesson: Lesson | None = None
) -> Work:
    work, names = Work(), "|".join((lesson or COURSE).exercises)
    for name, file in hand_in.files.items():
        with work.reading(file):
            _read(name, file, work, replay, names)
    return work


def _read(name: PurePosixPath, file: File, work: Work, replay: Replay, exercises: str) -> None:
    if file.fault:
        raise ValueError(file.fault)
    suffix = name.suffix.lower()
    with file.path.open("rb") as opened:
        data = opened.read(1000)
        # The cut may fall within a character, so the brace is looked for among the bytes.
        is_json = re.match(rb"[\0\s\x80-\xff]{0,999}\{", data)
        if not is_json and suffix not in (*WORK_SUFFIXES, ".py"):
            return work.others.append(file)
        text = decode(data + opened.read(MAX_BYTES), "It", limit=MAX_BYTES)
    if suffix == ".py" and not is_json:
        return work.notebooks.append(Notebook(name, [text]))
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict) or not isinstance(fields.get("cells"), list):
        if suffix == ".ipynb" and not (isinstance(fields, dict) and "moves" in fields):
            raise ValueError("This is damaged, or not a notebook" if text else "It is empty")
        return work.games.append((file, replay(text)))
    # One stray key, M or R, turns a cell of code into one of text.
    answer = re.compile(rf"^(def ({exercises})\(|({exercises}) = )", re.MULTILINE)
    cells = [*sources(fields, "code"), *filter(answer.search, sources(fields, "markdown", "raw"))]
    work.notebooks.append(Notebook(name, cells, _said_right(fields)))
    for record in recorded_in(fields):
        with work.reading(file):
            work.games.append((file, replay(record)))


def _said_right(notebook: dict[str, Any]) -> set[str]:
    outputs = str([cell.get("outputs") for cell in notebook["cells"] if isinstance(cell, dict)])
    return set(re.findall(r"Exercise [^()]{1,20} \((.{1,100}?)\) is right\.", outputs))
