"""Choosing among routes: mark each on the same samples, and drop those that fall behind."""

from __future__ import annotations

import math

from ..model import DRAW
from .memory import remembered
from .options import Option
from .routes import Route, routes_to_news
from .sampling import budget, marks

# The share of its marks that a route loses for each step, for ending without news, and for
# drawing past a play in the hope of better cards, which only the solver can count on.
STEP_COST = 0.005
BLIND_COST = 0.25
HOPE_COST = 0.1


@remembered(256)
def best_route(first_steps: tuple[Option, ...]) -> Route:
    """The route to take. Nothing but the options goes into the choice."""
    weights = _entrants(first_steps)
    routes = list(weights)
    for batches in range(1, budget().batches + 1):
        if len({route[0] for route in routes}) == 1:
            break
        table = {r: [weights[r] * mark for mark in marks(*r[-1], batches)] for r in routes}
        routes.sort(key=lambda route: -math.fsum(table[route]))
        close = [route for route in routes if _may_catch_up(table[route], table[routes[0]])]
        routes = close[: max(2, 2 * budget().batches // batches)]
    return routes[0]


def _entrants(first_steps: tuple[Option, ...]) -> dict[Route, float]:
    """Each route worth marking, with the weight that its marks carry."""
    if None in first_steps[0].view.hand:  # Drawing may bury a card for good, so nothing can wait.
        return {(option,): 1 - HOPE_COST * (option.move == DRAW) for option in first_steps}
    news = routes_to_news(first_steps, budget().look_ahead, budget().routes)
    weights = {route: 1 - STEP_COST * len(route) for route in news}
    for option in first_steps:
        weights.setdefault((option,), 1 - BLIND_COST)
    return weights


def _may_catch_up(own: list[float], leader: list[float]) -> bool:
    """Whether a route is within one standard error of the leader, sample for sample."""
    gaps = [ahead - behind for ahead, behind in zip(leader, own, strict=True)]
    gap = math.fsum(gaps)
    spread = math.fsum((each - gap / len(gaps)) ** 2 for each in gaps)
    # A few samples can agree by luck, so allow for some that have not been drawn yet.
    return gap**2 <= spread + 0.5 * (math.fsum(leader) / len(gaps) + 0.05)
