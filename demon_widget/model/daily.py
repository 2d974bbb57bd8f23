"""The deal of the day, from fixed lists of deals that were proved winnable.

One list serves every preset but `casino`, which can so rarely be won that it has its own.
"""

import json
from datetime import date
from pathlib import Path

from .rules import Rules

# A date names the same deal for ever: never change these lists, even by adding to them.
DAILY_DEALS = Path(__file__).with_name("daily_deals.json")


def deal_of_the_day(day: date, rules: Rules) -> int:
    """Under rules that are no preset, it may not be winnable."""
    kind = "casino" if rules == Rules.preset("casino") else "usual"
    deals: list[int] = json.loads(DAILY_DEALS.read_bytes())[kind]
    return deals[day.toordinal() % len(deals)]
