"""The exercises that are answered by playing: each game is replayed, and no code is run."""

import re

from ...course.checker import FAILED, NOT_DONE, PASSED, run_checks
from ...course.exercise import Exercise
from ...model import Game
from ...names import squashed, words
from ...wording import listed, quoted
from ..intake.roster import Roster
from .one_student import ExerciseMark, Marked

NO_GAME = "No game was found. Play it, run its check, and save the notebook with its outputs."


def mark_games(marked: Marked, roster: Roster | None) -> None:
    shown = []
    for exercise in marked.lesson.exercises.values():
        if exercise.played_on and marked.exercises:
            games = list(filter(exercise.played_on, marked.games))
            best = marked.exercises[exercise.name] = _best(exercise, games, marked, roster)
            if best.points and any(game.solutions_used for game in games):
                shown.append(exercise.number)
    if shown:
        marked.flag(f"The solver was asked for a solution or a review in {listed(shown)}")


def _best(
    exercise: Exercise, games: list[Game], marked: Marked, roster: Roster | None
) -> ExerciseMark:
    best = ExerciseMark(NOT_DONE, NO_GAME)
    # The student's own name first, so that a trial under another raises no flag.
    for game in sorted(games, key=lambda game: (not _is_own(game, marked), -game.furthest.score)):
        tried = ExerciseMark(*run_checks(marked.lesson, exercise, game).for_feedback)
        if tried.points and roster and not exercise.goal and not _is_own(game, marked):
            player = quoted(game.player)
            if roster.called(game.player):
                marked.flag(f"{exercise.number} earned nothing on another student's deal: {player}")
                best = best if best.points else ExerciseMark(FAILED, "This is not your own deal.")
                continue
            marked.flag(f"{exercise.number} was played as {player}, which is not on the roster")
        if tried.outcome == PASSED:
            return tried
        best = tried if best.outcome == NOT_DONE or tried.points > best.points else best
    return best


def _is_own(game: Game, marked: Marked) -> bool:
    """Any way of writing the student's name or number gives a deal that is theirs."""
    student = marked.hand_in.student
    # A puzzle is everyone's. In blind marking, a student's name is only their number.
    is_anonymous = student.id in words(student.name)
    if game.deal is None or is_anonymous or marked.hand_in.doubt or marked.hand_in.group:
        return True
    typed = set(words(game.player))
    # Moodle's worksheet may have a student's number only within an address, as in s20417@...
    numbers = {squashed(n) for each in student.identifiers for n in re.findall(r"\d{4,}", each)}
    is_in_part = typed <= set(words(student.name)) | student.aliases
    return is_in_part or squashed(game.player) in student.aliases | numbers
