"""Putting an answer to its exercise's checks, for instant feedback and for marking alike."""

from typing import Any, NamedTuple

from ..execution.time_limit import MAX_MEGABYTES, TimeLimit, TimeUp
from ..model import Table
from .exercise import Exercise, MistakeError, NotDoneError, Part, captured, explain
from .inspecting import answers_used, is_untouched

CHECK_SECONDS = 30
PASSED, FAILED, NOT_DONE = "passed", "not right yet", "not done"
MARKS = {PASSED: "✓", FAILED: "✗", NOT_DONE: "○"}


class Result(NamedTuple):
    """How an answer fared. The `message` is empty if it passed."""

    outcome: str
    message: str
    picture: Table[Any] | None
    printed: str
    was_stopped: bool = False
    earned: int = 0


def judge(exercise: Exercise, answer: Any, seconds: float | None = None) -> Result:
    """Run an exercise's check. It prints and records nothing, and lets only an interrupt out."""
    if is_untouched(exercise, answer):
        return Result(NOT_DONE, "replace `...` with your answer, and run that cell", None, "")
    limit = TimeLimit(seconds or CHECK_SECONDS)
    result = _run(exercise, answer, limit)
    if result.outcome == PASSED or limit.expired:
        return result
    used = answers_used(exercise, answer)
    if waiting := [str(other) for other, its in used if is_untouched(other, its)]:
        return Result(NOT_DONE, f"first do {' and '.join(waiting)}, which it uses", None, "")
    for other, its in used:
        if _run(other, its, TimeLimit(limit.seconds)).outcome != PASSED:
            blame = f"It uses {other.name}, which is not right yet: mend {other} first."
            return result._replace(message=f"{blame}\n{result.message}")
    return result


def _run(exercise: Exercise, answer: Any, limit: TimeLimit) -> Result:
    """The first fault, with the points of every part that passed."""
    results: list[Result] = []

    def run_parts() -> None:
        for part in exercise.parts:
            results.append(_run_part(part, answer)._replace(printed=printed.text))

    with captured() as printed:
        limit.run(run_parts)
    earned = sum(each.earned for each in results)
    if limit.expired:
        message = (
            f"It was stopped for taking over {limit.seconds:g} s or {MAX_MEGABYTES} MB. "
            "Does every loop end?"
        )
        return Result(FAILED, message, None, printed.text, was_stopped=True, earned=earned)
    first = next((each for each in results if each.outcome != PASSED), results[0])
    is_partly_done = earned and first.outcome == NOT_DONE
    return first._replace(outcome=FAILED if is_partly_done else first.outcome, earned=earned)


def _run_part(part: Part, answer: Any) -> Result:
    try:
        part.check(answer)
    except NotDoneError as reason:
        return Result(NOT_DONE, str(reason), None, "")
    except MistakeError as mistake:
        return Result(FAILED, str(mistake), mistake.picture, "")
    except (KeyboardInterrupt, TimeUp):
        raise
    except BaseException as error:
        return Result(FAILED, f"The check could not use your answer:\n{explain(error)}", None, "")
    return Result(PASSED, "", None, "", earned=part.points)
