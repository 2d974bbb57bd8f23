"""Shortening: turning the first win found, which wanders, into one that a person would follow.

It tries to do without the grace, searches again by weighted A*, and ends with a local search.
"""

from collections.abc import Callable
from functools import partial, reduce

from .backend import BACKEND, BUDGETS
from .driver import Path, search
from .encode import uncompiled
from .kernel.actions import play
from .kernel.best_first import WEIGHTED
from .kernel.state import Problem, State
from .kernel.transposition import WORDS


def shorten(
    problem: Problem, root: State, path: Path, budget: int, give_up: Callable[[], bool]
) -> Path:
    """Do without the grace if that is quickly possible, then save what moves can be saved."""
    if root.grace:
        spared = root._replace(grace=0)
        if found := search(problem, spared, min(budget, BUDGETS.spare_the_grace), give_up).path:
            root, path = spared, found
    # A small budget means a slow machine, which must not wait long for polish.
    states = min(budget // 10 + 1, BUDGETS.weighted_search)
    rival = _weighted_search(problem, root, path, states, give_up)
    path = min(path, rival, key=lambda each: local_search(problem, root, each, 0)[1])
    return local_search(problem, root, path, min(budget // 4, BUDGETS.local_search))[0]


def local_search(problem: Problem, root: State, path: Path, effort: int) -> tuple[Path, int]:
    """The path after trying about `effort` actions to improve it, and its length in moves."""
    actions = BACKEND.ints(path)
    room = [BACKEND.zeros((len(path) + 1) * words, 64) for words in (1, WORDS, 1)]
    size, length = BACKEND.improve(tuple(problem), tuple(root), actions, *room, effort)
    return tuple(map(int, actions[:size])), length


def _weighted_search(
    problem: Problem, state: State, path: Path, budget: int, give_up: Callable[[], bool]
) -> Path:
    """Search for a short win, which is harder, from as early in the path as that succeeds."""
    fifth = len(path) // 5 + 1
    for kept in range(0, len(path), fifth):
        if rest := search(problem, state, budget, give_up, order=WEIGHTED).path:
            return path[:kept] + rest
        state = reduce(partial(play, uncompiled(problem)), path[kept : kept + fifth], state)
    return path
