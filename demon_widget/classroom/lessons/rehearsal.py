"""A lesson's rehearsal, in a child process: one edition, from the top. It writes each "fault"."""

from contextlib import suppress
from typing import Any

from ... import course
from ...course.checker import NO_INPUT
from ...course.exercise import MistakeError, NotDoneError
from ...course.lesson import TEXT
from ...course.lesson_pack import place_in_checks
from ...course.lesson_text import code_blocks
from ...execution.capture import captured
from ...execution.tracebacks import describe_error, last_line
from ..runner.cells import Cell
from ..runner.parent import Orders, Write
from ..runner.shell import Shell
from .editions import edition_cells
from .folder import from_parent

PASSES_A_BLANK = "This check passes a blank answer to {}. A check fails by `expect` or `require`"


def rehearse(orders: Orders, write: Write) -> None:
    lesson, is_solved = from_parent(orders["lesson"]), orders["edition"] == "solution"

    def check_solution(name: str, answer: Any) -> None:
        """It tries every part, those kept for marking too. The solver tries a puzzle."""
        for part in () if lesson.exercises[name].goal else lesson.exercises[name].parts:
            try:
                with captured(NO_INPUT):
                    part.check(answer)
            except Exception as error:
                said = error if isinstance(error, MistakeError | NotDoneError) else last_line(error)
                place = place_in_checks(error) or shell.cell
                write("fault", f"{place}: The solution of {name} fails here. {said}")

    def check_blank(name: str, answer: Any) -> None:
        for check in (part.check for part in lesson.exercises[name].parts if part.points):
            with suppress(Exception), captured(NO_INPUT):
                check(answer)
                place = f"{check.__code__.co_filename}, line {check.__code__.co_firstlineno}"
                write("fault", f"{place}: {PASSES_A_BLANK.format(name)}, not by returning.")

    def cell_failed(error: BaseException) -> None:
        copy = "the solved lesson" if is_solved else "the students' copy, before any answer"
        advice = ' If it needs an answer, start it with `if course.ready("NAME"):`.'
        said = f"In {copy}, this cell stops. {describe_error(error)}.{'' if is_solved else advice}"
        write("fault", f"{shell.cell}: {said}")

    shell = Shell.instance(write, orders["fatal"])
    vars(shell).update(on_error=cell_failed)
    check = check_solution if is_solved else check_blank
    vars(course).update(check=check, ready=lambda *_: is_solved)
    cells = edition_cells(lesson, orders["edition"])
    # The last cells are the text's. A teacher's lesson has one more, which loads its checks.
    lines = [1, *(block.line for block in code_blocks(lesson.text))][-len(cells) :]
    for line, source in zip(lines, cells, strict=True):
        shell.run(Cell(f"{TEXT}, line {line}", source))
