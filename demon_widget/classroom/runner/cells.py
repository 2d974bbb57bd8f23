"""A notebook's cells, and which of them need to be run."""

import ast
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from IPython.core.inputtransformer2 import TransformerManager

from ...course.lesson import Lesson
from ...course.lesson_text import code_blocks
from ...course.placeholder import global_names

# Code that can reach a name without writing it as one. Magics become calls of `get_ipython`.
INDIRECT = {"get_ipython", "globals", "vars", "eval", "exec", "__main__"}


def parse(source: str) -> ast.Module:
    """A cell as IPython reads it. It raises only SyntaxError."""
    try:
        return ast.parse(TransformerManager().transform_cell(source))  # type: ignore[no-untyped-call]
    except (ValueError, RuntimeError, MemoryError) as error:
        raise SyntaxError(str(error)) from None


@dataclass(eq=False)
class Cell:
    place: str
    source: str

    @cached_property
    def statements(self) -> list[ast.stmt]:
        with suppress(SyntaxError):
            return parse(self.source).body
        return []

    @cached_property
    def text(self) -> str:
        """Without comments, and with standard spacing: if this is the lesson's, it is unchanged."""
        return "\n".join(map(ast.unparse, self.statements))

    @cached_property
    def sets(self) -> set[str]:
        return self._names("STORE_NAME", "STORE_GLOBAL")

    @cached_property
    def reads(self) -> set[str]:
        words = set(re.findall(r"\w+", self.text or self.source))
        is_plain = self.statements and not words & INDIRECT
        return self._names("LOAD_NAME", "LOAD_GLOBAL") if is_plain else words

    @cached_property
    def changes(self) -> set[str]:
        """The names that it sets, and those whose values it may alter, as in `hand.pop()`."""
        nodes = [node for statement in self.statements for node in ast.walk(statement)]
        parts = (node for node in nodes if isinstance(node, ast.Attribute | ast.Subscript))
        altered: list[ast.AST] = [node for node in parts if not isinstance(node.ctx, ast.Load)]
        bare = (node.value for node in nodes if isinstance(node, ast.Expr))
        altered += (value for value in bare if isinstance(value, ast.Call))
        return self.sets.union(*(re.findall(r"^\w+(?=[.[])", ast.unparse(n)) for n in altered))

    def _names(self, *actions: str) -> set[str]:
        with suppress(SyntaxError):
            code = compile(self.text, self.place, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            return set(global_names(code, actions))
        return set()


def cells_to_run(sources: Iterable[str], lesson: Lesson) -> list[Cell]:
    """The cells, less any unchanged demonstration that has no effect on the others.

    Before them come those of the lesson's own that they need, which the student has deleted.
    """
    cells = [Cell(f"Code cell {number}", source) for number, source in enumerate(sources, start=1)]
    blocks = [block for block in code_blocks(lesson.text) if not block.tag]
    given = [Cell(f"The lesson's line {block.line}", block.text) for block in blocks]
    demos = {cell.text for cell, block in zip(given, blocks, strict=True) if block.is_demo}
    imports = (s for c in given for s in c.statements if isinstance(s, ast.Import | ast.ImportFrom))
    modules = {alias.asname or alias.name for each in imports for alias in each.names}
    own_names = set[str]().union(*(cell.sets for cell in cells))
    effects = {cell: cell.sets - own_names for cell in given}
    effects |= {cell: cell.changes - modules for cell in cells if cell.text in demos}
    chosen = {cell for cell in cells if cell not in effects}
    while True:
        needed = set[str]().union(*(cell.reads for cell in chosen))
        if not (more := {cell for cell in effects if effects[cell] & needed} - chosen):
            return [cell for cell in (*given, *cells) if cell in chosen]
        chosen |= more
