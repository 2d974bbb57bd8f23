"""People's names: how they are shown, and when two spellings are one name."""

import re
import unicodedata

from .wording import printable

MAX_WORDS = 12


def tidy_name(name: str) -> str:
    # macOS spells the accents in a file's name as separate marks.
    return printable(unicodedata.normalize("NFC", name))


def whole(text: str) -> str:
    """A spreadsheet may have made the number 20417 into 20417.0."""
    return re.sub(r"(?<=\d)\.0+(?!\d)", "", text)


def words(name: str) -> list[str]:
    """The words of a name, without case, Latin accents, punctuation or leading zeros."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", whole(name).casefold()))
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain)
    return [word.lstrip("0") or "0" if word.isdecimal() else word for word in spaced.split()]


def squashed(name: str) -> str:
    return "".join(words(name))


def spellings(name: str) -> set[str]:
    """A name squashed, with any word first: "Ann Lee" meets "Lee, Ann" and Canvas's "leeann"."""
    parts = words(name)
    return {"".join(parts[n:] + parts[:n]) for n in range(len(parts[:MAX_WORDS]))}


def is_same_name(one: str, other: str) -> bool:
    # A name that is all emoji has no spelling.
    return one == other or bool(spellings(one) & spellings(other))
