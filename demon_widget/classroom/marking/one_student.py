"""One student's marks, from the transcripts of their notebooks and a replay of their games."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...course.checker import FAILED, NOT_DONE, PASSED
from ...course.lesson import Lesson
from ...model import Game
from ...model.formats.saved_game import MAX_PLAYER
from ...wording import listed, printable
from ..intake.contents import Notebook, Work, read_work
from ..intake.hand_ins import HandIn
from ..runner.libraries import NO_MODULE
from ..runner.parent import Transcript
from .notebook_runs import NotebookRuns

MAX_NOTEBOOKS = 10
MAX_NOTES = 10
MERIT = (NOT_DONE, FAILED, PASSED)


class ExerciseMark(NamedTuple):
    outcome: str
    message: str = ""
    picture: str = ""
    points: float = 0

    def merit(self) -> tuple[float, int]:
        return self.points, MERIT.index(self.outcome)


@dataclass
class TeachersWord:
    """What the teacher has decided for one student. `grade` is what stands in the gradebook."""

    exercises: dict[str, ExerciseMark] = field(default_factory=dict)
    mark: float | None = None
    comments: list[str] = field(default_factory=list)
    has_extension: bool = False
    grade: str = ""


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
    """Something that may have kept right answers from being judged."""
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    late: str = ""
    late_penalty: float = 0
    teacher: TeachersWord = field(default_factory=TeachersWord)
    games: list[Game] = field(default_factory=list)
    said_right: set[str] = field(default_factory=set)
    answers: set[tuple[str, str]] = field(default_factory=set)
    """The name and the body of each function that was written as one."""

    @property
    def results(self) -> dict[str, ExerciseMark]:
        return self.exercises | self.teacher.exercises

    @property
    def penalty(self) -> float:
        """The percentage that lateness has cost."""
        is_excused = self.teacher.has_extension or self.teacher.mark is not None
        return self.late_penalty if self.late and not is_excused else 0

    @property
    def mark(self) -> float | None:
        if self.teacher.mark is not None or not self.exercises:
            return self.teacher.mark
        total = sum(each.points for each in self.results.values())
        return round(total * (1 - self.penalty / 100), 2)

    @property
    def score(self) -> str:
        return "" if self.mark is None else f"{self.mark:g} of {self.lesson.points}"

    def flag(self, text: str) -> None:
        self.flags.append(text)

    def offer(self, name: str, new: ExerciseMark) -> None:
        """Keep the best of several tries at an exercise."""
        self.exercises[name] = max(self.exercises.get(name, new), new, key=ExerciseMark.merit)

    def withhold_if_hindered(self) -> None:
        if self.obstacle and self.mark != self.lesson.points:
            self.reason = f"{self.obstacle}. As it stands, it earns {self.score}"
            self.exercises = {}

    @property
    def concerns(self) -> list[str]:
        """Why the teacher should look."""
        return list(dict.fromkeys(filter(None, [self.reason, *self.flags])))


def mark_notebooks(hand_in: HandIn, runs: NotebookRuns) -> Marked:
    """Everything but the exercises that are played, whose games it gathers."""
    lesson, work = runs.lesson, read_work(hand_in, lesson=runs.lesson)
    marked = Marked(hand_in, lesson)
    notebooks = _notebooks(work, marked)
    games = [game for _, game in work.games]
    names = {file: printable(str(name)) for name, file in hand_in.files.items()}
    troubles = [f"{names[file]} cannot be read: {why}" for file, why in work.damaged.items()]
    unfinished = ""
    for notebook in notebooks:
        transcript = runs.transcript(notebook.cells, hand_in.beside(notebook.name))
        games += map(Game.from_json, transcript["game"])
        _take_transcript(marked, transcript, f"{notebook.name}: " if notebooks[1:] else "")
        marked.said_right |= notebook.said_right
        if transcript["cut short"]:
            troubles.append(unfinished := f"{notebook.name} could not be run to its end")
    marked.games = _of_lesson(games, marked)
    marked.notes += troubles
    outcomes = {each.outcome for each in marked.exercises.values()}
    is_attempted = marked.games or marked.answers or outcomes - {NOT_DONE}
    if not is_attempted and (troubles or not notebooks):
        marked.exercises, marked.notes = {}, []
        marked.reason = ". ".join(troubles[:MAX_NOTES]) or _not_found(hand_in, work, lesson)
        return marked
    for name in lesson.exercises:
        marked.offer(name, ExerciseMark(NOT_DONE, "No answer was found."))
    marked.flags += troubles[:MAX_NOTES]
    marked.obstacle = _not_the_students_fault(marked, notebooks) or unfinished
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
    for name, result in {name: result for name, *result in transcript["result"]}.items():
        marked.offer(name, ExerciseMark(*result))
    notes = [where + note for note in dict.fromkeys(transcript["note"])]
    if notes[MAX_NOTES:]:
        notes[MAX_NOTES:] = [f"There were {len(notes) - MAX_NOTES:,} more notes like these"]
    marked.notes += notes
    marked.flags += transcript["flag"]
    marked.answers |= dict(transcript["answer"]).items()


def _not_found(hand_in: HandIn, work: Work, lesson: Lesson) -> str:
    lessons = {n.name: f" (lesson {each.number})" for n in work.notebooks for each in n.lessons[:1]}
    names = [f"{name}{lessons.get(name, '')}" for name in hand_in.files]
    return f"There is no notebook of lesson {lesson.label}, only {listed(names)}"
