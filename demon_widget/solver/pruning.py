"""Steps that the search may leave out. Each cut keeps at least one win, if there is any."""

from __future__ import annotations

from .bits import ALL, BASE_CARDS, children, next_up, parents, twins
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
def needless_parents(deal: Deal, up: int) -> int:
    wanted = next_up(up)
    ready = (up | wanted) & twins(up | wanted)
    needless = parents(up & twins(up))
    if not deal.build_on_base:
        needless |= BASE_CARDS
    needless |= parents(needless & ready)
    return needless | parents(needless & ready)


@helper
def useful_steps(deal: Deal, at: Layout, tried: int) -> tuple[int, int, int, int, int, int]:
    sent, onto, across, gap, under, under_across = legal_steps(deal, at)
    offsets = reach(deal, at)
    allowed = ALL ^ at.talon | in_reach(
        deal, at.talon, sent | onto | across | gap, offsets & ~tried
    )
    if deal.forced:
        return sent & allowed, onto & allowed, across & allowed, gap & allowed, 0, 0
    up = foundation_cards(deal, at)
    building = allowed
    if not at.grace:
        safe = sent & needless_parents(deal, up)
        at_once = safe & ~at.talon
        if at_once:
            return at_once & -at_once, 0, 0, 0, 0, 0
        building &= ~safe
    if not at.heel and (deal.late_gaps == NEVER or count(at.heads) < 4):
        building &= ~at.heads
    if deal.loose and (at.grace or gap):
        feet = uncovered(deal, at)
        free = feet | twins(feet)
        wanted = next_up(up) & at.columns
        if at.grace:
            comers = children(onto & up & ~free)
            comers |= twins(comers)
            comers = comers & (heel_top(deal, at.heel) | at.heads) | in_reach(
                deal, at.talon, comers, offsets
            )
            need = parents(comers) | wanted
            onto &= ~up | (need | twins(need)) & ~free
            if at.heel or deal.late_gaps != FROM_ANYWHERE:
                under &= children(free) | parents(wanted & feet)
                under_across &= children(free) | twins(parents(wanted & feet))
        elif gap & at.columns:
            comers = at.heads | in_reach(
                deal, at.talon, at.columns & 0 | twins(gap & at.columns), offsets
            )
            need = comers | children(wanted)
            gap &= at.talon | (need | twins(need)) & ~children(free)
    return sent & allowed, onto & building, across & building, gap & building, under, under_across
