"""A lesson's trial run, in a process of its own: every cell of one edition, from the top.

It writes to its journal: ("doing", place), ("fault", text) and ("done",).
"""

from __future__ import annotations

import builtins
import sys
from types import ModuleType
from typing import Any
from unittest.mock import Mock

from ... import course
from ...execution.child import Job, Write, serve
from ...execution.tracebacks import describe_error, last_line
from ..exercise import MistakeError, NotDoneError, Part, captured
from ..lesson_text import code_blocks
from ..own_lessons import from_parent, place_in_checks
from ..proofreading import TEXT
from .marking.program import edition_cells
from .slicing import read_cells


class Trial:
    def __init__(self, job: Job, write: Write) -> None:
        self.lesson, self.write = from_parent(job["lesson"]), write
        self.edition = job["edition"]
        self.is_solved = self.edition == "solution"
        self.place = ""

    def run(self) -> None:
        sys.modules["__main__"] = module = ModuleType("__main__")
        vars(builtins).update(display=lambda *_, **__: None)
        vars(module).update(get_ipython=Mock())
        vars(course).update(check=self.check, ready=lambda *_: self.is_solved)
        cells = edition_cells(self.lesson, self.edition)
        # The last cells are the text's. A teacher's lesson has one more, which loads its checks.
        lines = [1, *(block.line for block in code_blocks(self.lesson.text))][-len(cells) :]
        for line, cell in zip(lines, cells, strict=True):
            self.place = f"{TEXT}, line {line}"
            self.write(("doing", self.place))
            try:
                for statement in read_cells([cell], f"Line {line}, cell")[0]:
                    statement.run(vars(module))
            except (Exception, SystemExit) as error:
                self._cell_failed(" ".join(describe_error(error).split()))
        self.write(("done",))

    def check(self, name: str, answer: Any) -> None:
        """Stands for `course.check`, and tries every part, those kept for marking too."""
        exercise = self.lesson.exercises[name]
        for part in exercise.parts:
            error = _error_in(part, answer)
            if self.is_solved and error and not exercise.goal:  # The solver tries a puzzle.
                is_mistake = isinstance(error, MistakeError | NotDoneError)
                said = " ".join(str(error).split()) if is_mistake else last_line(error)
                place = place_in_checks(error) or self.place
                self.write(("fault", f"{place}: The solution of {name} fails here. {said}"))
            if not self.is_solved and not error and part.points:
                code = part.check.__code__
                self.write((
                    "fault",
                    f"{code.co_filename}, line {code.co_firstlineno}: This check passes a blank "
                    f"answer to {name}. A check fails by `expect` or `require`, not by returning.",
                ))  # fmt: skip

    def _cell_failed(self, error: str) -> None:
        copy = "the solved lesson" if self.is_solved else "the students' copy, before any answer"
        advice = ' If it needs an answer, start it with `if course.ready("NAME"):`.'
        said = f"In {copy}, this cell stops. {error}.{advice * (not self.is_solved)}"
        self.write(("fault", f"{self.place}: {said}"))


def _error_in(part: Part, answer: Any) -> Exception | None:
    try:
        with captured():
            part.check(answer)
    except Exception as error:
        return error
    return None


if __name__ == "__main__":
    serve(lambda job, write: Trial(job, write).run())
