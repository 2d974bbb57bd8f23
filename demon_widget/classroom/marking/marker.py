"""The marker, in a child: it runs the student's cells, and puts each answer to our own checks.

An answer is judged wherever the notebook checks it. At the end, one that has not passed is judged
in each form that it ever had; and then with our solutions standing in for earlier answers that
failed. So it does not matter if cells were deleted, repeated or moved, and a mistake costs once.

It writes each "result", "game", "flag" and "answer", besides what its `Shell` does.
"""

import ast
import re
from contextlib import suppress
from typing import Any

from ... import course
from ...course import feedback
from ...course.checker import FAILED, NOT_DONE, PASSED, CheckResult, run_checks
from ...course.lesson import Lesson
from ...course.lesson_text import code_blocks
from ...course.placeholder import is_untouched
from ...model import Game
from ...wording import listed
from ..lessons.folder import from_parent
from ..runner.cells import Cell, cells_to_run
from ..runner.libraries import note_hidden_import_errors
from ..runner.parent import Orders, Write
from ..runner.shell import MANY_HANGS, Shell, failure
from .tampering import held, mend

MAX_FORMS = 5
# In a short lesson, an honest student may write every answer just as the teacher did.
TELLING_ANSWERS = 4
COPIED_SHARE = 0.75
STOPPED = "Some of its code ran out of time or memory, or crashed"


class Marker:
    def __init__(self, orders: Orders, write: Write) -> None:
        self.write, self.seconds, self.fatal = write, orders["check_seconds"], orders["fatal"]
        self.lesson = from_parent(orders["lesson"])
        self.cells = cells_to_run(orders["cells"], self.lesson)
        self.best: dict[str, CheckResult] = {}
        self.forms: dict[str, list[Any]] = {name: [] for name in self.lesson.exercises}
        """Each value that an answer has had, the latest last."""
        self.stand_ins: dict[str, Any] = {}
        """Our solutions to earlier exercises, while one answer is tried with them."""
        self.shell = Shell.instance(write, self.fatal)
        self.shell.after_statement = self._after_statement
        feedback.in_use[:] = [self.lesson]
        ignored = dict.fromkeys(("use_lesson", "summary"), lambda *_: None)
        for owner in (course, feedback):
            vars(owner).update(ignored, check=self.check, ready=self.ready)
        self.sealed = list(held(self.lesson))

    def run_cells(self) -> None:
        for cell in self.cells:
            self.shell.run(cell)
            self._was_tampered_with()
        note_hidden_import_errors(self.cells, self.forms, self.shell.user_ns, self.write)

    def check(self, name: str, answer: Any) -> None:
        """Stands for `course.check`."""
        if not isinstance(name, str) or name not in self.forms:
            return
        if self.lesson.exercises[name].played_on:
            if isinstance(game := getattr(answer, "game", answer), Game):
                self.write("game", game.to_json())
        elif not (self._passed(name) or self.stand_ins):
            self.note_form(name, answer)
            place = f"{name} at {self.shell.place}"
            # Restarts are few, so what may only crash again is left to `settle`.
            is_risky = len(self.fatal) >= MANY_HANGS and self._follows_a_stop(name)
            if place in self.fatal or not is_risky:
                self._judge(name, answer, place)
            self.write("doing", self.shell.place)

    def ready(self, *names: str) -> bool:
        """Stands for `course.ready`."""
        return all(map(self._passed, names))

    def note_form(self, name: str, answer: Any) -> None:
        others = [form for form in self.forms[name] if form is not answer]
        is_blank = is_untouched(self.lesson.exercises[name], answer)
        self.forms[name] = ([answer, *others] if is_blank else [*others, answer])[-MAX_FORMS:]

    def settle(self, name: str) -> set[str]:
        """The last tries at an answer. Returns the solutions that its cells were run with."""
        exercise, self.stand_ins, used = self.lesson.exercises[name], {}, set[str]()
        # What passed, or else the latest: a blank copy, pasted below, must spoil nothing.
        self.shell.user_ns.update({each: forms[-1] for each, forms in self.forms.items() if forms})
        failed = self._failed_before(name)
        is_untried = self.forms[name] and all(is_untouched(exercise, f) for f in self.forms[name])
        if is_untried or not self._follows_a_stop(name):
            self._judge_forms(name)
        if failed and not is_untried and not self._passed(name):
            used = self._work_out_again(name, failed)
            self._judge_forms(name)
        if self._is_blank(name) and (error := self.shell.syntax_error_in(name)):
            self._record(name, CheckResult(FAILED, f"It {failure(error)}"))
        if name not in self.best:
            outcome = FAILED if any(name in cell.sets for cell in self.cells) else NOT_DONE
            self._record(name, CheckResult(outcome, f"Nothing is called `{name}`."))
        return used

    def _work_out_again(self, name: str, failed: list[str]) -> set[str]:
        """Put our solutions in, and run again whatever was made from them, as far as the answer."""
        self.stand_ins = self._solutions(failed)
        self.shell.user_ns.update(self.stand_ins)
        last = max((n for n, cell in enumerate(self.cells, 1) if name in cell.sets), default=0)
        stale, read = set(failed), set[str]()
        for cell in self.cells[:last]:
            if cell.reads & stale and (changes := cell.changes - {"course"}):
                self.shell.run(cell)
                stale |= changes
                read |= cell.reads
        return read & self.stand_ins.keys() if name in stale else set()

    def _after_statement(self) -> None:
        self.shell.user_ns.update(self.stand_ins)
        for name in self.forms.keys() & self.shell.user_ns.keys() - self.stand_ins.keys():
            if not self._passed(name):
                self.note_form(name, self.shell.user_ns[name])

    def _passed(self, name: str) -> bool:
        return name in self.best and self.best[name].outcome == PASSED

    def _failed_before(self, name: str) -> list[str]:
        earlier = list(self.forms)[: list(self.forms).index(name)]
        return [other for other in earlier if not self._passed(other)]

    def _follows_a_stop(self, name: str) -> bool:
        """A helper that has hung or crashed would only do so again."""
        return any(self.best[o].was_stopped for o in self._failed_before(name) if o in self.best)

    def _is_blank(self, name: str) -> bool:
        return name not in self.best or self.best[name].outcome == NOT_DONE

    def _judge_forms(self, name: str) -> None:
        for age, form in enumerate(reversed(self.forms[name])):
            if not self._passed(name):
                place = f"{name} in form {age}, with {len(self.stand_ins)} solutions"
                self._judge(name, form, place, is_draft=age > 0)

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

    def _judge(self, name: str, answer: Any, place: str, is_draft: bool = False) -> None:
        if place in self.fatal:
            return self._record(name, CheckResult(FAILED, self.fatal[place], was_stopped=True))
        self.write("doing", place)
        self._was_tampered_with()
        try:
            result = run_checks(self.lesson, self.lesson.exercises[name], answer, self.seconds)
        except KeyboardInterrupt:
            result = CheckResult(FAILED, "It raised KeyboardInterrupt.")
        if result.was_stopped:
            self.write("flag", STOPPED)
        if self._was_tampered_with():
            result = CheckResult(FAILED, "This answer changes the checker.")
        if result.outcome == PASSED:
            self.note_form(name, answer)
        # Feedback is on the latest form, unless an earlier draft earned more.
        if not is_draft or result.earned > self.best[name].earned or self._is_blank(name):
            self._record(name, result)

    def _record(self, name: str, result: CheckResult) -> None:
        old = self.best.get(name, result)
        if (result.earned, result.outcome != NOT_DONE) >= (old.earned, old.outcome != NOT_DONE):
            self.best[name] = result
            self.write("result", (name, *result.for_feedback))

    def _was_tampered_with(self) -> bool:
        changed = mend(self.sealed)
        if getattr(self.shell.user_ns.get("course"), "check", self.check) != self.check:
            self.shell.user_ns["course"] = course
            changed.append("course")
        if changed:
            what = listed(sorted({f"`{name}`" for name in changed}))
            self.write("flag", f"The code changes the checker ({what}), which earned nothing")
        return bool(changed)


