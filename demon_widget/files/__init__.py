"""Users' files, whatever they hold: reading them as text, and replacing them safely."""

from .reading import MAX_FILE_BYTES, TOO_LARGE, FilePath, decode, read_bytes, read_text
from .writing import clear_drafts, replaceable, write_atomically

__all__ = [
    "MAX_FILE_BYTES",
    "TOO_LARGE",
    "FilePath",
    "clear_drafts",
    "decode",
    "read_bytes",
    "read_text",
    "replaceable",
    "write_atomically",
]
