"""Users' names as labels: in any script, of any length, and never read as mathematics."""

import textwrap
from collections.abc import Iterable
from functools import cache

from matplotlib import font_manager, rcParams

LONGEST_LINE = 32
MOST_LINES = 3


def lettering(names: Iterable[str]) -> tuple[list[str], list[str]]:
    """The text of each name's label, and the font families that can draw them all.

    A letter that no installed font has is spelt as its code, not drawn as a blank box.
    """
    labels = ["\n".join(_wrapped(name)) for name in names]
    fonts = {letter: _font_with(letter) for letter in "".join(labels) if letter != "\n"}
    codes = {ord(letter): f"[{ord(letter):X}]" for letter, font in fonts.items() if font is None}
    families = [*rcParams["font.family"], *dict.fromkeys(filter(None, fonts.values()))]
    return [label.translate(codes).replace("$", r"\$") for label in labels], families


def _wrapped(name: str) -> list[str]:
    lines = [part for line in name.splitlines() for part in textwrap.wrap(line, LONGEST_LINE)]
    return lines if len(lines) <= MOST_LINES else [*lines[: MOST_LINES - 1], "…"]


@cache
def _font_with(letter: str) -> str | None:
    """The family that can draw a letter: "" for the usual font, and None if there is none."""
    if _has(font_manager.findfont(font_manager.FontProperties()), letter):
        return ""
    for font in font_manager.fontManager.ttflist:
        plain = font.style == "normal" and font.weight == 400 and "Last Resort" not in font.name
        if plain and _has(font.fname, letter):
            return font.name
    return None


def _has(font_file: str, letter: str) -> bool:
    try:
        return bool(font_manager.get_font(font_file).get_char_index(ord(letter)))
    except (OSError, RuntimeError):  # matplotlib's list can name a font that has been removed.
        return False
