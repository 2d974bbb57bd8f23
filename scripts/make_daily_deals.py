"""Choose the deals of the day: the first from 100,001 that the solver wins.

A date names the same deal for ever, and a better solver would win deals that these lists passed
over. So lists that exist are never rewritten: each of their deals is won again instead.
"""

import json
from itertools import count, islice

from demon_widget import start
from demon_widget.model.daily import DAILY_DEALS, PROVED_UNDER
from demon_widget.solver.api import decide

FIRST = 100_001
DAYS = {"usual": 4 * 365 + 1, "casino": 365}


def won(deal, kind, max_states):
    answers = (decide(start(deal, rules), max_states) for rules in PROVED_UNDER[kind])
    return all(answer.verdict == "winnable" for answer in answers)


def chosen(kind):
    return list(islice((deal for deal in count(FIRST) if won(deal, kind, 5_000)), DAYS[kind]))


if not DAILY_DEALS.exists():
    DAILY_DEALS.write_text(json.dumps({kind: chosen(kind) for kind in DAYS}) + "\n")
else:
    for kind, deals in json.loads(DAILY_DEALS.read_bytes()).items():
        if doubtful := [deal for deal in deals if not won(deal, kind, 1_000_000)]:
            raise SystemExit(f"These deals were not won again: {doubtful}")
