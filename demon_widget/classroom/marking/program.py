"""A student's notebook as a program, set beside the lesson as it was handed out and as solved."""

import ast
import hashlib
import re

from ...course.lesson import Lesson
from ..lessons.editions import USE_LESSON, edition_cells
from ..runner.slicing import Statement, needed_for, read_cells, slice_for

RESTORABLE = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Assign
# In a short lesson, an honest student may write every answer just as the teacher did.
TELLING_ANSWERS = 4


class Program:
    def __init__(self, lesson: Lesson, cells: list[str]) -> None:
        self.exercises = set(lesson.exercises)
        self.statements, self.syntax_errors = read_cells(cells, "Code cell")
        self._handed_out = read_cells(edition_cells(lesson, "student"), "Lesson cell")[0]
        given = {each.code for each in self._handed_out}
        self.own = [each for each in self.statements if each.code not in given]
        solved = read_cells(edition_cells(lesson, "solution"), "Solution cell")[0]
        self._solved = [
            each for each in solved if each.code not in given and USE_LESSON not in each.code
        ]
        self.solutions = self._functions(self._solved)
        self.bound = {name for each in self.statements for name in each.binds}

    def to_run(self) -> list[Statement]:
        """What to run: first any import or helper of the lesson's that was deleted."""
        checks = [each for each in self.statements if each.code.startswith("course.check(")]
        always = {*self.own, *checks}
        wanted = self.exercises.union(*(each.uses for each in (*always, *self.solutions.values())))
        needed = needed_for(wanted, self.statements)
        restorable = [
            each
            for each in self._handed_out
            if isinstance(each.node, RESTORABLE) and not each.binds & self.exercises
        ]
        restored = slice_for(needed - self.bound, restorable)
        return restored + [
            each for each in self.statements if each in always or each.changes & needed
        ]

    def uses(self, name: str) -> set[str]:
        """The other exercises that an answer calls."""
        return needed_for([name], self.statements) & self.exercises - {name}

    def syntax_error_in(self, name: str) -> SyntaxError | None:
        defines = re.compile(rf"^\s*(def +{name}\b|{name} *=)", re.MULTILINE)
        return next((e for code, e in self.syntax_errors.items() if defines.search(code)), None)

    def fingerprints(self) -> dict[str, tuple[str, int]]:
        """A hash of each function that was written as an answer, and its number of lines."""
        found = {}
        for name, statement in self._functions(self.own).items():
            assert isinstance(statement.node, ast.FunctionDef)
            body = statement.node.body[ast.get_docstring(statement.node) is not None :]
            lines = [line for node in body for line in ast.unparse(node).splitlines()]
            found[name] = hashlib.sha256(ascii(lines).encode()).hexdigest(), len(lines)
        return found

    def share_of_solution(self) -> float:
        """How much of what is only in the solution notebook is here too, word for word."""
        if len(self._solved) < TELLING_ANSWERS:
            return 0
        written = {each.code for each in self.own}
        return sum(each.code in written for each in self._solved) / len(self._solved)

    def _functions(self, statements: list[Statement]) -> dict[str, Statement]:
        return {
            each.node.name: each
            for each in statements
            if isinstance(each.node, ast.FunctionDef) and each.node.name in self.exercises
        }
