"""Small helpers for messages and names, shared by every package."""

import reprlib
import unicodedata
from collections.abc import Iterable
from itertools import count
from typing import Any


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


def told_apart(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A name that is repeated, or taken, becomes "name (2)"."""
    used, unique = set(taken), []
    for name in names:
        numbered = (f"{name} ({copy})" if copy > 1 else name for copy in count(1))
        unique.append(next(free for free in numbered if free not in used))
        used.add(unique[-1])
    return unique


def function_name(function: object) -> str:
    function = getattr(function, "func", function)  # A functools.partial has no name of its own.
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def several(given: object) -> list[Any]:
    """An argument that may be one thing, or a collection of them."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
