"""The deal of the day, from fixed lists of deals that were proved winnable.

One list serves all rules but `casino`, which can so rarely be won that it has its own.
"""

import json
from datetime import date
from pathlib import Path

from .rules import PRESETS, Rules

# A date names the same deal for ever: never change these lists, even by adding to them.
DAILY_DEALS = Path(__file__).with_name("daily_deals.json")
PROVED_UNDER = {
    "usual": ("british", "british-easy", "forced", "canfield", "canfield-whole"),
    "casino": ("casino",),
}


def is_proved_winnable(rules: Rules) -> bool:
    """Whether every deal of the day was won under these rules, or under stricter ones."""
    proved = [PRESETS[name] for name in PROVED_UNDER[_kind(rules)]]
    return any(each == rules or each.is_within(rules) for each in proved)


def _kind(rules: Rules) -> str:
    return "casino" if rules == PRESETS["casino"] else "usual"


def deal_of_the_day(day: date, rules: Rules) -> int:
    deals: list[int] = json.loads(DAILY_DEALS.read_bytes())[_kind(rules)]
    return deals[day.toordinal() % len(deals)]
