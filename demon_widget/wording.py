"""Small helpers for messages, shared by every package."""

import reprlib
import unicodedata
from collections.abc import Iterable


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Iterable[str], most: int | None = 5, word: str = "and") -> str:
    """The first few names, and how many more there are."""
    shown = list(names)
    if most and len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1:,} more"]
    return f" {word} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quoted(value: object) -> str:
    """Someone's input, cut short enough to stand in a one-line message."""
    return reprlib.repr(value)


def storable(text: str) -> str:
    """Text without half of a surrogate pair, which no page, table or file could hold."""
    return text.encode(errors="replace").decode()


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey or a file could not hold."""
    line = " ".join(text.split())
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in line)
