"""IPython, as it runs a student's cells in the child process.

It differs from Jupyter's in two ways. It runs no install or shell command. And a cell goes on after
an error, since in the student's own kernel that line may once have worked.

It writes "doing" before each statement, and a "note" for whatever it leaves out.
"""

import ast
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ...execution.tracebacks import describe_error
from .cells import Cell, parse
from .parent import Write

INSTALLS = ("pip", "conda", "mamba", "micromamba", "uv")
SHELLS = ("script", "sh", "bash", "cmd", "powershell", "python", "python3", "sx", "system", "!")
DEFINITION = re.compile(r"^(?=(?:def|class|import|from) )", re.MULTILINE)
# After so many statements have hung, a bare call is likely to hang too.
MANY_HANGS = 2


class Shell(InteractiveShell):
    """`fatal` says why each statement that ended an earlier process must not be tried again."""

    def __init__(self, write_line: Write, fatal: Mapping[str, str]) -> None:
        config = Config()
        config.HistoryManager.enabled = False
        config.DisplayFormatter.active_types = ["text/plain"]
        super().__init__(config=config)  # type: ignore[no-untyped-call]
        self.write_line, self.fatal = write_line, fatal
        self.after_statement: Callable[[], None] = lambda: None
        self._syntax_errors: list[tuple[str, SyntaxError]] = []
        self.cell = self.place = ""
        self._lines_above = 0
        for kind, names in (("line", INSTALLS), ("cell", SHELLS)):
            for name in names:
                self.register_magic_function(partial(self._refuse, f"%{name} "), kind, name)

    def run(self, cell: Cell) -> None:
        """A slip in one function does not lose the others in its cell."""
        self.cell, self._lines_above = cell.place, 0
        source = re.sub(r"\r\n?", "\n", cell.source)
        for piece in [source] if cell.statements else DEFINITION.split(source):
            self.place = cell.place
            try:
                parse(piece)
            except SyntaxError as error:
                error.lineno = self._lines_above + (error.lineno or 1)
                self._syntax_errors.append((piece, error))
                self.on_error(error)
            else:
                self.run_cell(piece)  # type: ignore[no-untyped-call]
            self._lines_above += piece.count("\n")

    async def run_ast_nodes(self, nodes: Sequence[Any], name: str, *_: Any, **how: Any) -> bool:  # type: ignore[override]
        for node in nodes:
            self.place = f"{self.cell}, line {self._lines_above + node.lineno}"
            if self.place in self.fatal:
                self.write_line("note", f"{self.place} was left out. {self.fatal[self.place]}")
            elif len(self.fatal) >= MANY_HANGS and _only_calls(node):
                self.write_line("note", "So much hung or crashed that bare calls were not run")
            else:
                self.write_line("doing", self.place)
                await super().run_ast_nodes([node], name, **how)
                self.after_statement()
        return False

    def showtraceback(self, *_: Any, **__: Any) -> None:
        self.on_error(sys.exc_info()[1] or RuntimeError())

    showsyntaxerror = showtraceback

    def system(self, command: str) -> None:
        self._refuse("!", command)

    def getoutput(self, command: str, *_: Any, **__: Any) -> list[str]:  # type: ignore[override]
        self._refuse("!", command)
        return []

    def enable_gui(self, gui: Any = None) -> None:
        """`%matplotlib` calls this, and there is no window."""

    def ask_exit(self) -> None:
        raise SystemExit

    def _refuse(self, mark: str, command: str, *_: object) -> None:
        self.write_line("note", f"{self.cell} has a command that was not run: {mark}{command:.60}")

    def on_error(self, error: BaseException) -> None:
        self.write_line("note", f"{self.place} {failure(error)}")

    def syntax_error_in(self, name: str) -> SyntaxError | None:
        """The last, in any piece of code that would have defined this name."""
        defines = re.compile(rf"^\s*(def +{name}\b|{name} *[:=])", re.MULTILINE | re.IGNORECASE)
        errors = [error for code, error in self._syntax_errors if defines.search(code)]
        return errors[-1] if errors else None


def failure(error: BaseException) -> str:
    if not isinstance(error, SyntaxError):
        return f"stopped with an error: {' '.join(describe_error(error).split())}"
    line = (error.text or "").strip()[:200]
    return f"is not Python: {error.msg}" + (f", on the line: {line}" if line else "")


def _only_calls(node: ast.stmt) -> bool:
    is_needed = ast.unparse(node).startswith(("course.check", "get_ipython"))
    return isinstance(node, ast.Expr) and not is_needed
