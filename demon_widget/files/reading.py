"""Reading a user's file, as Excel and Notepad save it."""

import json
import os
from pathlib import Path

MAX_FILE_BYTES = 5_000_000
TOO_LARGE = "it is over the limit of 5 MB"

FilePath = str | os.PathLike[str]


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
