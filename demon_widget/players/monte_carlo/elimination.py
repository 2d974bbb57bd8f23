"""Successive elimination: value the candidates in rounds, and drop those that trail.

Most are plainly worse after one round, so the work goes to the few that are hard to tell apart.
"""

import math
from collections.abc import Iterator
from statistics import fmean

from ... import solver
from .candidates import Candidate, action_of, candidates
from .distinct_plays import DistinctPlay, is_grace, needs_grace, plays_after, reveals
from .evaluate import lookahead_after, states_for, values
from .memory import remembered

# Below this mean value the solver is winning too seldom to tell the candidates apart.
LITTLE_HOPE = 0.2
# The share of its value that a plan must keep when some of its plays are put off.
STILL_IN_SIGHT = 0.9


@remembered(256)
def best_candidate(plays: tuple[DistinctPlay, ...]) -> Candidate:
    """The candidate to start on. Nothing but the plays goes into the choice.

    The expert chooses again after each play, so it looks at what it would then do.
    """
    left, best = candidates(plays), _leader(plays)
    while _wastes_the_grace(best.play) and (left := [c for c in left if c.play != best.play]):
        best = _eliminate(left, states_for(plays[0].view))
    at_once = {each.path: each for each in left if each.path and reveals(each.play)}
    if at_once and not reveals(best.play):
        path = (action_of(best.play), *(action_of(each.play) for each in _choices_after(best.play)))
        # If it would come to the obvious play in the end, and the rest can wait, that goes first.
        sooner = at_once.get(lookahead_after(best.play.view, None).pruned(path))
        # The plays that wait have to be found again, which the solver may be unable to do.
        if sooner and _mean(sooner) >= STILL_IN_SIGHT * _mean(best):
            return sooner
    return best


@remembered(256)
def _leader(plays: tuple[DistinctPlay, ...]) -> Candidate:
    return _eliminate(candidates(plays), states_for(plays[0].view))


def _mean(candidate: Candidate) -> float:
    numbers = range(solver.BUDGETS.obvious)
    return fmean(values(candidate.trial, numbers, states_for(candidate.play.view)))


def _choices_after(play: DistinctPlay) -> Iterator[Candidate]:
    while onward := plays_after(play):
        yield (leader := _leader(onward))
        play = leader.play


def _wastes_the_grace(play: DistinctPlay) -> bool:
    """Whether this is a grace after which the expert would make a play that did not need it."""
    if not is_grace(play):
        return False
    onward = plays_after(play)
    return not onward or not needs_grace(best_candidate(onward).play, play)


def _eliminate(left: list[Candidate], states: int) -> Candidate:
    early, late = solver.BUDGETS.rounds[:2], solver.BUDGETS.rounds[2:]
    if len(left) == 1:
        return left[0]
    for size in early:
        left = _round(left, size, states)
    deeper = solver.BUDGETS.determinization * solver.BUDGETS.deeper
    if deeper > states and _is_too_hard(left[0], early[-1], states):
        left, late, states = left[:5], early, deeper
    for size in late:
        if len({each.play for each in left}) > 1:
            left = _round(left, size, states)
    return left[0]


def _round(left: list[Candidate], size: int, states: int) -> list[Candidate]:
    """Those worth going on with after so many determinizations, best first."""
    rows = [
        ([each.weight * value for value in values(each.trial, range(size), states)], each)
        for each in left
    ]
    rows.sort(key=lambda row: -math.fsum(row[0]))
    close = [each for found, each in rows if _may_catch_up(found, rows[0][0])]
    return close[: max(2, solver.BUDGETS.rounds[-1] // size)]


def _is_too_hard(leader: Candidate, size: int, states: int) -> bool:
    """Whether the leader has few wins because most searches ran out of states."""
    undecided = sum(leader.trial(number, states).verdict == "unknown" for number in range(size))
    mean = math.fsum(values(leader.trial, range(size), states)) / size
    return 2 * undecided > size and leader.weight * mean < LITTLE_HOPE


def _may_catch_up(own: list[float], leader: list[float]) -> bool:
    """Whether these values are within about a standard error of the leader's, pair by pair."""
    gaps = [ahead - behind for ahead, behind in zip(leader, own, strict=True)]
    gap = math.fsum(gaps)
    spread = math.fsum((each - gap / len(gaps)) ** 2 for each in gaps)
    # A few values can agree by luck, so allow for some that have not been drawn yet.
    return gap**2 <= 1.5 * (spread + 0.5 * (math.fsum(leader) / len(gaps) + 0.05))
