"""Turning the first win found into one that a person would want to follow."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

from .jit import ints, zeros
from .layout import Deal, Layout, play
from .nodes import WORDS
from .packing import uncompiled
from .run import search
from .shorten import shorten

_STATES_TO_SPARE_THE_GRACE = 200_000
_STATES_TO_SAVE_MOVES = 10_000
_STEPS_TO_TRY = 15_000


def tidied(
    deal: Deal, root: Layout, plan: list[int], budget: int, give_up: Callable[[], bool]
) -> list[int]:
    """Do without the grace if that is quickly possible, then save what moves can be saved."""
    if root.grace:
        spared = root._replace(grace=0)
        steps = search(deal, spared, min(budget, _STATES_TO_SPARE_THE_GRACE), give_up).steps
        if steps:
            root, plan = spared, steps
    # A small budget means a slow machine, which must not wait long for polish.
    states = min(budget // 10 + 1, _STATES_TO_SAVE_MOVES)
    thrifty = _searched_again(deal, root, plan, states, give_up)
    plan = min(plan, thrifty, key=lambda steps: shortened(deal, root, steps, 0)[1])
    return shortened(deal, root, plan, min(budget // 4, _STEPS_TO_TRY))[0]


def shortened(deal: Deal, root: Layout, plan: list[int], effort: int) -> tuple[list[int], int]:
    """The plan after `effort` steps of improvement, and its length in moves."""
    steps, room = ints(plan), len(plan) + 1
    size, length = shorten(
        tuple(deal), tuple(root), steps, zeros(room), zeros(room * WORDS), zeros(room), effort
    )
    return [int(step) for step in steps[:size]], length


def _searched_again(
    deal: Deal, at: Layout, plan: list[int], budget: int, give_up: Callable[[], bool]
) -> list[int]:
    """Search for a short win, which is harder, from as early in the plan as that succeeds."""
    stride = len(plan) // 5 + 1
    for kept in range(0, len(plan), stride):
        if steps := search(deal, at, budget, give_up, thrifty=True).steps:
            return plan[:kept] + steps
        at = reduce(partial(play, uncompiled(deal)), plan[kept : kept + stride], at)
    return plan
