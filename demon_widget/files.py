"""Users' files, whatever they hold: reading them as text, and replacing them safely."""

import errno
import hashlib
import json
import os
import re
import stat
import sys
import time
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path

from .wording import printable

PACKAGE = Path(__file__).resolve().parent
MAX_FILE_BYTES = 5_000_000
TOO_LARGE = "it is over the limit of 5 MB"

FilePath = str | os.PathLike[str]
PATIENCE_SECONDS = 10.0


def read_bytes(path: FilePath) -> bytes:
    """A file's contents, stopping just past the limit."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def read_text(path: FilePath) -> str:
    return decode(read_bytes(path), Path(path).name)


def decode(data: bytes, name: str, *also: str, limit: int = MAX_FILE_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252, or else one of the encodings in `also`."""
    from bs4 import UnicodeDammit

    if len(data) > limit:
        raise ValueError(f"{name} cannot be read: it is over the limit of {limit // 10**6} MB")
    if not data:
        return ""  # Old releases of UnicodeDammit would give "b''".
    encodings = [json.detect_encoding(data), "windows-1252", *also]
    read = UnicodeDammit(data, encodings)
    # Anything else would be a guess.
    is_known = read.original_encoding in encodings and not read.contains_replacement_characters
    if not is_known:
        raise ValueError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252: save it as UTF-8")
    return read.unicode_markup or ""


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


def write_new(folder: FilePath, contents: Mapping[str, str | bytes]) -> list[Path]:
    """Write those of the files that are not there yet, and return them."""
    top = Path(folder).expanduser()
    if top.exists() and not top.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    new = {top / name: each for name, each in contents.items() if not (top / name).exists()}
    for path, each in new.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, each)
    return list(new)


def checksum(files: Iterable[Path]) -> str:
    digests = (hashlib.sha256(file.read_bytes()).digest() for file in sorted(files))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


@cache
def package_checksum() -> str:
    """Work that was kept from before an upgrade may no longer be right, whatever the version."""
    return checksum([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.md")])


def file_name(text: str) -> str:
    """Text as one part of a path, on any system."""
    return re.sub(r'[\\/:*?"<>|]|^\.+$', "_", printable(text))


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
