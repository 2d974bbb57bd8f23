"""The marker, in a child: it runs the student's cells, and puts each answer to our own checks.

An answer is judged wherever the notebook checks it. At the end, one that has not passed is judged
in each form that it ever had, with our solutions standing in for earlier answers that failed. So it
does not matter if cells were deleted, repeated or moved, and a mistake is paid for once.

It writes each "result", "game", "flag" and "answer", besides what its `Shell` does.
"""

import ast
import re
from contextlib import suppress
from typing import Any

from ... import course
from ...course import feedback
from ...course.checker import FAILED, NOT_DONE, PASSED, CheckResult, run_checks
from ...course.lesson_text import code_blocks
from ...course.placeholder import is_untouched
from ...model import Game
from ...wording import listed
from ..lessons.folder import from_parent
from ..runner.cells import Cell, cells_to_run
from ..runner.parent import Orders, Write
from ..runner.shell import Shell, failure
from .tampering import Seal

MAX_FORMS = 5
# In a short lesson, an honest student may write every answer just as the teacher did.
TELLING_ANSWERS = 4
COPIED_SHARE = 0.75


class Marker:
    def __init__(self, orders: Orders, write: Write) -> None:
        self.write, self.seconds, self.fatal = write, orders["check_seconds"], orders["fatal"]
        self.lesson = from_parent(orders["lesson"])
        self.cells = cells_to_run(orders["cells"], self.lesson)
        self.best: dict[str, CheckResult] = {}
        self.forms: dict[str, list[Any]] = {name: [] for name in self.lesson.exercises}
        """Each value that an answer has had, the latest last."""
        self.shell = Shell.instance(write, self.fatal)
        self.shell.after_statement = self._note_answers
        feedback.in_use[:] = [self.lesson]
        ignored = dict.fromkeys(("use_lesson", "summary"), lambda *_: None)
        for owner in (course, feedback):
            vars(owner).update(ignored, check=self.check, ready=self.ready)
        self.seal = Seal(self.lesson)

    def mark(self) -> None:
        self._describe_code()
        for cell in self.cells:
            self.shell.run(cell)
            self._was_tampered_with()
        for name, exercise in self.lesson.exercises.items():
            if exercise.played_on:
                for form in self.forms[name]:
                    self.check(name, form)
            elif not self.ready(name):
                self._settle(name)

    def check(self, name: str, answer: Any) -> None:
        """Stands for `course.check`."""
        if not isinstance(name, str) or name not in self.forms or self.ready(name):
            return
        self._note_form(name, answer)
        if not self.lesson.exercises[name].played_on:
            self._judge(name, answer, f"{name} at {self.shell.place}")
            self.write("doing", self.shell.place)
        elif isinstance(game := getattr(answer, "game", answer), Game):
            self.write("game", game.to_json())

    def ready(self, *names: str) -> bool:
        return all(name in self.best and self.best[name].outcome == PASSED for name in names)

    def _note_answers(self) -> None:
        for name in self.forms.keys() & self.shell.user_ns.keys():
            if not self.ready(name):
                self._note_form(name, self.shell.user_ns[name])

    def _note_form(self, name: str, answer: Any) -> None:
        others = [form for form in self.forms[name] if form is not answer]
        is_blank = is_untouched(self.lesson.exercises[name], answer)
        self.forms[name] = ([answer, *others] if is_blank else [*others, answer])[-MAX_FORMS:]

    def _settle(self, name: str) -> None:
        """The last tries at an answer."""
        names, exercise = self.shell.user_ns, self.lesson.exercises[name]
        earlier = list(self.forms)[: list(self.forms).index(name)]
        for other, forms in self.forms.items():
            # What passed, or else the latest: a blank copy, pasted below, must spoil nothing.
            names.update({other: forms[-1]} if forms else {})
        is_tried = not all(is_untouched(exercise, form) for form in self.forms[name])
        own_cells = [cell for cell in self.cells if name in cell.sets]
        failed = [other for other in earlier if not self.ready(other)]
        if failed and (is_tried or not self.forms[name]) and own_cells + self.forms[name]:
            names.update(self._solutions(failed))
            if own_cells and not callable(names.get(name)):  # A value has to be worked out again.
                self.shell.after_statement = lambda: None
                self.shell.run(own_cells[-1])
                self.forms[name] += [names[name]] if name in names else []
        for number, form in enumerate(reversed(self.forms[name])):
            if not self.ready(name):
                self._judge(name, form, f"{name} in form {number}")
        is_blank = name not in self.best or self.best[name].outcome == NOT_DONE
        if is_blank and (error := self.shell.syntax_error_in(name)):
            self._record(name, CheckResult(FAILED, f"It {failure(error)}"))
        if name not in self.best:
            outcome = FAILED if own_cells else NOT_DONE
            self._record(name, CheckResult(outcome, f"Nothing is called `{name}`."))

    def _solutions(self, wanted: list[str]) -> dict[str, Any]:
        """They are run apart, and with no source, so that no traceback can quote them."""
        names = dict(self.shell.user_ns)
        self.write("doing", None)
        for block in code_blocks(self.lesson.text):
            is_setting_up = not block.tag and re.match(r"(import|from) ", block.text)
            if is_setting_up or (block.tag and block.tag[0] == "answer" and block.tag[1] in wanted):
                with suppress(Exception):  # The student has spoilt something that it needs.
                    exec(compile(block.solved, "<solution>", "exec"), names)
        return {name: names[name] for name in wanted if name in names}

    def _judge(self, name: str, answer: Any, place: str) -> None:
        if place in self.fatal:
            return self._record(name, CheckResult(FAILED, self.fatal[place]))
        self.write("doing", place)
        self._was_tampered_with()
        try:
            result = run_checks(self.lesson, self.lesson.exercises[name], answer, self.seconds)
        except KeyboardInterrupt:
            result = CheckResult(FAILED, "It raised KeyboardInterrupt.")
        if self._was_tampered_with():
            result = CheckResult(FAILED, "This answer changes the checker.")
        if result.outcome == PASSED:
            self._note_form(name, answer)
        self._record(name, result)

    def _record(self, name: str, result: CheckResult) -> None:
        old = self.best.get(name, result)
        if (result.earned, result.outcome != NOT_DONE) >= (old.earned, old.outcome != NOT_DONE):
            self.best[name] = result
            self.write("result", (name, *result.for_feedback))

    def _was_tampered_with(self) -> bool:
        changed = self.seal.mend()
        if getattr(self.shell.user_ns.get("course"), "check", self.check) != self.check:
            self.shell.user_ns["course"] = course
            changed.append("course")
        if changed:
            what = listed(sorted({f"`{name}`" for name in changed}))
            self.write("flag", f"The code changes the checker ({what}), which earned nothing")
        return bool(changed)

    def _describe_code(self) -> None:
        """Each function that was written as an answer, in one spelling, to tell copies by."""
        blocks = code_blocks(self.lesson.text)
        given = {ast.unparse(each) for b in blocks for each in Cell("", b.blank).statements}
        solved = {ast.unparse(each) for b in blocks for each in Cell("", b.solved).statements}
        own = {ast.unparse(each): each for cell in self.cells for each in cell.statements}
        for code, node in own.items():
            if isinstance(node, ast.FunctionDef) and node.name in self.forms and code not in given:
                body = node.body[ast.get_docstring(node) is not None :]
                self.write("answer", (node.name, "\n".join(map(ast.unparse, body))))
        secret = solved - given
        copied = len(secret & own.keys()) / len(secret) if len(secret) >= TELLING_ANSWERS else 0
        if copied >= COPIED_SHARE:
            share = "All" if copied == 1 else "Most of"
            self.write("flag", f"{share} its answers are the solution notebook's, word for word")


def mark_notebook(orders: Orders, write: Write) -> None:
    Marker(orders, write).mark()
