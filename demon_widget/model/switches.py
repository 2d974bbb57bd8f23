"""What a switch is: the values that it may take, with a name and a sentence for each.

`rules.py` declares each switch once. Checking and reading it, its words, the board's form, the
stored formats and which rules are stricter all follow from that.
"""

import dataclasses
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..wording import listed, quoted

_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Switch(NamedTuple):
    label: str
    sentences: Mapping[Any, str]
    """For each value, what it means. If `is_ordered`, each allows all that those before it do."""
    is_ordered: bool
    choices: str
    """The values in words, for an error."""

    def check(self, name: str, value: object) -> None:
        # To Python, True is 1.
        is_flag = type(value) is bool
        is_known = type(value) in (bool, int, str, type(None)) and value in self.sentences
        if not is_known or (value in (0, 1) and is_flag != (False in self.sentences)):
            raise ValueError(f"{name} is {self.choices}, not {quoted(value)}")

    def allows_all_of(self, loose: object, strict: object) -> bool:
        values = list(self.sentences)
        return loose == strict or (self.is_ordered and values.index(strict) < values.index(loose))


def switch(
    default: Any,
    label: str,
    sentences: Mapping[Any, str],
    *,
    ordered: bool = True,
    choices: str = "",
) -> Any:
    """A field of `Rules`. Its default must be the game as it was without the switch, for ever."""
    usual = "True or False" if type(default) is bool else listed(map(str, sentences), None, "or")
    declared = Switch(label, sentences, ordered, choices or usual)
    return dataclasses.field(default=default, metadata={Switch: declared})


def read_value(text: str) -> object:
    if text in ("none", "no limit"):
        return None
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else _WORDS.get(text, text)


def write_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).lower()
