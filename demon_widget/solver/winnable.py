"""Rejection sampling: try deals at random until one is proved winnable."""

import random
import threading
from collections import deque

from ..model import Rules, start
from ..wording import quoted
from .api import decide
from .backend import BUDGETS
from .pausing import carried

DIFFICULTIES = ("easy", "medium", "hard")

_CANDIDATES = 5


def winnable_deal(
    rules: Rules | str = "british",
    difficulty: str | None = None,
    *,
    seed: int | None = None,
    stop: threading.Event | None = None,
) -> int:
    """The number of a random deal that the solver has won.

    Args:
        rules: A preset's name, or `Rules`.
        difficulty: Five winnable deals are ranked by the states that the search needed. "easy" is
            the first, "medium" the third and "hard" the last. None takes the first deal found.
        seed: The same seed gives the same deal.
        stop: Setting this event ends the search early.

    Example:
        >>> from demon_widget import solve, start, winnable_deal
        >>> deal = winnable_deal("canfield", "easy", seed=1)
        >>> solve(start(deal, "canfield")).verdict
        'winnable'
    """
    rules = Rules.of(rules)
    grade = None if difficulty is None else str(difficulty).strip().lower()
    if grade is not None and grade not in DIFFICULTIES:
        raise ValueError(f"difficulty is easy, medium or hard, not {quoted(difficulty)}")
    rng = random.Random(seed)
    untried = deque(1 + int(rng.random() * 1_000_000) for _ in range(BUDGETS.deals_to_try))
    found: list[tuple[int, int]] = []
    untried, found = carried(lambda: (rules, grade, seed), (untried, found))
    while untried and len(found) < (_CANDIDATES if grade else 1) and not (stop and stop.is_set()):
        answer = decide(start(untried[0], rules), BUDGETS.winnable_deal, stop=stop)
        deal = untried.popleft()
        if answer.verdict == "winnable":
            found.append((answer.states, deal))
    if not found:
        raise ValueError(
            f"No winnable deal was found under {rules.name}: try again, or other rules"
        )
    place = DIFFICULTIES.index(grade) * (len(found) - 1) // 2 if grade else 0
    return sorted(found)[place][1]
