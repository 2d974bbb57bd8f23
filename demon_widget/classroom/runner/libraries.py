"""Libraries that a student's code imports and this machine lacks, which must cost no mark."""

import ast
import sys
from collections.abc import Iterable, Mapping
from importlib.util import find_spec

from .cells import Cell
from .parent import Write

NO_MODULE = "No module named "


def note_hidden_import_errors(
    cells: Iterable[Cell], answers: Iterable[str], values: Mapping[str, object], write: Write
) -> None:
    """Those that a `try` hid, if an answer needs the library: many only ask if this is Colab."""
    statements = [each for cell in cells for each in cell.statements]
    tried = (node for each in statements if isinstance(each, ast.Try) for node in each.body)
    for node in (node for node in tried if isinstance(node, ast.Import | ast.ImportFrom)):
        for alias in node.names:
            name = (alias.asname or alias.name).split(".")[0]
            library = (getattr(node, "module", None) or alias.name).split(".")[0]
            is_available = values.get(name) is not None or library in sys.modules
            if not (is_available or find_spec(library)) and name in _needs(answers, statements):
                write("note", f"A `try` hid this error: {NO_MODULE}{library!r}")


def _needs(answers: Iterable[str], statements: list[ast.stmt]) -> set[str]:
    needed, steps = set(answers), [Cell("", ast.unparse(each)) for each in statements]
    while more := {name for step in steps if step.sets & needed for name in step.reads} - needed:
        needed |= more
    return needed
