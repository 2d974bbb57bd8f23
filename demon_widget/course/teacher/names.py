"""People's names: how they are shown, and when two spellings are one name."""

import re
import unicodedata

MAX_WORDS = 12


def printable(text: str) -> str:
    """Text with nothing in it that a terminal would obey or a file could not hold."""
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def tidy_name(name: str) -> str:
    # macOS spells the accents in a file's name as separate marks.
    return printable(" ".join(unicodedata.normalize("NFC", name).split()))


def words(name: str) -> list[str]:
    """The words of a name, without case, Latin accents, punctuation or leading zeros."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain)
    return [word.lstrip("0") or "0" if word.isdecimal() else word for word in spaced.split()]


def squashed(name: str) -> str:
    return "".join(words(name))


def spellings(name: str) -> set[str]:
    """A name squashed, with any word first: "Ann Lee" meets "Lee, Ann" and Canvas's "leeann"."""
    parts = words(name)
    return {"".join(parts[n:] + parts[:n]) for n in range(len(parts[:MAX_WORDS]))}


def listed(names: list[str], most: int = 5) -> str:
    """The first few names, and how many more there are."""
    shown = names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
