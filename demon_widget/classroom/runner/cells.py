"""A notebook's cells as Python, to be run without IPython."""

import ast
import linecache
import re
from contextlib import suppress
from typing import Any

# Magics that only time or silence the code that they hold.
WRAPPING = re.compile(
    r"\A(\s*)%%(?:time|timeit|capture)\b.*|^([ \t]*(?:[\w, .]+= *)?)%time[ \t]+", re.MULTILINE
)
DEFINITION = re.compile(r"^(?=(?:def|class|import|from) )", re.MULTILINE)


def code_cells(notebook: Any) -> list[str]:
    """The source of each code cell in a notebook's parsed JSON."""
    try:
        cells = [cell for cell in notebook["cells"] if cell.get("cell_type") == "code"]
        return ["".join(cell.get("source") or "") for cell in cells]
    except (LookupError, TypeError, AttributeError):
        raise ValueError("This is damaged, or not a notebook") from None


def parse_cell(source: str, name: str) -> tuple[list[ast.stmt], dict[str, SyntaxError]]:
    """A cell's statements, and the error in each piece of it that is not Python.

    A slip in one function does not lose the others. Tracebacks find the cell's lines by `name`.
    Magics and shell commands become calls of `get_ipython`.
    """
    source = re.sub(r"\r\n?", "\n", source)
    linecache.cache[name] = (len(source), None, source.splitlines(True), name)
    with suppress(SyntaxError):
        return _parse(source, name), {}
    statements, errors, lines_above = [], {}, 0
    for piece in DEFINITION.split(source):
        try:
            statements += _parse("\n" * lines_above + piece, name)
        except SyntaxError as error:
            errors[piece] = error
        lines_above += piece.count("\n")
    return statements, errors


def _parse(source: str, name: str) -> list[ast.stmt]:
    try:
        return ast.parse(source, name).body
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        plain = WRAPPING.sub(r"\1\2", source)
        python = TransformerManager().transform_cell(plain)  # type: ignore[no-untyped-call]
        # IPython drops the blank lines at the top, which the line numbers need.
        dropped = re.sub(r"\S.*", "", plain, flags=re.DOTALL).count("\n")
        return ast.parse("\n" * dropped + python, name).body
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error)) from None
