"""The nine switches, and a preset for each description of the game."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from .errors import NotationError, quoted
from .rule_words import describe_rules
from .typed import tidy

MAX_PASSES = 1000


@dataclass(frozen=True)
class Rules:
    """A setting for each switch. The defaults are the `british` game."""

    partial_runs: bool = True
    heel_to_column: bool = True
    late_gaps: str = "never"
    forced_foundations: bool = False
    last_two_singly: bool = True
    grace: bool = True
    build_on_base: bool = True
    draw_count: int = 3
    passes: int | None = None

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            if field.type == "bool" and not isinstance(value, bool):
                raise ValueError(f"{field.name} is True or False, not {quoted(value)}")
        if self.late_gaps not in ("never", "waste", "any"):
            raise ValueError(f"late_gaps is never, waste or any, not {quoted(self.late_gaps)}")
        if type(self.draw_count) is not int or self.draw_count not in (1, 3):
            raise ValueError(f"draw_count is 1 or 3, not {quoted(self.draw_count)}")
        if self.passes is not None and not (
            type(self.passes) is int and 1 <= self.passes <= MAX_PASSES
        ):
            raise ValueError(
                f"passes is None (no limit) or from 1 to {MAX_PASSES}, not {quoted(self.passes)}"
            )
        if self.grace and self.forced_foundations:
            raise ValueError("grace cannot be used with forced_foundations: turn one of them off")

    @classmethod
    def preset(cls, name: str) -> Rules:
        """The rules with this name, such as "british" or "canfield"."""
        key = re.sub(r"[\s_-]+", "-", tidy(name, "a preset's name").lower())
        if key not in PRESETS:
            raise NotationError(
                f"There are no rules called {quoted(name)}: choose from {', '.join(PRESETS)}"
            )
        return PRESETS[key]

    @classmethod
    def of(cls, rules: Rules | str) -> Rules:
        """Rules from a `Rules`, a preset's name, or text such as "british, grace=no"."""
        if isinstance(rules, Rules):
            return rules
        preset, *changes = tidy(rules, "the name of the rules").lower().split(",")
        switches = dict(_read_switch(change) for change in changes if change.strip())
        try:
            return cls.preset(preset).replace(**switches)
        except ValueError as error:
            raise NotationError(str(error)) from None

    def replace(self, **switches: Any) -> Rules:
        """These rules with some switches changed."""
        for name in switches:
            if name not in SWITCHES:
                raise TypeError(_not_a_switch(name))
        return dataclasses.replace(self, **switches)

    @property
    def name(self) -> str:
        """The nearest preset's name, then any switch that differs. `Rules.of` reads it."""
        spellings = ([name, *self._changes_from(preset)] for name, preset in PRESETS.items())
        shortest = min(spellings, key=len)
        return ", ".join(shortest)

    def _changes_from(self, preset: Rules) -> list[str]:
        return [
            f"{switch}={_write_value(getattr(self, switch))}"
            for switch in SWITCHES
            if getattr(self, switch) != getattr(preset, switch)
        ]

    def describe(self) -> list[str]:
        """The rules in plain sentences."""
        return describe_rules(self)

    def __str__(self) -> str:
        return self.name


SWITCHES = tuple(field.name for field in dataclasses.fields(Rules))

_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


def _read_switch(text: str) -> tuple[str, object]:
    name, _, value = (part.strip() for part in text.partition("="))
    switch = re.sub(r"[\s-]+", "_", name)
    if switch not in SWITCHES:
        raise NotationError(_not_a_switch(name))
    if value in ("none", "no limit"):
        return switch, None
    return switch, int(value) if re.fullmatch("[0-9]{1,9}", value) else _WORDS.get(value, value)


def _not_a_switch(name: str) -> str:
    return f"{quoted(name)} is not a switch: choose from {', '.join(SWITCHES)}"


def _write_value(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).lower()


_BRITISH = Rules()
_CANFIELD = Rules(late_gaps="any", last_two_singly=False, grace=False, build_on_base=False)
_CANFIELD_WHOLE = _CANFIELD.replace(partial_runs=False, late_gaps="waste")

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "british": _BRITISH,
        "british-easy": _BRITISH.replace(late_gaps="waste"),
        "forced": _CANFIELD.replace(
            partial_runs=False, heel_to_column=False, forced_foundations=True, build_on_base=True
        ),
        "canfield": _CANFIELD,
        "canfield-whole": _CANFIELD_WHOLE,
        "casino": _CANFIELD_WHOLE.replace(draw_count=1, passes=1),
    }
)
