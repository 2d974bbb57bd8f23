"""One notebook's process: it runs the student's code, and judges each answer with our own checks.

An answer is judged wherever the notebook checks it, before a later cell replaces it, and at the
end. It earns the most points that it got at any of those times. So it does not matter whether cells
were deleted, pasted twice or moved.
"""

import builtins
import os
import random
import sys
from itertools import groupby
from types import ModuleType
from typing import Any

from ... import course
from ...course import feedback
from ...course.checker import FAILED, NOT_DONE, PASSED, CheckResult, run_checks
from ...execution.tracebacks import describe_error
from ...model import Game
from ...wording import counted, listed
from ..lessons.folder import from_parent
from ..runner.child import Orders, Write, serve
from ..runner.slicing import Statement
from .program import Program
from .tampering import Seal

MISSING: Any = object()


class Marker:
    """It writes ("doing", place), ("result", name, outcome, message, picture, points),
    ("game", text), ("note", text), ("flag", text), ("slow",), ("code", ...) and ("done",).
    """

    def __init__(self, orders: Orders, write: Write) -> None:
        self.write, self.seconds = write, orders["seconds"]
        self.lesson = from_parent(orders["lesson"])
        feedback.in_use[:] = [self.lesson]
        self.program = Program(self.lesson, orders["cells"])
        # Why each place that ended an earlier process must not be tried again.
        self.fatal: dict[str, str] = orders["fatal"]
        self.outcomes: dict[str, str] = {}
        self.earned: dict[str, int] = {}
        self.stand_ins: dict[str, Any] = {}
        # `changes` counts the statements run, so that an answer is judged again only after one.
        self.changes = 0
        self.judged: dict[str, tuple[Any, int]] = {}
        self.place = ""
        sys.modules["__main__"] = module = ModuleType("__main__")
        self.names = vars(module)
        vars(builtins).update(display=lambda *_, **__: None, get_ipython=lambda: _Shell(self))
        self._check = self.check
        for owner in (course, feedback):
            vars(owner).update(check=self._check, ready=self.ready, use_lesson=lambda *_: None)
        self.seal = Seal(self.lesson)

    def mark(self) -> None:
        program = self.program
        self.write(("code", program.fingerprints(), program.share_of_solution()))
        for error in program.syntax_errors.values():
            self.write(("note", f"{error.filename} is not Python: {_syntax(error)}"))
        for name in program.solutions.keys() - program.bound:
            self._stand_in(name)
        for cell, grouped in groupby(program.to_run(), key=lambda statement: statement.cell):
            statements = list(grouped)
            for name in self.lesson.exercises:
                if any(name in statement.binds for statement in statements):
                    self._judge(name, self.names.get(name, MISSING))
            for number, statement in enumerate(statements):
                self._run(statement, f"{cell}.{number}")
        for name in self.lesson.exercises:
            self._settle(name)
        self._flag_knock_on()
        self.write(("done",))

    def check(self, name: str, answer: Any) -> None:
        """Stands for `course.check`."""
        if isinstance(name, str) and name in self.lesson.exercises:
            # An endless loop must be found in the answer that has it, not in one that calls it.
            for other in self.lesson.exercises:
                if other in self.program.uses(name) and other not in self.judged:
                    self._judge(other, self.names.get(other, MISSING))
            self._judge(name, answer)
            self.write(("doing", self.place))

    def ready(self, *names: str) -> bool:
        return all(self.outcomes.get(name) == PASSED for name in names)

    def _run(self, statement: Statement, place: str) -> None:
        self.place = place
        if place in self.fatal:
            self.write(("note", f"{statement.cell} was not run to its end. {self.fatal[place]}"))
            # If an answer was the cause, the next statement to call it must not hang too.
            for name in self.lesson.exercises:
                self._judge(name, self.names.get(name, MISSING))
            return
        self.write(("doing", place))
        try:
            statement.run(self.names)
        except BaseException as error:
            if statement in self.program.own:
                said = " ".join(describe_error(error).split())
                self.write(("note", f"{statement.cell} stopped with an error: {said}"))
        self.changes += not statement.code.startswith("course.check(")
        self._was_tampered_with()

    def _was_tampered_with(self) -> bool:
        changed = self.seal.mend()
        theirs = self.names.get("course")
        if getattr(theirs, "check", self._check) is not self._check:
            self.names["course"] = course
            changed.append("course")
        if changed:
            what = listed(sorted({f"`{name}`" for name in changed}))
            self.write(("flag", f"The code changes the checker ({what}), which earned nothing"))
        return bool(changed)

    def _judge(self, name: str, answer: Any) -> None:
        earlier, when = self.judged.get(name, (MISSING, -1))
        if (
            self.outcomes.get(name) == PASSED
            or answer is MISSING
            or answer is self.stand_ins.get(name, MISSING)
            or (answer is earlier and when == self.changes)
        ):
            return
        self.judged[name] = answer, self.changes
        if self.lesson.exercises[name].played_on:
            if isinstance(game := getattr(answer, "game", answer), Game):
                self.write(("game", game.to_json()))
            return
        result = self._try(name, answer, f"{name} at {self.place}")
        if result.outcome != NOT_DONE or name not in self.outcomes:
            self._record(name, result)
        if result.was_stopped:
            self._stand_in(name)

    def _try(self, name: str, answer: Any, place: str) -> CheckResult:
        if place in self.fatal:
            return CheckResult(FAILED, self.fatal[place], None, "", was_stopped=True)
        self.write(("doing", place))
        self._was_tampered_with()
        # An answer must not pass by calling our solution to the same exercise.
        stand_in = self.stand_ins.get(name, MISSING)
        if is_hidden := self.names.get(name, self) is stand_in:
            del self.names[name]
        result = run_checks(self.lesson, self.lesson.exercises[name], answer, self.seconds)
        if is_hidden:
            self.names[name] = stand_in
        if self._was_tampered_with():
            return CheckResult(FAILED, "This answer changes the checker.", None, "")
        if result.was_stopped:
            self.write(("slow",))
        return result

    def _record(self, name: str, result: CheckResult) -> None:
        if result.earned < self.earned.get(name, 0):
            return
        self.outcomes[name], self.earned[name] = result.outcome, result.earned
        picture = result.picture._repr_svg_() if result.picture else ""
        self.write(("result", name, result.outcome, result.message, picture, result.earned))

    def _stand_in(self, name: str) -> None:
        """Our solution replaces an answer that cannot be run, for those that call it."""
        if name in self.program.solutions:
            self.program.solutions[name].run(self.names)
            self.stand_ins[name] = self.names[name]
            self.changes += 1

    def _settle(self, name: str) -> None:
        self.place = "the end"
        self._judge(name, self.names.get(name, MISSING))
        if self.outcomes.get(name) == PASSED and self.names.get(name) is not self.judged[name][0]:
            # A blank copy, pasted below, must not spoil the answers that call this one.
            self.names[name] = self.judged[name][0]
            self.changes += 1
        if self.outcomes.get(name, NOT_DONE) != NOT_DONE or self.lesson.exercises[name].played_on:
            return
        if error := self.program.syntax_error_in(name):
            self._record(name, CheckResult(FAILED, f"It is not Python: {_syntax(error)}", None, ""))
            self._stand_in(name)
        elif name not in self.outcomes:
            # Its statement is there, but stopped with an error.
            outcome = FAILED if name in self.program.bound else NOT_DONE
            self._record(name, CheckResult(outcome, f"Nothing is called `{name}`.", None, ""))
            self._stand_in(name)

    def _flag_knock_on(self) -> None:
        """The teacher may wish to give the points of answers that only call a wrong one."""
        exercises = self.lesson.exercises
        failed = {name for name in self.program.solutions if self.outcomes[name] != PASSED}
        callers = {
            name: self.judged[name][0]
            for name in exercises
            if name in failed and name in self.judged and self.program.uses(name) & failed
        }
        for name in failed if callers else ():
            self._stand_in(name)
        right = [n for n in callers if self._try(n, callers[n], f"{n} again").outcome == PASSED]
        if right:
            numbers = listed([exercises[name].number for name in right])
            points = counted(sum(exercises[n].points - self.earned[n] for n in right), "point")
            self.write(("flag", f"{numbers} would pass, for {points}, if earlier answers did"))


class _Shell:
    """Stands for IPython, and runs no magic or shell command."""

    def __init__(self, marker: Marker) -> None:
        self._marker = marker

    def __getattr__(self, _name: str) -> Any:
        def leave_out(command: object = "", *_: object, **__: object) -> None:
            cell = self._marker.place.rpartition(".")[0]
            self._marker.write(("note", f"{cell} has a command that was not run: {command!s:.60}"))

        return leave_out


def _syntax(error: SyntaxError) -> str:
    line = (error.text or "").strip()[:200]
    return f"{error.msg}, on the line: {line}" if line else str(error.msg)


def mark(orders: Orders, write: Write) -> None:
    import numpy

    random.seed(0)
    numpy.random.seed(0)
    marker = Marker(orders, write)
    # Only now, so that a student's random.py cannot replace Python's own.
    os.chdir(orders["folder"])
    sys.path.append(orders["folder"])
    marker.mark()


if __name__ == "__main__":
    serve(mark)
