"""The loader: a user's script, run as a module so that its functions can be called."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ..model.files import read_text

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
