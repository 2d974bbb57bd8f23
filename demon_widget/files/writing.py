"""Writing a user's file, so that a crash leaves it whole."""

import errno
import hashlib
import os
import stat
import sys
from collections.abc import Container
from contextlib import suppress
from functools import partial
from pathlib import Path

from .locking import folder_lock
from .reading import FilePath, read_bytes


def write_atomically(
    path: FilePath, contents: str | bytes, *, only_over: Container[bytes] | None = None
) -> bool:
    """Replace a file in one step, so that a crash leaves the old contents or the new.

    The file keeps its permissions. One that is read-only, or is no ordinary file, is refused.
    With `only_over`, a file that holds anything else is left alone, and the result is False.
    """
    data = contents.encode() if isinstance(contents, str) else contents
    target = Path(path).expanduser().resolve()
    try:
        with folder_lock(target.parent):
            old = replaceable(target)
            if old and only_over is not None and read_bytes(target) not in only_over:
                return False
            _replace(target, data, old)
            return True
    except OSError as error:
        # Name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, str(path)) from None


def clear_drafts(folder: Path) -> None:
    """Remove what was being written in a folder by programs that were killed."""
    with suppress(OSError):
        if drafts := list(folder.glob(f".{'[0-9a-f]' * 32}.tmp")):
            with folder_lock(folder):
                for draft in drafts:
                    draft.unlink(missing_ok=True)


def replaceable(target: Path) -> os.stat_result | None:
    """The status of the file that is there, if one is."""
    try:
        old = target.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(old.st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "It is a pipe or a device, not an ordinary file")
    # The system lets root write anywhere, but read-only is still its owner's wish.
    if not old.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    return old


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    # A file's draft always has the same name, so the next save clears up after a killed one.
    draft = target.with_name(f".{hashlib.sha256(os.fsencode(target.name)).hexdigest()[:32]}.tmp")
    draft.unlink(missing_ok=True)
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if old else 0o666)) as file:
            if old:
                _copy_permissions(old, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def _copy_permissions(old: os.stat_result, draft: Path) -> None:
    """As far as the disk and the user's rights allow."""
    if sys.platform != "win32":
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, *owner)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))
