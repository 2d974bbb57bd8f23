"""The loader: a user's script, run as a module so that its functions can be called."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ..files import read_text

MODULE = "entry"


def load(path: Path) -> dict[str, Any]:
    """The names that a script defines."""
    names = empty_module(path)
    exec(compile(read_text(path), path, "exec"), names)
    return names


def empty_module(path: Path, name: str = MODULE) -> dict[str, Any]:
    """Where to run a file's code, so that it may import the files beside it."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))
    return vars(module)


def source_files(script: Path) -> set[Path]:
    """A script that has been loaded, and the files of the modules imported from beside it."""
    files = {script}
    for name, module in list(sys.modules.items()):
        beside = script.parent / name.partition(".")[0]
        file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        if beside in (file.parent / file.stem, *file.parents):
            files.add(file)
    return files
