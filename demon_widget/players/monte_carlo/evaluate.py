"""Evaluation: the value of a move in each determinization, as a small search finds it."""

import math
from collections.abc import Callable, Iterable
from functools import cache, partial

from ... import solver
from ...model import Move, View
from ...model.cards import Pile
from ...model.position import hidden_cards
from .determinize import determinize, hidden_order, unseen
from .memory import remembered

# A win that was hard to find with every card in sight will be harder still without.
HARD_WIN_LOSES = 0.4
# Without a win, the value is for how many cards went up. An undecided search leaves some hope.
BEST_WITHOUT_A_WIN = {"unknown": 0.15, "unwinnable": 0.02}

# Given a determinization's number and a budget, a trial makes some moves and then searches.
Trial = Callable[[int, int], "solver.Result"]


def states_for(view: View) -> int:
    """The budget for one determinization. A few cards have few orders, so each can have more."""
    more = {2: 4, 3: 4, 4: 2}.get(unseen(view), 1)
    return solver.BUDGETS.determinization * min(more, solver.BUDGETS.deeper)


def values(trial: Trial, numbers: Iterable[int], states: int) -> list[float]:
    """A value from 0 to 1 for each of those determinizations."""
    return [_value(trial(number, states), states) for number in numbers]


def trial_of_move(view: View, move: Move | None) -> Trial:
    """The trial of one move, or of the view as it stands."""
    if None in view.hand or view.rules.forced_foundations:
        return partial(_probe_move, view, move)
    return trial_of_lookahead(view, lookahead_after(view, move))


def trial_of_lookahead(view: View, lookahead: "solver.Lookahead") -> Trial:
    """Where only the heel is hidden, one encoding serves every determinization."""

    @cache
    def trial(number: int, states: int) -> "solver.Result":
        return _probe_lookahead(lookahead, heel_order(view, number), states)

    return trial


@remembered(256)
def lookahead_after(view: View, move: Move | None) -> "solver.Lookahead":
    return solver.Lookahead(determinize(view, 0).play(move) if move else determinize(view, 0))


def heel_order(view: View, number: int) -> Pile:
    """The hidden cards of a determinization's heel, from the bottom up."""
    return hidden_order(_hidden(view), number)[::-1]


@remembered(256)
def _hidden(view: View) -> Pile:
    return tuple(hidden_cards(view))


@remembered(16_384)
def _probe_move(view: View, move: Move | None, number: int, states: int) -> "solver.Result":
    position = determinize(view, number)
    return solver.probe(position.play(move) if move else position, states, quick=True)


@remembered(8192)
def _probe_lookahead(lookahead: "solver.Lookahead", order: Pile, states: int) -> "solver.Result":
    return lookahead.probe(order, states)


def _value(result: "solver.Result", budget: int) -> float:
    if result.verdict == "winnable":
        return 1 - HARD_WIN_LOSES * math.log1p(result.states / 100) / math.log1p(budget / 100)
    return BEST_WITHOUT_A_WIN[result.verdict] * (1 - result.nearest / 52)
