"""Where the compiled solver is kept, and which of those places can be trusted.

Loading compiled code runs it. So it is read only from where no other user could have put it, apart
from an administrator, or whoever could as well have changed the package itself.
"""

import os
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from numba.core import config
from numba.misc.appdirs import AppDirs

INSTALL = Path(__file__).with_name("kernel") / "__pycache__"


def candidates() -> Iterator[Path]:
    """In order of preference. Each is read, as far as the first that can be written to."""
    if chosen := config.CACHE_DIR:  # type: ignore[attr-defined]
        yield Path(chosen, "demon_widget").absolute()
    yield INSTALL
    yield Path(AppDirs("numba", appauthor=False).user_cache_dir, "demon_widget")
    if sys.platform != "win32":
        with suppress(FileNotFoundError):  # There may be nowhere for temporary files.
            yield Path(tempfile.gettempdir(), f"demon_widget-{os.geteuid()}")


def read(path: Path) -> bytes:
    """A file's contents. It raises `OSError` if they cannot be had, or cannot be trusted."""
    _check(path.parent, path.parent.lstat())
    with path.open("rb") as file:
        _check(path.parent, os.fstat(file.fileno()))
        return file.read()


def claim(folder: Path) -> None:
    """Make a folder ready to write to. It raises `OSError` if that is impossible or unsafe."""
    folder.mkdir(0o755, parents=True, exist_ok=True)
    _check(folder, folder.lstat())
    # Not `tempfile`, which on Windows tries name after name in a folder that it may not write to.
    trial = folder / f"{os.urandom(8).hex()}.tmp"
    try:
        trial.write_bytes(b"A full disk still takes an empty file.")
    finally:
        trial.unlink(missing_ok=True)


def write(path: Path, contents: bytes) -> None:
    path.unlink(missing_ok=True)
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o644)) as file:
        file.write(contents)
    if path.parent == INSTALL:
        with suppress(OSError):  # For every user, whatever the administrator's umask.
            path.chmod(0o644)
            INSTALL.chmod(INSTALL.stat().st_mode | 0o055)


def _check(folder: Path, status: os.stat_result) -> None:
    if sys.platform != "win32" and folder != INSTALL:
        owners = os.geteuid(), 0, os.stat(__file__).st_uid
        if status.st_uid not in owners or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
            raise PermissionError("another user could write to it")
