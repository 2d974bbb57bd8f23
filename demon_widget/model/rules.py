"""The rules as data: nine switches, a preset for each description of the game, and their words."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from ..wording import quoted
from .errors import NotationError
from .normalize import normalize

MAX_PASSES = 1000


@dataclass(frozen=True)
class Rules:
    """A setting for each switch. The defaults are the `british` game.

    Args:
        partial_runs: Any card of a column may move with the cards on it, not only the head.
        heel_to_column: The heel's top card may be built on a column.
        late_gaps: What may fill an empty column once the heel is gone: "never", "waste" or "any".
        forced_foundations: A card that can go to a foundation goes at once.
        last_two_singly: The last one or two cards of the hand are drawn one at a time.
        grace: Once a game, a foundation's top card may come back to a column.
        build_on_base: A card of the base rank in a column may be built on.
        draw_count: How many cards a draw turns, 1 or 3.
        passes: How many times the hand may be gone through, or None for no limit.

    Example:
        >>> from demon_widget import Rules
        >>> Rules.preset("canfield").replace(passes=3).name
        'canfield, passes=3'
    """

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
        key = re.sub(r"[\s_-]+", "-", normalize(name, "a preset's name").lower())
        if key in _SOLVITAIRES_NAMES:
            return _SOLVITAIRES_NAMES[key]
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
        preset, *changes = normalize(rules, "the name of the rules").lower().split(",")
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
        return _describe(self)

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

_SOLVITAIRES_NAMES = {
    "canfield-strict": _CANFIELD_WHOLE,
    "canfield-auto-reserve-then-waste": _CANFIELD.replace(late_gaps="waste"),
    "canfield-arbitrary-built-moves": _CANFIELD,
    "canfield-partial-piles-restricted": _CANFIELD,
}

PRESET_SUMMARIES: Mapping[str, str] = MappingProxyType(
    {
        "british": "One grace a game; once the heel is gone, an empty column stays empty.",
        "british-easy": "As british, but the waste may fill a gap once the heel is gone.",
        "forced": "Cards go up by themselves, columns move whole, and heel cards cannot be built.",
        "canfield": "The American game: no grace, no building on the base rank, and free gaps.",
        "canfield-whole": "As canfield, but columns move whole and only the waste fills late gaps.",
        "casino": "One card at a time and one pass: $52 a pack, $5 back for each card sent up.",
    }
)

PACK_PRICE, CARD_PRIZE = 52, 5
"""The casino's stakes, in dollars."""

_LATE_GAPS = {
    "never": "Once the heel is gone, an empty column stays empty.",
    "waste": "Once the heel is gone, the waste's top card may fill an empty column.",
    "any": "Once the heel is gone, the waste's top card or part of another column may fill an "
    "empty column.",
}


def _describe(rules: Rules) -> list[str]:
    sentences = [
        "The first card on a foundation sets the base rank. Build all four up in suit from that "
        "rank, going on from king to ace. All 52 cards there wins.",
        "In the columns, a card fits on one that is a rank higher and of the other colour. "
        "A king fits on an ace.",
        "Any card of a column may move, with the cards on it."
        if rules.partial_runs
        else "Only a whole column may move onto another.",
        "The heel's top card may go to a foundation or onto a column."
        if rules.heel_to_column
        else "The heel's top card may go to a foundation, but not onto a column.",
        "An empty column is filled from the heel at once.",
        _LATE_GAPS[rules.late_gaps],
        _describe_drawing(rules),
        _describe_passes(rules.passes),
    ]
    if not rules.build_on_base:
        sentences.append("Nothing may be built on a card of the base rank in a column.")
    if rules.forced_foundations:
        sentences.append("A card that can go to a foundation goes at once.")
    if rules.grace:
        sentences.append(
            "The grace: once a game, a foundation's top card may come back to a column, "
            "on its foot, which is its last card, or under its head, which is its first."
        )
    if rules == PRESETS["casino"]:
        sentences.append(
            f"The stakes: the pack costs ${PACK_PRICE}, and each card on a foundation pays back "
            f"${CARD_PRIZE}, the first one included. {PACK_PRICE // CARD_PRIZE + 1} cards make a "
            f"profit, and a win makes ${52 * CARD_PRIZE - PACK_PRICE}."
        )
    return sentences


def _describe_drawing(rules: Rules) -> str:
    if rules.draw_count == 1:
        return "Each draw turns one card to the waste, whose top card may be played."
    ending = " The last one or two cards are turned singly." if rules.last_two_singly else ""
    return "Each draw turns three cards to the waste, whose top card may be played." + ending


def _describe_passes(passes: int | None) -> str:
    if passes is None:
        return "When the hand is empty, turn the waste over and go on, as often as you like."
    return "You may go through the hand " + ("only once." if passes == 1 else f"{passes} times.")
