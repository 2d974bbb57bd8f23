"""Reading and writing users' files."""

import os
import uuid
from pathlib import Path

from .errors import NotationError

MAX_FILE_BYTES = 5_000_000
TOO_LARGE = "it is over the limit of 5 MB"

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath) -> bytes:
    """A file's contents, stopping just past the limit."""
    with Path(path).expanduser().open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def read_text(path: FilePath) -> str:
    """A UTF-8 file, with or without a byte-order mark."""
    data = read_bytes(path)
    if len(data) > MAX_FILE_BYTES:
        raise NotationError(f"{Path(path).name} cannot be read: {TOO_LARGE}")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise NotationError(f"{Path(path).name} is not UTF-8 text: save it as UTF-8") from None


def write_atomically(path: FilePath, text: str) -> None:
    """Replace a file in one step, so that a crash leaves the old contents or the new."""
    target = Path(path).expanduser().resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        # Name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
