"""Picking a deal that is proved winnable."""

from __future__ import annotations

import random
import threading

from ..model import Rules, start
from ..model.errors import quoted
from .answer import decide
from .jit import COMPILED

DIFFICULTIES = ("easy", "medium", "hard")

_CANDIDATES = 5
_MOST_DEALS = 5000 if COMPILED else 100
_STATES = 100_000 if COMPILED else 3000


def winnable_deal(
    rules: Rules | str = "british",
    difficulty: str | None = None,
    *,
    seed: int | None = None,
    stop: threading.Event | None = None,
) -> int:
    """The number of a random deal that the solver has won.

    With a difficulty, five winnable deals are ranked by the states that the search needed:
    "easy" is the first, "medium" the third and "hard" the last.
    """
    rules = Rules.of(rules)
    grade = None if difficulty is None else str(difficulty).strip().lower()
    if grade is not None and grade not in DIFFICULTIES:
        raise ValueError(f"difficulty is easy, medium or hard, not {quoted(difficulty)}")
    rng = random.Random(seed)
    found: list[tuple[int, int]] = []
    for _ in range(_MOST_DEALS):
        if len(found) == (_CANDIDATES if grade else 1) or (stop is not None and stop.is_set()):
            break
        deal = 1 + int(rng.random() * 1_000_000)
        answer = decide(start(deal, rules), _STATES, stop=stop)
        if answer.verdict == "winnable":
            found.append((answer.states, deal))
    if not found:
        raise ValueError(
            f"No winnable deal was found under {rules.name}: try again, or other rules"
        )
    place = DIFFICULTIES.index(grade) * (len(found) - 1) // 2 if grade else 0
    return sorted(found)[place][1]
