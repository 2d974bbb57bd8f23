"""Routes: runs of options that end in *news*, the sight of a hidden card.

A solver that is shown a guess at the heel will happily prepare for the cards in that guess. A real
player should do the least that turns up the next card, and decide the rest on seeing it.
"""

from __future__ import annotations

from ..model import DRAW
from .foresight import after
from .memory import remembered
from .options import Option, options

Route = tuple[Option, ...]


def routes_to_news(first_steps: tuple[Option, ...], look_ahead: int, most: int) -> list[Route]:
    """The shortest routes, found by looking beyond `look_ahead` options at the most.

    A route that only adds moves to another is left out, since those moves can usually wait.
    """
    queue: list[Route] = [(option,) for option in first_steps]
    seen = set(first_steps)
    found: dict[Route, set[object]] = {}
    for route in queue:
        plays: set[object] = {(move.card, move.target, move.under) for _, move in route}
        if len(route) > 1 and (len(found) >= most or any(map(plays.issuperset, found.values()))):
            continue
        if shows_news(route[-1]):
            found[route] = plays
        elif look_ahead:
            look_ahead -= 1
            onward = _options_after(route[-1])
            queue += [(*route, option) for option in onward if option not in seen]
            seen.update(onward)
    return list(found)


def shows_news(option: Option) -> bool:
    """Whether the option shows a card that was hidden."""
    view, move = option
    if view.rules.forced_foundations:
        return after(view, move) is None
    heads = [column[0] for column in view.columns if column]
    return move == DRAW or (len(view.heel) > 1 and (move.source == "heel" or move.card in heads))


@remembered(1024)
def _options_after(option: Option) -> tuple[Option, ...]:
    then = after(*option)
    return tuple(options(then)) if then else ()
