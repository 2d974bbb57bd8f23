"""Instant feedback for a student, in the form that nbgrader needs for marking."""

from __future__ import annotations

import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from textwrap import wrap
from typing import Any

from ..analysis.isolation import Printed, plain_exit
from ..analysis.time_limit import MAX_MEGABYTES, TimeLimit
from ..model import Table
from ..model.errors import quoted
from .exercise import Exercise, MistakeError, NotDoneError, describe_error
from .exercises import EXERCISES

CHECK_SECONDS = 30
LINE_WIDTH = 88
PASSED, FAILED, NOT_DONE = "passed", "not right yet", "not done"
MARKS = {PASSED: "✓", FAILED: "✗", NOT_DONE: "○"}

_outcomes: dict[str, str] = {}


class CheckError(AssertionError):
    """An answer that is wrong or, when marking, missing."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our own code. Jupyter splits words.
        return [part for line in str(self).splitlines() for part in wrap(line, LINE_WIDTH)]


def check(name: str, answer: Any) -> None:
    """Check the answer to an exercise. A wrong one raises an AssertionError that says where.

    An exercise that has not been tried only says so, unless nbgrader is marking: then it raises.
    """
    exercise = _find(name)
    _outcomes[name] = FAILED
    printed = Printed()
    try:
        with redirect_stdout(printed), redirect_stderr(printed), plain_exit():
            _run(exercise, answer)
    except NotDoneError as reason:
        _outcomes[name] = NOT_DONE
        message = f"{MARKS[NOT_DONE]} {exercise} is not done yet: {reason}."
        if os.environ.get("NBGRADER_EXECUTION"):
            raise CheckError(message) from None
        print(message)
    except MistakeError as mistake:
        if printed.text:
            print(f"Your code printed:\n{printed.text.rstrip()}")
        if mistake.picture:
            _show(mistake.picture)
        raise CheckError(f"{MARKS[FAILED]} {exercise} is not right yet.\n{mistake}") from None
    else:
        _outcomes[name] = PASSED
        print(f"{MARKS[PASSED]} {exercise} is right.")


def ready(*names: str) -> bool:
    """Whether these exercises passed their last checks. If not, it says which to finish."""
    waiting = [str(_find(name)) for name in names if _outcomes.get(name) != PASSED]
    if waiting:
        print(f"Come back to this cell when you have passed {' and '.join(waiting)}.")
    return not waiting


def summary(lesson: int) -> None:
    """Print how each of a lesson's exercises fared at its last check."""
    exercises = [each for each in EXERCISES.values() if each.lesson == lesson]
    if not exercises:
        raise ValueError(f"There is no lesson {quoted(lesson)}: give its number, such as 1")
    for exercise in exercises:
        outcome = _outcomes.get(exercise.name, NOT_DONE)
        print(f"{MARKS[outcome]} {exercise}: {outcome}")
    earned = sum(each.points for each in exercises if _outcomes.get(each.name) == PASSED)
    print(f"{earned} of {sum(each.points for each in exercises)} points")


def _find(name: str) -> Exercise:
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(
            f"There is no exercise {quoted(name)}. Give its name in quotes, then your answer, "
            'as in course.check("fits", fits)'
        )
    return EXERCISES[name]


def _run(exercise: Exercise, answer: Any) -> None:
    if answer is ...:
        raise NotDoneError("replace `...` and run that cell")
    limit = TimeLimit(CHECK_SECONDS)
    try:
        limit.run(lambda: exercise.check(answer))
    except (MistakeError, NotDoneError):
        raise
    except Exception as error:
        raise MistakeError(
            f"The check could not use your answer:\n{describe_error(error)}"
        ) from None
    if limit.expired:
        raise MistakeError(
            f"It was stopped for taking over {CHECK_SECONDS} s or {MAX_MEGABYTES} MB. "
            "Does every loop end?"
        )


def _show(table: Table[Any]) -> None:
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        ipython.display.display(table)
    else:
        print(getattr(table, "view", table))
