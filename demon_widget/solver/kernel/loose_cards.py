"""An abstraction of the talon: all but its first few cards are *loose*, and can be had at any time.

A hard loss has many thousands of talons, which differ only in which late cards have been played.
But a card affects only the threes after it. So the first few keep their threes, as a talon of
their own, and the rest form a *pool*. That allows all that the real game does, so a loss here is a
real one. A win proves nothing.

A loose card is worth playing only as *supply*: as a link in a column for another card to lie on, or
on a foundation for another to follow. Putting supply off until just before that card moves leaves
every place at least as free. So supply comes in one unbroken chain, and as soon as nothing rests on
a loose card it is handed back to the pool. The real line can always catch up, by playing it again.

That is argued only for the games that `encode.loosened` admits, in which it also pays.
"""

from .bitboards import (
    BASE_CARDS,
    children,
    doubles,
    next_up,
    pairs,
    parents,
    predecessors,
    successors,
    tops,
    twins,
)
from .jit import helper
from .state import Problem, State, foundation_cards, heel_top, uncovered
from .talon import in_reach, reach


@helper
def handed_back(problem: Problem, state: State) -> State:
    """The state with every loose card in the pool, but for heads and those that are rested on."""
    talon, columns, heads, crossed, heel, offset, grace, redeals = state
    while True:
        idle = _idle_links(problem, state) | _sent_ahead(problem, state)
        if not idle:
            return state
        talon, columns, crossed = talon | idle, columns & ~idle, crossed & ~idle
        state = State(talon, columns, heads, crossed, heel, offset, grace, redeals)


@helper
def with_supply_put_off(problem: Problem, state: State) -> tuple[int, int]:
    """The cards that may go up, and those that may be built on a foot."""
    pool, feet = state.talon & problem.loose, uncovered(problem, state)
    comers = heel_top(problem, state.heel)
    comers |= in_reach(problem, state.talon, ~pool, reach(problem, state))
    rising = ~pool | _leading_up(pool, comers | feet)
    ahead, idle = _sent_ahead(problem, state), _idle_links(problem, state)
    if ahead:
        return rising & successors(ahead), 0
    building = ~pool | _links(problem, state, pool, comers | state.heads, feet)
    if idle:
        uncovering = twins(idle) | _leading_up(pool, twins(idle))
        return rising & uncovering, building & pairs(children(idle))
    return rising, building


@helper
def _sent_ahead(problem: Problem, state: State) -> int:
    return tops(foundation_cards(problem, state)) & problem.loose


@helper
def _idle_links(problem: Problem, state: State) -> int:
    """Of loose twins with one card on them, it matters which stays, so neither counts."""
    idle = uncovered(problem, state) & problem.loose & ~state.heads
    return idle & ~(doubles(idle) & pairs(parents(state.columns & ~state.heads)))


@helper
def _leading_up(pool: int, cards: int) -> int:
    """The pool's cards that come just before these in their suits, with no break."""
    leading = 0
    while cards:
        cards = predecessors(cards) & pool
        leading |= cards
    return leading


@helper
def _links(problem: Problem, state: State, pool: int, comers: int, feet: int) -> int:
    """The pool's cards from which a chain of links leads down to a card that could use it."""
    if problem.abstract:
        # A run may hop onto a link, to uncover a card that can then go up.
        wanted = more = next_up(foundation_cards(problem, state))
        while more:
            more = successors(more & pool) & ~BASE_CARDS
            wanted |= more
        comers |= children(wanted & state.columns)
        pool &= ~pairs(feet)  # Either twin will do, so a pair needs only one free card.
    links = 0
    while comers:
        comers = pairs(parents(comers)) & pool & ~BASE_CARDS & ~links
        links |= comers
    return links
