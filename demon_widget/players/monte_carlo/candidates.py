"""Candidates: what `expert` chooses between, each with the share of its value that it keeps.

A *macro-move* is a series of plays that ends in a *reveal*, the sight of a hidden card. A solver
that is shown a determinization prepares for the cards in it, as no real player could. That error is
called *strategy fusion*. A macro-move has less of it, since all its plays are made blind. The right
one is often too long to find by listing, so most are taken from the starts of the solver's wins.
Even those may miss it, so each single play is a candidate too, at a discount.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ... import solver
from ...model import DRAW
from ...model.cards import Pile
from .distinct_plays import DistinctPlay, is_grace, needs_grace, plays_after, reveals
from .evaluate import (
    Trial,
    heel_order,
    lookahead_after,
    trial_of_lookahead,
    trial_of_move,
)
from .memory import remembered

# The share of its value that a candidate loses for each play in it, and for ending with no reveal.
LENGTH_COST = 0.005
BLIND_COST = 0.2
# While the hand is unseen: for drawing past a play if passes are few, or else for playing first.
HAND_COST = 0.1
# And for spending the grace. The solver seldom misses it, but a player who cannot see ahead does.
GRACE_COST = 0.2
# A play that frees the heel at once is the obvious one, so a rival must beat it by more than noise.
OBVIOUS_BONUS = 0.02
# Wins are sought on other determinizations than those that compare them, which they would suit.
FIRST_FOR_WINS = 1000


class Candidate(NamedTuple):
    """The `play` that it starts with, the `trial` of all its plays, and the share kept.

    Once the hand has been seen, it has its `path`.
    """

    play: DistinctPlay
    trial: Trial
    weight: float
    path: "solver.Path" = ()


@remembered(16)
def candidates(plays: tuple[DistinctPlay, ...]) -> list[Candidate]:
    plays = tuple(play for play in plays if _may_help(play)) or plays
    view = plays[0].view
    if None in view.hand:  # Drawing may bury a card for good, so nothing can wait.
        few = view.passes_left is not None
        return [_single(each, HAND_COST if (each.move == DRAW) == few else 0) for each in plays]
    singles = [
        _single(each, -OBVIOUS_BONUS if reveals(each) else BLIND_COST)._replace(
            path=(action_of(each),)
        )
        for each in plays
    ]
    return [*singles, *_macro_moves([each for each in plays if not reveals(each)])]


def _single(play: DistinctPlay, cost: float) -> Candidate:
    weight = (1 - cost) * (1 - GRACE_COST if is_grace(play) else 1)
    return Candidate(play, trial_of_move(*play), weight)


def _macro_moves(plays: list[DistinctPlay]) -> Iterator[Candidate]:
    """Those of two plays or more: the shortest few, and the starts of wins."""
    first = {action_of(play): play for play in reversed(plays)}
    ends: dict[solver.Lookahead, DistinctPlay] = {}

    def add(path: "solver.Path", source: DistinctPlay) -> None:
        # The play that it was found from may be one that can wait.
        play = source if path[0] == action_of(source) else first.get(path[0])
        end = play and lookahead_after(play.view, None).along(path)
        if play and end and not end.undoes_itself:
            ends.setdefault(end, play)

    nearest = [(path, play) for play in plays for path in _nearest_reveals(play)]
    for path, play in sorted(nearest, key=lambda pair: len(pair[0])):
        if len(ends) < solver.BUDGETS.macro_moves:
            add(path, play)
    for play in plays:
        for path in _starts_of_wins(play):
            add(path, play)
    for end, play in ends.items():
        spent = play.view.grace_left and not end.end.grace
        weight = (1 - LENGTH_COST * len(end.plays)) * (1 - GRACE_COST if spent else 1)
        yield Candidate(play, trial_of_lookahead(play.view, end), weight, end.path)


def action_of(play: DistinctPlay) -> int:
    return lookahead_after(play.view, None).action(play.move)


def _begun(play: DistinctPlay) -> "solver.Lookahead":
    begun = lookahead_after(play.view, None).along((action_of(play),))
    assert begun
    return begun


@remembered(256)
def _nearest_reveals(play: DistinctPlay) -> list["solver.Path"]:
    return _begun(play).nearest_reveals(solver.BUDGETS.reveals, solver.BUDGETS.macro_moves // 2 + 1)


@remembered(256)
def _starts_of_wins(play: DistinctPlay) -> list["solver.Path"]:
    begun, wins = _begun(play), solver.BUDGETS.wins
    first = FIRST_FOR_WINS + wins * (play.move.card.index if play.move.card else 0)
    orders = [heel_order(play.view, number) for number in range(first, first + wins)]
    found = [(order, _win(begun, order)) for order in orders]
    return [begun.start_of_win(order, win) for order, win in found if win]


@remembered(1024)
def _win(begun: "solver.Lookahead", order: Pile) -> "solver.Path":
    return begun.probe(order, solver.BUDGETS.win, with_path=True).path


def _may_help(play: DistinctPlay) -> bool:
    return not is_grace(play) or any(needs_grace(each, play) for each in plays_after(play))
