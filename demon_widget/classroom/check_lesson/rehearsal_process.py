"""A lesson's rehearsal, in a process of its own: one edition, from the top.

It writes ("fault", text), besides what its `Shell` does.
"""

from typing import Any

from ... import course
from ...course.checker import NO_INPUT
from ...course.exercise import MistakeError, NotDoneError, Part
from ...course.lesson import TEXT
from ...course.lesson_pack import place_in_checks
from ...course.lesson_text import code_blocks
from ...execution.capture import captured
from ...execution.tracebacks import describe_error, last_line
from ..lessons.editions import edition_cells
from ..lessons.folder import from_parent
from ..runner.cells import Cell
from ..runner.child import Orders, Write, serve
from ..runner.shell import Shell


class Rehearsal:
    def __init__(self, orders: Orders, write: Write) -> None:
        self.lesson, self.write = from_parent(orders["lesson"]), write
        self.edition = orders["edition"]
        self.is_solved = self.edition == "solution"
        self.shell = Shell.instance(write, orders["fatal"])
        self.shell.on_error = self._cell_failed

    def run(self) -> None:
        vars(course).update(check=self.check, ready=lambda *_: self.is_solved)
        cells = edition_cells(self.lesson, self.edition)
        # The last cells are the text's. A teacher's lesson has one more, which loads its checks.
        lines = [1, *(block.line for block in code_blocks(self.lesson.text))][-len(cells) :]
        for line, source in zip(lines, cells, strict=True):
            self.shell.run(Cell(f"{TEXT}, line {line}", source))

    def check(self, name: str, answer: Any) -> None:
        """Stands for `course.check`, and tries every part, those kept for marking too."""
        exercise = self.lesson.exercises[name]
        for part in exercise.parts:
            error = _error_in(part, answer)
            if self.is_solved and error and not exercise.goal:  # The solver tries a puzzle.
                is_mistake = isinstance(error, MistakeError | NotDoneError)
                said = " ".join(str(error).split()) if is_mistake else last_line(error)
                place = place_in_checks(error) or self.shell.cell
                self.write(("fault", f"{place}: The solution of {name} fails here. {said}"))
            if not self.is_solved and not error and part.points:
                code = part.check.__code__
                self.write((
                    "fault",
                    f"{code.co_filename}, line {code.co_firstlineno}: This check passes a blank "
                    f"answer to {name}. A check fails by `expect` or `require`, not by returning.",
                ))  # fmt: skip

    def _cell_failed(self, raised: BaseException) -> None:
        error = " ".join(describe_error(raised).split())
        copy = "the solved lesson" if self.is_solved else "the students' copy, before any answer"
        advice = ' If it needs an answer, start it with `if course.ready("NAME"):`.'
        said = f"In {copy}, this cell stops. {error}.{'' if self.is_solved else advice}"
        self.write(("fault", f"{self.shell.cell}: {said}"))


def _error_in(part: Part, answer: Any) -> Exception | None:
    try:
        with captured(NO_INPUT):
            part.check(answer)
    except Exception as error:
        return error
    return None


if __name__ == "__main__":
    serve(lambda orders, write: Rehearsal(orders, write).run())
