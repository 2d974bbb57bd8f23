"""One student's marks, from the transcripts of their notebooks and a replay of their games."""

import re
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
from ..runner.child import Transcript
from .notebook_runs import NO_MODULE, NotebookRuns

MAX_NOTEBOOKS = 10
MAX_NOTES = 10
MERIT = (NOT_DONE, FAILED, PASSED)
# An honest student may well write one or two short answers just as we did.
COPIED_SHARE = 0.75


class ExerciseMark(NamedTuple):
    outcome: str
    message: str = ""
    picture: str = ""
    points: float = 0

    @property
    def merit(self) -> tuple[float, int]:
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
    obstacle: str = ""
    """Something that may have cost points, and is no fault of the student's."""
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    late: str = ""
    penalty: float = 0
    """The percentage that lateness costs."""
    comments: list[str] = field(default_factory=list)
    has_extension: bool = False
    given_mark: float | None = None
    """From decisions.csv, in place of the exercises' total."""
    teachers_grade: str = ""
    """What stands in the gradebook, if that is not our mark."""
    games: list[Game] = field(default_factory=list)
    said_right: set[str] = field(default_factory=set)
    fingerprints: set[tuple[str, str, int]] = field(default_factory=set)

    def points(self, name: str) -> float | None:
        return self.exercises[name].points if self.exercises else None

    @property
    def mark(self) -> float | None:
        if self.given_mark is not None or not self.exercises:
            return self.given_mark
        total = sum(each.points for each in self.exercises.values())
        return round(total * (1 - (0 if self.has_extension else self.penalty) / 100), 2)

    def offer(self, name: str, new: ExerciseMark) -> None:
        """Keep the best of several tries at an exercise."""
        kept = self.exercises.get(name)
        if kept is None or new.merit > kept.merit:
            self.exercises[name] = new

    def withhold_if_hindered(self) -> None:
        if self.obstacle and (mark := self.mark or 0) < self.lesson.points:
            self.reason = (
                f"{self.obstacle}. As it stands, it earns {mark:g} of {self.lesson.points}"
            )
            self.exercises = {}

    def flag(self, text: str) -> None:
        self.flags += [text] if text not in self.flags else []


def mark_notebooks(hand_in: HandIn, runs: NotebookRuns, stop: Event) -> Marked:
    """Everything but the exercises that are played, whose games it gathers."""
    lesson, work = runs.lesson, read_work(hand_in, lesson=runs.lesson)
    marked = Marked(hand_in, lesson)
    notebooks = _notebooks(work, marked)
    games = [game for _, game in work.games]
    troubles = [f"{_own_name(hand_in, f)} cannot be read: {why}" for f, why in work.damaged.items()]
    for notebook in notebooks:
        transcript = runs.transcript(hand_in, notebook, stop)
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
    marked.obstacle = _not_the_students_fault(marked, notebooks)
    if not notebooks:
        marked.flag("There is no notebook, so only the games were marked")
    elif not is_attempted:
        marked.flag("No exercise was attempted. Is this the right copy of the notebook?")
    return marked


def _not_the_students_fault(marked: Marked, notebooks: list[Notebook]) -> str:
    said = " ".join([*marked.notes, *(each.message for each in marked.exercises.values())])
    if missing := sorted(set(re.findall(rf"{NO_MODULE}'([\w.]+)'", said))):
        return f"It imports {listed(missing)}, which is neither installed here nor handed in"
    names = "|".join(marked.lesson.exercises)
    commented = rf"(?m)^# Commented out IPython magic.*\n(#.*\n)*?# +(def )?({names})\b"
    if any(re.search(commented, cell) for notebook in notebooks for cell in notebook.cells):
        return "Colab's export has commented an answer out, so the notebook itself is needed"
    return ""


def _notebooks(work: Work, marked: Marked) -> list[Notebook]:
    found = [notebook for notebook in work.notebooks if notebook.holds(marked.lesson)]
    found.sort(key=lambda notebook: notebook.is_script)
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
        elif kind in ("note", "result") and re.search("It (used up|was stopped)", str(details)):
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
