"""Putting an answer to its exercise's checks, for instant feedback and for marking alike."""

from typing import Any, NamedTuple

from ..execution.capture import captured, plain_exit
from ..execution.time_limit import MAX_MEGABYTES, TimeLimit, TimeUp
from ..model import Table
from .exercise import Exercise, MistakeError, NotDoneError, Part, explain
from .lesson import Lesson
from .placeholder import answers_used, is_untouched

CHECK_SECONDS = 30
NO_INPUT = "an answer cannot call input(): the check gives it all that it needs"
PASSED, FAILED, NOT_DONE = "passed", "not right yet", "not done"
SYMBOLS = {PASSED: "✓", FAILED: "✗", NOT_DONE: "○"}


class CheckResult(NamedTuple):
    """How an answer fared. The `message` is empty if it passed."""

    outcome: str
    message: str = ""
    picture: Table[Any] | None = None
    printed: str = ""
    earned: int = 0
    was_stopped: bool = False

    @property
    def for_feedback(self) -> tuple[str, str, str, int]:
        picture = self.picture._repr_svg_() if self.picture else ""
        return self.outcome, self.message, picture, self.earned


def run_checks(
    lesson: Lesson, exercise: Exercise, answer: Any, seconds: float | None = None
) -> CheckResult:
    """Run an exercise's check. It prints and records nothing, and lets only an interrupt out."""
    if is_untouched(exercise, answer):
        return CheckResult(NOT_DONE, "replace `...` with your answer, and run that cell")
    limit = TimeLimit(seconds or CHECK_SECONDS)
    result = _run(exercise, answer, limit)
    if result.outcome == PASSED or limit.expired:
        return result
    used = answers_used(lesson.exercises.values(), exercise, answer)
    if waiting := [str(other) for other, its in used if is_untouched(other, its)]:
        return CheckResult(NOT_DONE, f"first do {' and '.join(waiting)}, which it uses")
    for other, its in used:
        if _run(other, its, TimeLimit(limit.seconds)).outcome != PASSED:
            blame = f"It uses {other.name}, which is not right yet: mend {other} first."
            return result._replace(message=f"{blame}\n{result.message}")
    return result


def _run(exercise: Exercise, answer: Any, limit: TimeLimit) -> CheckResult:
    """The first fault, with the points of every part that passed."""
    results: list[CheckResult] = []

    def run_parts() -> None:
        for part in exercise.parts:
            results.append(_run_part(part, answer)._replace(printed=printed.text))

    with captured(NO_INPUT) as printed, plain_exit():
        limit.run(run_parts)
    earned = sum(each.earned for each in results)
    if limit.expired:
        message = (
            f"It was stopped for taking over {limit.seconds:g} s or {MAX_MEGABYTES} MB. "
            "Does every loop end?"
        )
        return CheckResult(FAILED, message, None, printed.text, earned, was_stopped=True)
    first = next((each for each in results if each.outcome != PASSED), results[0])
    is_partly_done = earned and first.outcome == NOT_DONE
    return first._replace(outcome=FAILED if is_partly_done else first.outcome, earned=earned)


def _run_part(part: Part, answer: Any) -> CheckResult:
    try:
        part.check(answer)
    except NotDoneError as reason:
        return CheckResult(NOT_DONE, str(reason))
    except MistakeError as mistake:
        return CheckResult(FAILED, str(mistake), mistake.picture)
    except (KeyboardInterrupt, TimeUp):
        raise
    except BaseException as error:
        return CheckResult(FAILED, f"The check could not use your answer:\n{explain(error)}")
    return CheckResult(PASSED, earned=part.points)
