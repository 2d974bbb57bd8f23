"""One student's marks, from the transcripts of their notebooks and a replay of their games."""

from dataclasses import dataclass, field
from threading import Event
from typing import NamedTuple

from ...course.checker import FAILED, NOT_DONE, PASSED
from ...course.lesson import Lesson
from ...model import Game
from ...model.formats.saved_game import MAX_PLAYER
from ...wording import listed, printable
from ..intake.archives import File
from ..intake.contents import Notebook, Work, read_work
from ..intake.hand_ins import HandIn
from .notebook_runs import Runner, Transcript

MAX_NOTEBOOKS = 10
MAX_NOTES = 10
MERIT = (NOT_DONE, FAILED, PASSED)
# An honest student may well write one or two short answers just as we did.
COPIED_SHARE = 0.75


class ExerciseMark(NamedTuple):
    outcome: str
    message: str = ""
    picture: str = ""
    points: int = 0

    @property
    def merit(self) -> tuple[int, int]:
        return self.points, MERIT.index(self.outcome)


@dataclass(eq=False)
class Marked:
    """With no `exercises`, the mark is blank for a `reason`.

    The student may read `notes`. The `flags` say why the teacher should look, and may name others.
    """

    hand_in: HandIn
    lesson: Lesson
    exercises: dict[str, ExerciseMark] = field(default_factory=dict)
    reason: str = ""
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    late: str = ""
    games: list[Game] = field(default_factory=list)
    said_right: set[str] = field(default_factory=set)
    fingerprints: set[tuple[str, str, int]] = field(default_factory=set)

    def points(self, name: str) -> int | None:
        return self.exercises[name].points if self.exercises else None

    @property
    def mark(self) -> int | None:
        return sum(self.points(name) or 0 for name in self.exercises) if self.exercises else None

    def offer(self, name: str, new: ExerciseMark) -> None:
        """Keep the best of several tries at an exercise."""
        kept = self.exercises.get(name)
        if kept is None or new.merit > kept.merit:
            self.exercises[name] = new

    def flag(self, text: str) -> None:
        self.flags += [text] if text not in self.flags else []


def mark_notebooks(hand_in: HandIn, runner: Runner, stop: Event) -> Marked:
    """Everything but the exercises that are played, whose games it gathers."""
    lesson, work = runner.lesson, read_work(hand_in, lesson=runner.lesson)
    marked = Marked(hand_in, lesson)
    notebooks = _notebooks(work, marked)
    games = [game for _, game in work.games]
    troubles = [f"{_own_name(hand_in, f)} cannot be read: {why}" for f, why in work.damaged.items()]
    for notebook in notebooks:
        transcript = runner.transcript(hand_in, notebook, stop)
        games += [Game.from_json(entry[1]) for entry in transcript if entry[0] == "game"]
        _take_transcript(marked, transcript, f"{notebook.name}: " if notebooks[1:] else "")
        marked.said_right |= notebook.said_right
        if ["done"] not in transcript:
            troubles.append(f"{notebook.name} could not be run to its end")
    marked.games = _of_lesson(games, marked)
    marked.notes += troubles
    outcomes = {each.outcome for each in marked.exercises.values()}
    is_attempted = marked.games or marked.fingerprints or outcomes - {NOT_DONE}
    if not is_attempted and (troubles or not notebooks):
        marked.exercises, marked.notes = {}, []
        marked.reason = ". ".join(troubles[:MAX_NOTES]) or _not_found(hand_in, work, lesson)
        return marked
    for name in lesson.exercises:
        marked.offer(name, ExerciseMark(NOT_DONE, "No answer was found."))
    marked.flags += troubles[:MAX_NOTES]
    if not notebooks:
        marked.flag("There is no notebook, so only the games were marked")
    elif not is_attempted:
        marked.flag("No exercise was attempted. Is this the right copy of the notebook?")
    return marked


def _notebooks(work: Work, marked: Marked) -> list[Notebook]:
    found = [notebook for notebook in work.notebooks if notebook.holds(marked.lesson)]
    # A script beside a notebook is likely to be a module that it imports.
    found = [notebook for notebook in found if not notebook.is_script] or found
    if found[MAX_NOTEBOOKS:]:
        marked.flag(f"Only the first {MAX_NOTEBOOKS} of its {len(found)} notebooks were marked")
    found = found[:MAX_NOTEBOOKS]
    if found[1:]:
        names = listed([str(notebook.name) for notebook in found])
        marked.notes.append(f"Each exercise has its best mark from {names}")
    return found


def _of_lesson(games: list[Game], marked: Marked) -> list[Game]:
    """Those played for an exercise. An own deal that was saved without a name is given its name."""
    student = marked.hand_in.student
    tests = [each.played_on for each in marked.lesson.exercises.values() if each.played_on]
    names = [*{game.player for game in games}, student.name[:MAX_PLAYER], *student.identifiers]

    def belongs(game: Game) -> bool:
        for name in [game.player] if game.player or game.deal is None else names:
            game.player = name
            if any(test(game) for test in tests):
                return True
        return False

    return [game for game in games if tests and (game.moves or game.undone) and belongs(game)]


def _take_transcript(marked: Marked, transcript: Transcript, where: str) -> None:
    results = {entry[1]: ExerciseMark(*entry[2:]) for entry in transcript if entry[0] == "result"}
    for name, result in results.items():
        marked.offer(name, result)
    notes = list(dict.fromkeys(where + entry[1] for entry in transcript if entry[0] == "note"))
    if notes[MAX_NOTES:]:
        notes[MAX_NOTES:] = [f"There were {len(notes) - MAX_NOTES:,} more notes like these"]
    marked.notes += notes
    for kind, *details in transcript:
        if kind == "flag":
            marked.flag(details[0])
        elif kind == "slow":
            marked.flag("Some of its code ran out of time or memory, and was stopped")
        elif kind == "code":
            fingerprints, share = details
            marked.fingerprints |= {(name, *value) for name, value in fingerprints.items()}
            if share == 1:
                marked.flag("This is the solution notebook, or has all its answers word for word")
            elif share >= COPIED_SHARE:
                marked.flag("Most of its answers are the solution notebook's, word for word")


def _not_found(hand_in: HandIn, work: Work, lesson: Lesson) -> str:
    lessons = {
        str(notebook.name): f" (lesson {found[0].number})"
        for notebook in work.notebooks
        if (found := notebook.lessons)
    }
    names = [f"{name}{lessons.get(str(name), '')}" for name in hand_in.files]
    return f"There is no notebook of lesson {lesson.label}, only {listed(names)}"


def _own_name(hand_in: HandIn, file: File) -> str:
    return printable(next(str(name) for name, each in hand_in.files.items() if each == file))
