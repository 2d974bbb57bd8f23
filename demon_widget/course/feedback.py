"""Instant feedback for a student, in the form that nbgrader needs for marking."""

from __future__ import annotations

import os
import sys
from textwrap import wrap
from typing import TYPE_CHECKING, Any

from ..execution.capture import notebook_shell
from ..model import Game, Table
from ..wording import counted, quoted
from .best_games import GAMES_FOLDER, best_games
from .builtin import COURSE
from .checker import FAILED, NOT_DONE, PASSED, SYMBOLS, CheckResult, run_checks
from .exercise import Exercise
from .lesson import Lesson
from .lesson_pack import unpack
from .personal import owner
from .recorded_games import record_games
from .slips import syntax_errors, watch_cells

if TYPE_CHECKING:
    from ..widget.jupyter.board import DemonWidget

LINE_WIDTH = 88


_outcomes: dict[str, CheckResult] = {}
# The teacher's lesson that this notebook has loaded, if any.
in_use: list[Lesson] = []
watch_cells(in_use)


class CheckError(AssertionError):
    """An answer that is wrong or, when marking, missing."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our own code. Jupyter splits words.
        return [part for line in str(self).splitlines() for part in wrap(line, LINE_WIDTH)]


def check(name: str, answer: Any) -> int | None:
    """Check the answer to an exercise. A wrong one raises an AssertionError that says where.

    An exercise that has not been tried only says so, unless nbgrader is marking: then it raises.
    For nbgrader, too, an answer that is partly right returns its points.

    Args:
        name: The exercise's name, as its lesson gives it.
        answer: A value, a function or a board, whichever the exercise asks for.

    Example:
        >>> from demon_widget import course
        >>> course.check("next_rank", lambda rank: rank % 13 + 1)
        ✓ Exercise 2.2 (next_rank) is right.
    """
    lesson, exercise = _lesson_of(name), _find(name)
    _outcomes[name] = CheckResult(FAILED)
    playing = getattr(answer, "game", answer)
    playing = playing if isinstance(playing, Game) else None
    # Every check records them all, as Run All clears each output and may then stop part-way.
    games = best_games(lesson, playing)
    record_games(games)
    result = run_checks(lesson, exercise, answer)
    if result.outcome != PASSED and (slip := syntax_errors.get(name)):
        said = f"Its cell is not Python, so it has not been run: {slip.msg}, on the line:"
        line = (slip.text or "").strip()
        result = CheckResult(FAILED, f"{said}\n  {line}\nMend that, and run the cell again.")
    elif result.outcome != PASSED:
        result = _credit_earlier_game(lesson, exercise, games, playing) or result
    _outcomes[name] = result
    heading = f"{SYMBOLS[result.outcome]} {exercise}"
    if result.outcome == PASSED:
        verdict = f"passes so far{_kept(exercise.withheld)}" if exercise.withheld else "is right."
        print(f"{heading} {verdict}")
        return None
    if result.printed:
        print(f"Your code printed:\n{result.printed.rstrip()}")
    if result.picture:
        _show(result.picture)
    if result.outcome == FAILED:
        so_far = f" It earns {result.earned} of its {exercise.points} points."
        message = f"{heading} is not right yet.{so_far if result.earned else ''}\n{result.message}"
        if result.earned and os.environ.get("NBGRADER_EXECUTION"):
            print(message)
            return result.earned
        raise CheckError(message)
    message = f"{heading} is not done yet: {result.message}."
    if os.environ.get("NBGRADER_EXECUTION"):
        raise CheckError(message)
    print(message)
    return None


def ready(*names: str) -> bool:
    """Whether these exercises passed their last checks. If not, it says which to finish.

    Args:
        names: The exercises that a cell needs.

    Example:
        >>> from demon_widget import course
        >>> course.check("last_spade", "3S")
        ✓ Exercise 1.1 (last_spade) is right.
        >>> course.ready("last_spade")
        True
    """
    waiting = [str(_find(name)) for name in names if _latest(name).outcome != PASSED]
    if waiting:
        print(f"Come back to this cell when you have passed {' and '.join(waiting)}.")
    return not waiting


def summary(lesson: int | None = None) -> None:
    """Print how each of a lesson's exercises fared at its last check.

    Args:
        lesson: The lesson's number. In a teacher's own lesson, leave it out.

    Example:
        >>> from demon_widget import course
        >>> course.summary(3)  # doctest: +ELLIPSIS
        ○ Exercise 3.1 (chance_of_fit): not done
        ...
        0 of 7 points
    """
    shown = in_use[0] if lesson is None and in_use else COURSE.lesson(lesson)
    record_games(best_games(shown))
    for name, exercise in shown.exercises.items():
        outcome = _latest(name).outcome
        print(f"{SYMBOLS[outcome]} {exercise}: {outcome}")
    earned = sum(_latest(name).earned for name in shown.exercises)
    withheld = sum(each.withheld for each in shown.exercises.values())
    print(f"{earned} of {shown.points - withheld} points{_kept(withheld)}")


def use_lesson(packed: str) -> None:
    """Load the checks of a teacher's lesson. Its notebook's first cell does this.

    Args:
        packed: The checks, as `demon check-lesson` wrote them. They are code, which is run.
    """
    in_use[:] = [unpack(packed)]


def puzzle_board(name: str, *, allow_hints: bool = True, allow_undo: bool = True) -> DemonWidget:
    """The board for an exercise that is a puzzle. It saves its game in the folder `games`.

    Args:
        name: The exercise's name.
        allow_hints, allow_undo: As for `DemonWidget`.

    Example:
        >>> from demon_widget import course
        >>> course.puzzle_board("first_win").status
        'playing'
    """
    from ..widget.jupyter.board import DemonWidget

    exercise = _find(name)
    if not exercise.goal:
        raise ValueError(f"{exercise} is not a puzzle")
    return DemonWidget(
        exercise.goal.start, allow_hints=allow_hints, allow_undo=allow_undo, autosave=GAMES_FOLDER
    )


def _latest(name: str) -> CheckResult:
    return _outcomes.get(name, CheckResult(NOT_DONE))


def _kept(points: int) -> str:
    more = f". Marking tries other cases too, for {counted(points, 'more point')}."
    return more if points else ""


def _find(name: str) -> Exercise:
    return _lesson_of(name).exercises[name]


def _lesson_of(name: str) -> Lesson:
    for lesson in (*in_use, *COURSE.lessons):
        if isinstance(name, str) and name in lesson.exercises:
            return lesson
    raise ValueError(
        f"There is no exercise {quoted(name)}. Run the lesson's first cell. Give the name in "
        'quotes, then your answer, as in course.check("fits", fits)'
    )


def _credit_earlier_game(
    lesson: Lesson, exercise: Exercise, games: list[Game], playing: Game | None
) -> CheckResult | None:
    """A pass, if an earlier game earns one and does not bear another name than the board's."""
    name = playing and owner(playing)
    for game in filter(exercise.played_on, games) if exercise.played_on else ():
        if (result := run_checks(lesson, exercise, game)).outcome != PASSED:
            continue
        if name is None or owner(game) in (None, name):
            print(f"An earlier game counts: you sent up {game.furthest.score} cards in it.")
            return result
        print(f'A game passed under the name "{game.player}". If it is yours, put that name back.')
    return None


def _show(table: Table[Any]) -> None:
    if notebook_shell():
        sys.modules["IPython"].display.display(table)
    else:
        print(getattr(table, "view", table))
