"""Marking an option: guess the hidden cards, play it, and ask the solver about the guess."""

from __future__ import annotations

import math
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ..model import Move, Position, View
from .foresight import guess, sample
from .memory import remembered

if TYPE_CHECKING:
    from ..solver.quick import Probe

# A win that was hard to find with every card in sight will be harder still without.
HARD_WIN_LOSES = 0.4
# Without a win, the mark is for how many cards went up.
BEST_LOSS = 0.2


class Budget(NamedTuple):
    """How hard to think. It counts work and not time, so that a view always gets the same move."""

    states: int  # for one sample
    batch: int  # samples marked at a time
    batches: int
    routes: int
    look_ahead: int
    endgame_states: int


FULL = Budget(states=2000, batch=6, batches=6, routes=8, look_ahead=40, endgame_states=50_000)
SMALL = Budget(states=600, batch=1, batches=3, routes=3, look_ahead=12, endgame_states=1500)


@cache
def budget() -> Budget:
    # Loading the solver takes a second, which the other players should not have to pay.
    from ..solver import COMPILED

    return FULL if COMPILED else SMALL


def marks(view: View, move: Move | None, batches: int) -> list[float]:
    """A mark from 0 to 1 for each sample of the view, after the move if there is one."""
    return [mark for batch in range(batches) for mark in _batch(view, move, batch, budget())]


@remembered(4096)
def _batch(view: View, move: Move | None, batch: int, budget: Budget) -> list[float]:
    from ..solver.quick import probe, probe_heels

    def played(number: int) -> Position:
        return sample(view, number).play(move) if move else sample(view, number)

    numbers = range(batch * budget.batch, (batch + 1) * budget.batch)
    if None in view.hand or view.rules.forced_foundations:
        probes = [probe(played(number), budget.states) for number in numbers]
    else:  # The samples differ only in the order of the heel, so one packing serves them all.
        position = played(0)
        hidden = tuple(sorted(position.heel[: view.heel.count(None)]))
        shown = position.heel[len(hidden) :]
        heels = [guess(hidden, number)[::-1] + shown for number in numbers]
        probes = probe_heels(position, heels, budget.states)
    return [_mark(result, budget.states) for result in probes]


def _mark(result: Probe, budget: int) -> float:
    if result.verdict == "winnable":
        return 1 - HARD_WIN_LOSES * math.log1p(result.states / 100) / math.log1p(budget / 100)
    return BEST_LOSS * (1 - result.nearest / 52)
