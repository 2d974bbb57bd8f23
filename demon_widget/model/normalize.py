"""Unicode normalization: one spelling for text as people type or paste it, for every reader."""

import unicodedata

from ..wording import quoted
from .errors import NotationError

MAX_TEXT = 10_000

_SUITS = dict(zip("♣♧♦♢♥♡♠♤", "CCDDHHSS", strict=True))
_DASHES = dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
# Byte-order marks, zero-width spaces, and the selectors that follow an emoji suit.
_INVISIBLE = dict.fromkeys("\ufeff\u200b\ufe0e\ufe0f", "")
_PLAIN = str.maketrans(_SUITS | _DASHES | _INVISIBLE)


def normalize(text: object, what: str) -> str:
    """Upper-case text with letters for suits. `what` names the text in an error."""
    if not isinstance(text, str):
        raise NotationError(f"{what.capitalize()} is written as text, not as {quoted(text)}")
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is too long for {what}: the limit is {MAX_TEXT:,} characters")
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).upper().strip()
