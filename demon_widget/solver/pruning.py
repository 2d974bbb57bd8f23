"""Steps that the search may leave out. Each cut keeps at least one win, if there is any.

No cut makes a talon card's move compulsory, because taking a card shifts every later three. None
applies under `forced_foundations`, where putting a move off changes what is forced.
"""

from __future__ import annotations

from .bits import ALL, BASE_CARDS, children, next_up, pairs, parents, twins
from .jit import count, helper
from .layout import (
    FROM_ANYWHERE,
    NEVER,
    Deal,
    Layout,
    foundation_cards,
    heel_top,
    in_reach,
    legal_steps,
    reach,
    uncovered,
)


@helper
def useful_steps(deal: Deal, at: Layout, tried: int) -> tuple[int, int, int, int, int, int]:
    """The cards worth moving, for each kind of step. Talon cards at `tried` offsets are done."""
    sent, onto, across, gap, under, under_across = legal_steps(deal, at)
    playable = sent | onto | across | gap
    allowed = ALL ^ at.talon | in_reach(deal, at.talon, playable, reach(deal, at) & ~tried)
    building = allowed
    if not deal.forced:
        # With the grace in hand nothing is safe: it can fetch back a card that seems done with.
        safe = 0 if at.grace else sent & _needless_parents(deal, foundation_cards(deal, at))
        at_once = safe & ~at.talon
        if at_once:
            return at_once & -at_once, 0, 0, 0, 0, 0
        building &= ~safe & ~_idle_merges(deal, at)
        if deal.loose and at.grace:
            onto &= ~_idle_graces(deal, at, onto)
            under &= _timely_unders(deal, at, False)
            under_across &= _timely_unders(deal, at, True)
        elif deal.loose and gap & at.columns:
            gap &= ~_idle_splits(deal, at, gap & at.columns)
    return sent & allowed, onto & building, across & building, gap & building, under, under_across


@helper
def _needless_parents(deal: Deal, up: int) -> int:
    """The cards that no win needs to build on, and so can go up as soon as they may.

    Nothing can lie on a card whose children are both up, or on a base card without
    `build_on_base`. Nor need anything lie on a card whose children are needless themselves and can
    go up: wherever a win builds such a child, it can send it up instead. A needless card is no use
    for holding a column open either, since the heel card that replaces it can move as before.
    """
    near = up | next_up(up)
    ready = near & twins(near)
    needless = parents(up & twins(up))
    if not deal.build_on_base:
        needless |= BASE_CARDS
    needless |= parents(needless & ready)
    return needless | parents(needless & ready)


@helper
def _idle_merges(deal: Deal, at: Layout) -> int:
    """Once the heel is gone, joining two columns only covers a foot and makes a gap.

    So it can wait until there is no other gap, and for ever if gaps cannot be filled.
    """
    return at.heads if not at.heel and (deal.late_gaps == NEVER or count(at.heads) < 4) else 0


@helper
def _idle_splits(deal: Deal, at: Layout, splits: int) -> int:
    """Moving a run to a gap only uncovers a card, so it can wait until that card is wanted.

    That is when its pair has no free card, and either the run's twin is there to take its place or
    one of the pair can go up.
    """
    comers = at.heads | in_reach(deal, at.talon, twins(splits), reach(deal, at))
    wanted = next_up(foundation_cards(deal, at)) & at.columns
    return splits & ~(pairs(comers | children(wanted)) & ~children(pairs(uncovered(deal, at))))


@helper
def _idle_graces(deal: Deal, at: Layout, onto: int) -> int:
    """A grace onto a foot only gives its pair a free card, so it can wait until one is wanted.

    That is when the pair has none, and either a child is there to be built or the twin can go up.
    Waiting is possible: the win that graced sooner could neither cover that card on its foundation
    nor use the foot that it lay on.
    """
    up = foundation_cards(deal, at)
    graces = onto & up & ~pairs(uncovered(deal, at))
    comers = pairs(children(graces))
    in_play = heel_top(deal, at.heel) | at.heads | in_reach(deal, at.talon, comers, reach(deal, at))
    return up & ~(graces & pairs(parents(comers & in_play) | next_up(up) & at.columns))


@helper
def _timely_unders(deal: Deal, at: Layout, across: bool) -> int:
    """A grace under a head changes nothing until the column moves or the old head leaves it.

    So it can wait until the graced card fits on a foot, or the head can go up or move to a gap.
    """
    if not at.heel and deal.late_gaps == FROM_ANYWHERE:
        return ALL
    feet = uncovered(deal, at)
    vacated = parents(next_up(foundation_cards(deal, at)) & feet)
    return children(pairs(feet)) | (twins(vacated) if across else vacated)
