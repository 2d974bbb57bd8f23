"""The rules as data: the switches, a preset for each description of the game, and their words."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from types import MappingProxyType
from typing import Any, Literal

from ..wording import quoted
from .errors import NotationError
from .normalize import normalize
from .switches import Switch, read_value, switch, write_value

MAX_PASSES = 1000
HEEL_SIZES = range(7, 16)


@dataclass(frozen=True)
class Rules:
    """A setting for each switch. The defaults are the `british` game.

    Args:
        partial_runs: Any card of a column may move with the cards on it, not only the head. With
            "foot", a column gives up its last card or all of itself.
        heel_to_column: The heel's top card may be built on a column.
        late_gaps: What may fill an empty column once the heel is gone: "never", "waste" or "any".
        forced_foundations: A card that can go to a foundation goes at once.
        last_two_singly: The last one or two cards of the hand are drawn one at a time.
        grace: Once a game, a foundation's top card may come back to a column.
        build_on_base: A card of the base rank in a column may be built on.
        draw_count: How many cards a draw turns, 1 or 3.
        passes: How many times the hand may be gone through, or None for no limit.
        heel_size: How many cards are dealt to the heel, from 7 to 15.

    Example:
        >>> from demon_widget import Rules
        >>> Rules.preset("canfield").replace(passes=3).name
        'canfield, passes=3'
    """

    partial_runs: bool | Literal["foot"] = switch(
        True,
        "Part of a column may move",
        {
            False: "Only a whole column may move onto another.",
            "foot": "A column may give up its last card, or all of itself, but nothing between.",
            True: "Any card of a column may move, with the cards on it.",
        },
        choices="True, False or foot",
    )
    heel_to_column: bool = switch(
        True,
        "The heel's card may be built",
        {
            False: "The heel's top card may go to a foundation, but not onto a column.",
            True: "The heel's top card may go to a foundation or onto a column.",
        },
    )
    late_gaps: str = switch(
        "never",
        "Gaps after the heel has gone",
        {
            "never": "Once the heel is gone, an empty column stays empty.",
            "waste": "Once the heel is gone, the waste's top card may fill an empty column.",
            "any": "Once the heel is gone, the waste's top card or part of another column may "
            "fill an empty column.",
        },
    )
    forced_foundations: bool = switch(
        False,
        "Cards go up by themselves",
        {True: "A card that can go to a foundation goes at once.", False: ""},
    )
    last_two_singly: bool = switch(
        True,
        "The last two cards are turned singly",
        {False: "", True: "The last one or two cards of the hand are turned singly."},
    )
    grace: bool = switch(
        True,
        "There is a grace",
        {
            False: "",
            True: "The grace: once a game, a foundation's top card may come back to a column, on "
            "its foot, which is its last card, or under its head, which is its first.",
        },
    )
    build_on_base: bool = switch(
        True,
        "The base rank may be built on",
        {False: "Nothing may be built on a card of the base rank in a column.", True: ""},
    )
    draw_count: int = switch(
        3,
        "Cards in a draw",
        {
            3: "Each draw turns three cards to the waste, whose top card may be played.",
            1: "Each draw turns one card to the waste, whose top card may be played.",
        },
        choices="1 or 3",
    )
    passes: int | None = switch(
        None,
        "Passes through the hand",
        {1: "You may go through the hand only once."}
        | {n: f"You may go through the hand {n} times." for n in range(2, MAX_PASSES + 1)}
        | {None: "When the hand is empty, turn the waste over and go on, as often as you like."},
        choices=f"None (no limit) or from 1 to {MAX_PASSES}",
    )
    heel_size: int = switch(
        13,
        "Cards in the heel",
        {
            n: f"The heel starts with {n} cards, and fills an empty column at once."
            for n in HEEL_SIZES
        },
        ordered=False,
        choices=f"from {HEEL_SIZES[0]} to {HEEL_SIZES[-1]}",
    )

    def __post_init__(self) -> None:
        for name, declared in SWITCHES.items():
            value = getattr(self, name)
            if isinstance(value, Integral) and not isinstance(value, int):  # As from NumPy.
                object.__setattr__(self, name, value := int(value))
            declared.check(name, value)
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
        # Saved games are found by this name, so a new preset must not rename older rules.
        near = (
            each for each in PRESETS.items() if self.partial_runs == "foot" or each[0] != "american"
        )
        spellings = ([name, *self.changes_from(preset)] for name, preset in near)
        shortest = min(spellings, key=len)
        return ", ".join(shortest)

    def changes_from(self, preset: Rules) -> list[str]:
        return [
            f"{name}={write_value(getattr(self, name))}"
            for name in SWITCHES
            if getattr(self, name) != getattr(preset, name)
        ]

    @property
    def hand_size(self) -> int:
        """The pack, less the heel, the base card and the four columns."""
        return 47 - self.heel_size

    def is_within(self, loose: Rules) -> bool:
        """Whether every game under these rules can be copied, card for card, under `loose`."""
        # Single draws reach every card, so it does not matter how the last two are turned.
        strict = self.replace(last_two_singly=False) if loose.draw_count == 1 else self
        # Where only whole columns are built, a gap takes any run, which `foot` does not allow.
        takes_runs = not self.partial_runs and self.late_gaps == "any"
        return (
            not loose.forced_foundations
            and not (takes_runs and loose.partial_runs == "foot")
            and all(
                declared.allows_all_of(getattr(loose, name), getattr(strict, name))
                for name, declared in SWITCHES.items()
            )
        )

    def describe(self) -> list[str]:
        """The rules in plain sentences."""
        return _describe(self)

    def __str__(self) -> str:
        return self.name


SWITCHES: Mapping[str, Switch] = MappingProxyType(
    {field.name: field.metadata[Switch] for field in dataclasses.fields(Rules)}
)


def _read_switch(text: str) -> tuple[str, object]:
    written, _, value = (part.strip() for part in text.partition("="))
    name = re.sub(r"[\s-]+", "_", written)
    if name not in SWITCHES:
        raise NotationError(_not_a_switch(written))
    return name, read_value(value)


def _not_a_switch(name: str) -> str:
    return f"{quoted(name)} is not a switch: choose from {', '.join(SWITCHES)}"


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
        "american": _CANFIELD.replace(partial_runs="foot", build_on_base=True),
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
        "canfield": "No grace, no building on the base rank, and free gaps.",
        "canfield-whole": "As canfield, but columns move whole and only the waste fills late gaps.",
        "casino": "One card at a time and one pass: $52 a pack, $5 back for each card sent up.",
        "american": "As PySolFC plays Canfield: a column gives up its last card, or all of it.",
    }
)

PACK_PRICE, CARD_PRIZE = 52, 5
"""The casino's stakes, in dollars."""


def _describe(rules: Rules) -> list[str]:
    sentences = [
        "The first card on a foundation sets the base rank. Build all four up in suit from that "
        "rank, going on from king to ace. All 52 cards there wins.",
        "In the columns, a card fits on one that is a rank higher and of the other colour. "
        "A king fits on an ace.",
    ]
    values = vars(rules) | ({"last_two_singly": False} if rules.draw_count == 1 else {})
    columns = "partial_runs", "build_on_base", "heel_size", "heel_to_column", "late_gaps"
    for name in dict.fromkeys((*columns, "draw_count", *SWITCHES)):
        sentences += filter(None, [SWITCHES[name].sentences[values[name]]])
    if rules.partial_runs == "foot":
        sentences = [s.replace("part of another", "the last card of another") for s in sentences]
    if rules == PRESETS["casino"]:
        sentences.append(
            f"The stakes: the pack costs ${PACK_PRICE}, and each card on a foundation pays back "
            f"${CARD_PRIZE}, the first one included. {PACK_PRICE // CARD_PRIZE + 1} cards make a "
            f"profit, and a win makes ${52 * CARD_PRIZE - PACK_PRICE}."
        )
    return sentences
