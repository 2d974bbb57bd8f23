"""Program slicing: which of a notebook's statements its answers may depend on.

A lesson's own cells play thousands of games, and neither marking nor a tournament need wait for
them. So such a statement is run only if something uses its names.
"""

from __future__ import annotations
import __future__

import ast
import symtable
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...course.placeholder import inner_code, is_placeholder
from .cells import parse_cell

FILLING = {"append", "extend", "insert", "add", "update", "setdefault", "remove", "sort", "reverse"}


@dataclass(eq=False)
class Statement:
    node: ast.stmt
    cell: str

    def run(self, names: dict[str, Any]) -> None:
        # As in IPython, an import from __future__ holds for the cells after it.
        is_lazy = names.get("annotations") is __future__.annotations
        flags = __future__.annotations.compiler_flag if is_lazy else 0
        module = ast.Module([self.node], [])
        exec(compile(module, self.cell, "exec", flags, dont_inherit=True), names)

    @cached_property
    def code(self) -> str:
        """The statement without its comments, and with standard spacing."""
        return ast.unparse(self.node)

    @property
    def is_placeholder(self) -> bool:
        """Whether it defines a function that is still as the lesson left it."""
        with suppress(SyntaxError):  # Running it will say why.
            if isinstance(self.node, ast.FunctionDef):
                return is_placeholder(inner_code(compile(self.code, self.cell, "exec"))[-1])
        return False

    @cached_property
    def binds(self) -> set[str]:
        """The global names that it sets."""
        tops = self._scopes[:1]
        symbols = (symbol for scope in tops for symbol in scope.get_symbols())
        return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}

    @cached_property
    def changes(self) -> set[str]:
        """The names that it sets, or whose values it fills in."""
        if isinstance(self.node, ast.FunctionDef | ast.ClassDef):
            return self.binds
        parts = (n for n in ast.walk(self.node) if isinstance(n, ast.Attribute | ast.Subscript))
        filled = (
            n for n in parts if isinstance(n.ctx, ast.Store) or getattr(n, "attr", "") in FILLING
        )
        return self.binds | {ast.unparse(n).partition(".")[0].partition("[")[0] for n in filled}

    @cached_property
    def uses(self) -> set[str]:
        """The global names that it reads, or that its functions will."""
        symbols = (symbol for scope in self._scopes for symbol in scope.get_symbols())
        read = {each.get_name() for each in symbols if each.is_referenced() and each.is_global()}
        # As in `total += 1`.
        return read | (self.binds if isinstance(self.node, ast.AugAssign) else set())

    @cached_property
    def _scopes(self) -> list[symtable.SymbolTable]:
        try:
            return list(_nested(symtable.symtable(self.code, self.cell, "exec")))
        except SyntaxError:  # Running it will say why.
            return []


def _nested(scope: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    yield scope
    for inner in scope.get_children():
        yield from _nested(inner)


def read_cells(cells: list[str], name: str) -> tuple[list[Statement], dict[str, SyntaxError]]:
    """The statements, and the error in each piece of code that is not Python."""
    statements: list[Statement] = []
    errors: dict[str, SyntaxError] = {}
    for number, source in enumerate(cells, start=1):
        nodes, unparsed = parse_cell(source, cell := f"{name} {number}")
        statements += [Statement(node, cell) for node in nodes]
        errors |= unparsed
    return statements, errors


def needed_for(names: Iterable[str], statements: list[Statement]) -> set[str]:
    """These names, and all those that go into making their values."""
    needed, before = set(names), -1
    while len(needed) > before:
        before = len(needed)
        needed = needed.union(*(each.uses for each in statements if each.changes & needed))
    return needed


def slice_for(names: Iterable[str], statements: list[Statement]) -> list[Statement]:
    needed = needed_for(names, statements)
    return [each for each in statements if each.changes & needed]