def mark_notebook(orders: Orders, write: Write) -> None:
    marker = Marker(orders, write)
    _describe_code(marker.lesson, marker.cells, write)
    if marker.fatal:
        write("flag", STOPPED)
    marker.run_cells()
    for name, exercise in marker.lesson.exercises.items():
        if exercise.played_on:
            for form in marker.forms[name]:
                marker.check(name, form)
        else:
            marker.settle(name)


def _describe_code(lesson: Lesson, cells: list[Cell], write: Write) -> None:
    """Each function that was written as an answer, in one spelling, to tell copies by."""
    blocks = code_blocks(lesson.text)
    given = {ast.unparse(each) for b in blocks for each in Cell("", b.blank).statements}
    solved = {ast.unparse(each) for b in blocks for each in Cell("", b.solved).statements}
    own = {ast.unparse(each): each for cell in cells for each in cell.statements}
    for node in (own[code] for code in own if code not in given):
        if isinstance(node, ast.FunctionDef) and node.name in lesson.exercises:
            body = node.body[ast.get_docstring(node) is not None :]
            write("answer", (node.name, "\n".join(map(ast.unparse, body))))
    secret = solved - given
    copied = len(secret & own.keys()) / len(secret) if len(secret) >= TELLING_ANSWERS else 0
    if copied >= COPIED_SHARE:
        share = "All" if copied == 1 else "Most of"
        write("flag", f"{share} its answers are the solution notebook's, word for word")
