"""Candidates: what `expert` chooses between, each with the share of its value that it keeps.

A *macro-move* is a series of plays that ends in a *reveal*, the sight of a hidden card. A solver
that is shown a determinization prepares for the cards in it, as no real player could. That error is
called *strategy fusion*. A macro-move has less of it, since all its plays are made blind. But the
right one may be too long to list, so each single play is a candidate too, at a discount.
"""

from typing import NamedTuple

from ...model import DRAW
from .distinct_plays import DistinctPlay, is_grace, needs_grace, plays_after, reveals
from .evaluate import Trial, budgets, lookahead_after, trial_of_lookahead, trial_of_move
from .memory import remembered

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
    """The `play` that it starts with, the `trial` of all its plays, and the share kept."""

    play: DistinctPlay
    trial: Trial
    weight: float


@remembered(16)
def candidates(plays: tuple[DistinctPlay, ...]) -> list[Candidate]:
    plays = tuple(play for play in plays if _may_help(play)) or plays
    view = plays[0].view
    if None in view.hand:  # Drawing may bury a card for good, so nothing can wait.
        few = view.passes_left is not None
        return [_single(each, HAND_COST if (each.move == DRAW) == few else 0) for each in plays]
    singles = [_single(each, LENGTH_COST if reveals(each) else BLIND_COST) for each in plays]
    return singles + (_macro_moves(plays) if len(plays) > 1 else [])


def _single(play: DistinctPlay, cost: float) -> Candidate:
    weight = (1 - cost) * (1 - GRACE_COST if is_grace(play) else 1)
    return Candidate(play, trial_of_move(*play), weight)


def _macro_moves(plays: tuple[DistinctPlay, ...]) -> list[Candidate]:
    """The shortest macro-moves of two plays or more."""
    from ...solver.lookahead import undominated

    most = budgets().macro_moves
    found = []
    for play in plays:
        start = lookahead_after(*play)
        ends = [start] if reveals(play) else start.reveals(budgets().reveals, 2 * most)
        found += [(end, play) for end in ends]
    found.sort(key=lambda pair: len(pair[0].plays))
    first = {id(end): play for end, play in found}

    ranked = []
    made: list[set[object]] = []
    for end in undominated([end for end, _ in found[: LOOKED_AT * most]]):
        play = first[id(end)]
        cards: set[object] = {play.move.card, *end.plays}
        # Where moves are forced, no play can be proved able to wait, but most can.
        if play.view.rules.forced_foundations and any(other <= cards for other in made):
            continue
        adds_to_another = any(other < cards for other in made)
        if not adds_to_another:
            made.append(cards)
        grace = play.view.grace_left and not end.end.grace
        weight = (1 - LENGTH_COST * (1 + len(end.plays))) * (1 - GRACE_COST if grace else 1)
        if end.path:
            candidate = Candidate(play, trial_of_lookahead(play.view, end), weight)
            ranked.append((len(end.plays) + 2 * (adds_to_another + grace), candidate))
    return [candidate for _, candidate in sorted(ranked, key=lambda pair: pair[0])[:most]]


def _may_help(play: DistinctPlay) -> bool:
    return not is_grace(play) or any(needs_grace(each, play) for each in plays_after(play))
