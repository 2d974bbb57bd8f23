"""The loader: a user's script, run as a module so that its functions can be called."""

import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from ..files import read_text

MODULE = "entry"


def load(path: Path) -> dict[str, Any]:
    """The names that a script defines."""
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # So that it may import the files beside it.
    exec(compile(read_text(path), path, "exec"), vars(module))
    return vars(module)


def source_files(script: Path) -> set[Path]:
    """A script, and every module beside it that it names. One may be imported only mid-game."""
    files, waiting = set(), [script]
    while waiting:
        files.add(file := waiting.pop())
        for word in set(re.findall(rb"\w{1,100}", file.read_bytes())):
            beside = script.parent / word.decode()
            modules = [beside.with_suffix(".py"), *beside.rglob("*.py")]
            waiting += [each for each in modules if each.is_file() and each not in files]
    return files
