"""Proving cheaply that a layout is lost.

Play an easier game in which nothing is ever used up: a card may be built on a column and also go
up, a foot takes any number of cards, and a card that could show once can show for ever. Each set
below only grows, and holds every card that any real line could put there. If a card cannot go up
even so, the layout is lost.
"""

from __future__ import annotations

from .bits import ALL, BASE_CARDS, LAST_CARDS, children, next_up, pairs, parents, successors, tops
from .jit import count, helper, lowest
from .layout import EARLIER, NEVER, Deal, Layout, covered, foundation_cards, heel_top, uncoverable

# Bit n stands for the nth card of the talon.
_EVERY_THIRD = sum(1 << place for place in range(0, 39, 3))


@helper
def is_deadlocked(deal: Deal, at: Layout) -> bool:
    """Whether the easier game is lost.

    A last card (a king, when aces are the base) that lies on a base card can only hop between the
    two base cards of that colour, so one of those suits cannot get going until it has gone up.
    The grace can fetch a lone base card back, so what must wait is that suit's second card. Each
    choice of suit is tried.
    """
    pinned = pairs(parents(at.columns & ~at.heads & LAST_CARDS))
    seconds = successors(pinned) & ~foundation_cards(deal, at)
    black, red = seconds & successors(0b11), seconds & ~successors(0b11)
    while True:
        reds = red
        while True:
            if not _stalls(deal, at, black & -black | reds & -reds):
                return False
            reds &= reds - 1
            if not reds:
                break
        black &= black - 1
        if not black:
            return True


@helper
def _stalls(deal: Deal, at: Layout, held_back: int) -> bool:
    up = foundation_cards(deal, at)
    beyond_grace = up ^ tops(up) if at.grace else ALL
    buildable = ALL if deal.build_on_base else ALL ^ BASE_CARDS
    heel, heads = at.heel, at.heads
    arrived = 0  # Cards that can come into the columns.
    freed = loosened = 0  # Talon cards that can be played, and that can surely show.
    drawn = -1 if deal.draw_count == 1 else _EVERY_THIRD
    showing = drawn << at.offset | 1 << count(at.talon)
    redeals = at.redeals > 0 or not deal.count_passes
    if redeals:
        showing |= drawn
    while True:
        before = up, arrived, freed, heel
        feet = arrived | _uncovered(deal, at, up, arrived)
        fits = pairs(children(feet & buildable))
        pinned = pairs(parents(at.columns & ~at.heads & ~up & LAST_CARDS))
        up_next = up | next_up(up) & ~(successors(pinned) & held_back)

        # A talon card shows if a draw stops at it, if the card on it is played, or if cards
        # played before it shift it to the end of a three. Two of those can shift it anywhere.
        waiting = at.talon & (fits | up_next) & ~freed
        while waiting & ~loosened:
            card = lowest(waiting & ~loosened)
            waiting ^= 1 << card
            earlier = at.talon & deal.tables[EARLIER + card]
            place = count(earlier) + 1
            shift = count(freed & earlier) if redeals else 0
            if (
                showing >> place & 1
                or 0 < place % 3 <= shift
                or (deal.last_two_singly and count(at.talon & ~freed & ~earlier) <= 2)
            ):
                freed |= 1 << card
                showing |= 1 << place - 1
                if shift:
                    loosened |= at.talon & ~earlier
        freed |= waiting

        # A heel card that cannot be played leaves only by becoming a head, and then stays one.
        # Four such heads block the heel. A grace under one of them may let it move.
        graces = up & ~beyond_grace
        stuck = heads & ~(fits | up)
        room = count(stuck) - (pairs(children(graces & fits)) & stuck != 0) < 4
        top = heel_top(deal, heel)
        if not top and ((room and deal.late_gaps != NEVER) or not pinned | at.talon & ~freed):
            return False  # A gap takes any card, or nothing is left that could block.
        if top and (room or top & (up_next | fits if deal.heel_to_column else up_next)):
            heel -= 1
            arrived |= top
            heads |= top

        arrived |= fits & (freed | graces) | graces & pairs(parents(heads & up))
        up |= up_next & (feet | freed)
        if before == (up, arrived, freed, heel):
            return True


@helper
def _uncovered(deal: Deal, at: Layout, up: int, arrived: int) -> int:
    """The column cards that can be uncovered, once `up` has gone and `arrived` can take runs."""
    lying = at.columns & ~at.heads & ~up
    if deal.partial_runs:
        return at.columns & uncoverable(at.columns | arrived, lying)
    return at.columns & ~covered(lying, at.crossed)
