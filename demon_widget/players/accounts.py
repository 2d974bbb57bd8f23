"""A game's accounts: one chart, of which every fall is a loss or luck, and every rise is luck.

Estimates are noisy, so each position's own would wander up and down for no cause. But until a card
shows, the outlook cannot rise, and the hint leaves it as it is. Estimates that break those rules
are pooled, which is *isotonic regression*, by pooling adjacent violators.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ..model import Move, View
from .judging import Judged, Judgement, grade, judge, outlook
from .monte_carlo.determinize import is_news
from .monte_carlo.playouts import plays_for_score

# How far an estimate is trusted. A pool takes the mean of its most trusted.
QUICK, SECOND_LOOK, CERTAIN = range(3)
Pool = set[tuple[int, float]]


class Turn(NamedTuple):
    """A move between its views. `judged` is None if the player did not choose it."""

    view: View
    move: Move
    then: View
    judged: Judged | None
    outlook: float


class Entry(NamedTuple):
    outlook: float
    loss: float
    luck: float
    judgement: Judgement


def weigh(view: View, move: Move, then: View, is_chosen: bool) -> Turn:
    return Turn(view, move, then, judge(view, move) if is_chosen else None, outlook(then))


def accounts(first: View, turns: Sequence[Turn]) -> tuple[float, list[Entry]]:
    """The outlook at the start, and an entry for each turn."""
    pools: list[Pool] = [{_estimate(first, outlook(first))}]
    marks = []  # The pools before the move, after it, and after the cards that it showed.
    fixed = {0}  # Pools that may stand higher than the one before.
    for turn in turns:
        start, found = len(pools) - 1, turn.judged and turn.judged.comparison
        if found and found.margin < float("inf"):
            pools[-1].add((SECOND_LOOK, found.before))
        if found and found.loss:
            pools.append({(SECOND_LOOK if found.margin < float("inf") else QUICK, found.after)})
        after, estimate = len(pools) - 1, _estimate(turn.then, turn.outlook)
        is_overturned = estimate[0] == CERTAIN and max(pools[-1]) > estimate
        if not found or is_news(turn.view, turn.then) or is_overturned:
            pools.append(set())
            fixed.add(len(pools) - 1)
        pools[-1].add(estimate)
        marks.append((start, after, len(pools) - 1))

    levels = _never_rising(pools, fixed)
    entries = []
    for turn, mark in zip(turns, marks, strict=True):
        before, after_move, end = (levels[pool] for pool in mark)
        shows_a_card = is_news(turn.view, turn.then)
        loss = before - (after_move if shows_a_card else end) if turn.judged else 0
        luck = end - after_move if turn.judged and shows_a_card else 0
        judgement = turn.judged.judgement if turn.judged else "good"
        if turn.judged and turn.judged.comparison.is_clear:
            judgement = grade(turn.view, loss)
        entries.append(Entry(end, loss, luck, judgement))
    return levels[0], entries


def _estimate(view: View, value: float) -> tuple[int, float]:
    is_known = view.status != "playing" or (value in (0, 1) and not plays_for_score(view))
    return CERTAIN if is_known else QUICK, value


def _never_rising(pools: list[Pool], fixed: set[int]) -> list[float]:
    blocks: list[tuple[int, Pool]] = []  # Each with the number of its first pool.
    for first, pool in enumerate(pools):
        while first not in fixed and _level(pool) > _level(blocks[-1][1]):
            first, earlier = blocks.pop()
            pool = pool | earlier
        blocks.append((first, pool))
    ends = [*(first for first, _ in blocks[1:]), len(pools)]
    spans = zip(blocks, ends, strict=True)
    return [_level(pool) for (first, pool), end in spans for _ in range(first, end)]


def _level(pool: Pool) -> float:
    return fmean(value for trust, value in pool if trust == max(pool)[0])
