"""Finding students' work in a folder, and whose it is."""

import ast
import json
import unicodedata
from contextlib import suppress
from pathlib import Path

from ..model.files import FilePath, read_bytes, read_text
from .sheets import printable

ENTRY = "my_strategy"
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


def owner(relative: Path) -> str:
    """Whose a file is: the name of the sub-folder that it is in, or else its own."""
    return tidy_name(relative.parts[0] if relative.parts[1:] else relative.stem)


def tidy_name(name: str) -> str:
    # macOS spells the accents in a file's name as separate marks.
    return printable(" ".join(unicodedata.normalize("NFC", name).split()))


def label(relative: Path) -> str:
    return printable(relative.as_posix())


def find_entries(folder: FilePath) -> tuple[dict[str, Path], dict[str, str]]:
    """Each entrant's file, and why each other file in the folder is not an entry."""
    top = Path(folder).expanduser()
    if not top.is_dir():
        raise FileNotFoundError(f"There is no folder {str(folder)!r}.")
    found: dict[str, list[Path]] = {}
    skipped = {}
    for path in sorted(top.rglob("*")):
        relative = path.relative_to(top)
        if path.is_dir() or any(part.startswith((".", "__")) for part in relative.parts):
            continue
        try:
            if _is_entry(path):
                found.setdefault(owner(relative), []).append(path.resolve())
            elif not relative.parts[1:]:
                skipped[label(relative)] = f"It is not a .py file, or a notebook with {ENTRY} in it"
        except (ValueError, OSError) as error:
            skipped[label(relative)] = printable(str(error))
    for name, paths in found.items():
        # A student's other files may be modules that the entry imports.
        found[name] = [path for path in paths if _mentions_entry(path)] or paths
    entries = {
        f"{name} ({number}: {tidy_name(path.name)})" if paths[1:] else name: path
        for name, paths in found.items()
        for number, path in enumerate(paths, start=1)
    }
    return entries, skipped


def _is_entry(path: Path) -> bool:
    if path.is_file() and path.suffix.lower() == ".ipynb":
        return any(f"def {ENTRY}" in cell for cell in _code_cells(path))
    return path.is_file() and path.suffix.lower() == ".py"


def _mentions_entry(path: Path) -> bool:
    with suppress(OSError):
        return ENTRY.encode() in read_bytes(path)
    return False


def entry_code(path: Path) -> list[ast.Module]:
    """A .py file's code; or a notebook's definitions and constants, without its experiments."""
    if path.suffix.lower() == ".py":
        return [ast.parse(read_text(path), path.name)]
    modules = []
    for cell in _code_cells(path):
        is_entry = f"def {ENTRY}" in cell
        # IPython's %magics are not Python.
        lines = ("" if line.startswith(("%", "!")) else line for line in cell.splitlines())
        try:
            module = ast.parse("\n".join(lines), path.name)
        except SyntaxError:
            if is_entry:
                raise
            continue
        module.body = [statement for statement in module.body if _defines(statement, is_entry)]
        modules.append(module)
    return modules


def _defines(statement: ast.stmt, in_entry_cell: bool) -> bool:
    if isinstance(statement, ast.Expr):
        return False
    if in_entry_cell or isinstance(statement, DEFINITIONS):
        return True
    try:
        return isinstance(statement, ast.Assign) and ast.literal_eval(statement.value) is not ...
    except (ValueError, TypeError):
        return False


def _code_cells(path: Path) -> list[str]:
    text = read_text(path)
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("This is damaged, or not a notebook") from None
