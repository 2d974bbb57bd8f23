"""The rules in a player's words."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .rules import Rules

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

_LATE_GAPS = {
    "never": "Once the heel is gone, an empty column stays empty.",
    "waste": "Once the heel is gone, the waste's top card may fill an empty column.",
    "any": "Once the heel is gone, the waste's top card or part of another column may fill an "
    "empty column.",
}


def describe_rules(rules: Rules) -> list[str]:
    sentences = [
        "Build the four foundations up in suit from the base rank, going on from king to ace. "
        "All 52 cards there wins.",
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
            "on its foot or under its head."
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
