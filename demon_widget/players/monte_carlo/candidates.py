"""Candidates: what `expert` chooses between, each with the share of its value that it keeps.

A *macro-move* is a series of options that ends in a *reveal*, the sight of a hidden card. A solver
that is shown a determinization prepares for the cards in it, as no real player could. That error is
called *strategy fusion*. A macro-move has less of it, since all its plays are made blind. But the
right one may be too long to list, so each single option is a candidate too, at a discount.
"""

from typing import NamedTuple

from ...model import DRAW
from .evaluate import Trial, budgets, prospect_after, trial_of_move, trial_of_prospect
from .memory import remembered
from .options import Option, is_grace, needs_grace, options_after, reveals

# The share of its value that a candidate loses for each play in it, and for ending with no reveal.
LENGTH_COST = 0.005
BLIND_COST = 0.2
# While the hand is unseen: for drawing past a play if passes are few, or else for playing first.
HAND_COST = 0.1
# And for spending the grace. The solver seldom misses it, but a player who cannot see ahead does.
GRACE_COST = 0.2
# For each macro-move that is compared, so many are looked at.
LOOKED_AT = 5


class Candidate(NamedTuple):
    """The `option` that it starts with, the `trial` of all its plays, and the share kept."""

    option: Option
    trial: Trial
    weight: float


@remembered(16)
def candidates(options: tuple[Option, ...]) -> list[Candidate]:
    options = tuple(option for option in options if _may_help(option)) or options
    view = options[0].view
    if None in view.hand:  # Drawing may bury a card for good, so nothing can wait.
        few = view.passes_left is not None
        return [_single(option, HAND_COST * ((option.move == DRAW) == few)) for option in options]
    singles = [_single(each, LENGTH_COST if reveals(each) else BLIND_COST) for each in options]
    return singles + (_macro_moves(options) if len(options) > 1 else [])


def _single(option: Option, cost: float) -> Candidate:
    weight = (1 - cost) * (1 - GRACE_COST * is_grace(option))
    return Candidate(option, trial_of_move(*option), weight)


def _macro_moves(options: tuple[Option, ...]) -> list[Candidate]:
    """The shortest macro-moves of two plays or more."""
    from ...solver.lookahead import undominated

    most = budgets().macro_moves
    found = []
    for option in options:
        start = prospect_after(*option)
        ends = [start] if reveals(option) else start.reveals(budgets().reveals, 2 * most)
        found += [(end, option) for end in ends]
    found.sort(key=lambda pair: len(pair[0].plays))
    first = {id(end): option for end, option in found}

    ranked = []
    made: list[set[object]] = []
    for end in undominated([end for end, _ in found[: LOOKED_AT * most]]):
        option = first[id(end)]
        plays: set[object] = {option.move.card, *end.plays}
        # Where moves are forced, no play can be proved able to wait, but most can.
        if option.view.rules.forced_foundations and any(other <= plays for other in made):
            continue
        adds_to_another = any(other < plays for other in made)
        made += [plays] * (not adds_to_another)
        grace = option.view.grace_left and not end.end.grace
        weight = (1 - LENGTH_COST * (1 + len(end.plays))) * (1 - GRACE_COST * grace)
        if end.path:
            candidate = Candidate(option, trial_of_prospect(option.view, end), weight)
            ranked.append((len(end.plays) + 2 * (adds_to_another + grace), candidate))
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0])[:most]]


def _may_help(option: Option) -> bool:
    return not is_grace(option) or any(needs_grace(each, option) for each in options_after(option))
