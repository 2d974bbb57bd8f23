"""An advisory lock on a folder, between threads and processes. It dies with its holder."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PATIENCE_SECONDS = 10.0


@contextmanager
def folder_lock(folder: Path, patience: float | None = None) -> Iterator[None]:
    """Where a folder cannot be locked at all, as on some network disks, work goes on without."""
    deadline = time.monotonic() + (patience or PATIENCE_SECONDS)
    while True:
        with ExitStack() as release:
            if not _is_taken(folder, release):
                yield
                return
        if time.monotonic() > deadline:
            raise OSError(errno.ETIMEDOUT, "Another program has locked the folder")
        time.sleep(0.002)


def _is_taken(folder: Path, release: ExitStack) -> bool:
    """Try for the lock, and say whether somebody else has it."""
    try:
        _take(folder, release)
    except OSError as error:
        return isinstance(error, BlockingIOError | FileExistsError)
    return False


if sys.platform == "win32":

    def _take(folder: Path, release: ExitStack) -> None:
        # Windows will not remove a file that is open, so only a dead holder's lock is removed.
        lock = folder / ".demon.lock"
        _remove(lock)
        held = os.open(lock, os.O_CREAT | os.O_EXCL)
        release.callback(_remove, lock)
        release.callback(os.close, held)

    def _remove(lock: Path) -> None:
        with suppress(OSError):
            lock.unlink()

elif sys.platform == "emscripten":

    def _take(folder: Path, release: ExitStack) -> None:
        """JupyterLite has no locks."""

else:
    import fcntl

    def _take(folder: Path, release: ExitStack) -> None:
        held = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        release.callback(os.close, held)
        fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
        release.callback(fcntl.flock, held, fcntl.LOCK_UN)  # A forked child would keep it.
