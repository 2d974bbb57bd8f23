"""The rules again, on packed positions. Every line found here is replayed through the model.

Two reductions are built into the packed form.

**Draws are not steps.** Drawing never changes the order of the hand and waste together (the
*talon*), and does not affect any other move. So one step plays any talon card that drawing can
reach. Under `forced_foundations` a drawn card may be forced up, so there each draw is a step.
Where passes are limited, a redeal is a step.

**Under `partial_runs`, columns are two sets**: their cards, and their heads. A run can hop between
twins, so a pair has a card that can be uncovered whenever it has more cards in the columns than
there are cards lying on it, and then either twin will do. These *loose* columns can promise too
much, because a column of 26 or more cannot move onto itself. They never promise too little, so a
loss is still proved. A win that cannot be written out is searched for again in *exact* columns.

**The order of the columns is forgotten**, even in exact ones, where `crossed` records which twin
each card lies on. Forced moves only uncover cards, so in any order they end in the same piles.
"""

from __future__ import annotations

from typing import NamedTuple

from .bits import ALL, BASE_CARDS, children, next_up, pairs, parents, tops, twins
from .jit import Ints, count, helper, lowest

# A step is kind * 64 + card. ONTO puts a card on `parents(card)`, ACROSS on that one's twin.
# UNDER is a grace under the head `children(card)`, UNDER_ACROSS under that one's twin.
UP, ONTO, ACROSS, GAP, UNDER, UNDER_ACROSS, TURN = range(7)
NEVER, FROM_WASTE, FROM_ANYWHERE = range(3)
OFFSETS = 35
# Enough to go through the hand twice, a card at a time.
MOST_TURNS = 72

# Where each table starts in `Deal.tables`.
HEEL, EARLIER, REACH = 0, 15, 67


class Deal(NamedTuple):
    """What no move changes.

    `tables[HEEL + n]` is the heel when it has n cards. `tables[EARLIER + card]` is the talon cards
    that are drawn before that card. Bit i of `tables[REACH + size * OFFSETS + offset]` says that
    drawing can bring the waste to i cards.
    """

    tables: Ints
    loose: bool
    partial_runs: bool
    heel_to_column: bool
    late_gaps: int
    forced: bool
    last_two_singly: bool
    build_on_base: bool
    draw_count: int
    count_passes: bool


class Layout(NamedTuple):
    """A position. `offset` is the size of the waste, and `heel` the size of the heel."""

    talon: int
    columns: int
    heads: int
    crossed: int
    heel: int
    offset: int
    grace: int
    redeals: int


@helper
def foundation_cards(deal: Deal, at: Layout) -> int:
    heel: int = deal.tables[HEEL + at.heel]
    return ALL ^ at.talon ^ at.columns ^ heel


@helper
def heel_top(deal: Deal, size: int) -> int:
    top: int = deal.tables[HEEL + size] ^ deal.tables[HEEL + max(size - 1, 0)]
    return top


@helper
def reach(deal: Deal, at: Layout) -> int:
    """The sizes that drawing can give the waste, as a set."""
    offsets: int = deal.tables[REACH + count(at.talon) * OFFSETS + at.offset]
    return offsets


@helper
def in_reach(deal: Deal, talon: int, cards: int, offsets: int) -> int:
    """Those of `cards` that top the waste at one of `offsets`."""
    found = 0
    cards &= talon
    while cards:
        card = lowest(cards)
        found |= (offsets >> count(talon & deal.tables[EARLIER + card]) + 1 & 1) << card
        cards &= cards - 1
    return found


@helper
def covered(lying: int, crossed: int) -> int:
    """The cards that `lying` lie on, in exact columns."""
    return parents(lying & ~crossed) | twins(parents(lying & crossed))


@helper
def uncoverable(columns: int, lying: int) -> int:
    """The pairs that have more cards in `columns` than cards `lying` on them."""
    one = parents(lying)
    return columns & (~pairs(one) | twins(columns) & ~(one & twins(one)))


@helper
def uncovered(deal: Deal, at: Layout) -> int:
    """The column cards that are feet or, in loose columns, can become feet."""
    lying = at.columns & ~at.heads
    if deal.loose:
        return uncoverable(at.columns, lying)
    return at.columns & ~covered(lying, at.crossed)


@helper
def own_column(at: Layout, foot: int) -> int:
    """The exact column that ends in `foot`."""
    column = foot
    while not foot & at.heads:
        foot = twins(parents(foot)) if foot & at.crossed else parents(foot)
        column |= foot
    return column


@helper
def legal_steps(deal: Deal, at: Layout) -> tuple[int, int, int, int, int, int]:
    """For each kind of step, the cards that can make it, were every talon card in reach."""
    up = foundation_cards(deal, at)
    top = heel_top(deal, at.heel)
    feet = uncovered(deal, at)
    buildable = ALL if deal.build_on_base else ALL ^ BASE_CARDS
    graces = tops(up) if at.grace else 0

    sent = next_up(up) & (feet | top | at.talon)
    movers = at.talon | graces
    if deal.heel_to_column:
        movers |= top
    if at.heads & at.heads - 1:
        movers |= at.columns if deal.partial_runs and not deal.loose else at.heads
    fits = children(feet & buildable)
    onto, across = fits & movers, twins(fits) & movers
    if deal.loose:
        onto, across = onto | across, 0
    elif count(at.columns) >= 26:
        # So long a column may fit on its own foot.
        while feet:
            foot = feet & -feet
            onto &= ~(children(foot) & own_column(at, foot))
            across &= ~(twins(children(foot)) & own_column(at, foot))
            feet ^= foot

    gap = 0
    if deal.late_gaps != NEVER and count(at.heads) < 4:
        gap = at.talon | (at.columns ^ at.heads if deal.late_gaps == FROM_ANYWHERE else 0)
    bears = parents(at.heads)
    graces &= buildable
    return sent, onto, across, gap, graces & bears, graces & twins(bears)


@helper
def can_turn(deal: Deal, at: Layout) -> bool:
    """Whether TURN, a draw or a redeal, is a step here."""
    if deal.forced and at.offset < count(at.talon):
        return True
    return at.offset > 0 and (at.redeals > 0 if deal.count_passes else deal.forced)


@helper
def cards_turned(deal: Deal, hand: int) -> int:
    if hand >= deal.draw_count:
        return deal.draw_count
    return 1 if deal.last_two_singly else hand


@helper
def draws_between(deal: Deal, size: int, offset: int, wanted: int) -> int:
    """The draws and redeals that bring the waste from `offset` cards to `wanted`."""
    moves = 0
    while offset != wanted:
        offset = 0 if offset == size else offset + cards_turned(deal, size - offset)
        moves += 1
    return moves


@helper
def play(deal: Deal, at: Layout, step: int) -> Layout:
    """The layout after a legal step, with its refills and forced moves."""
    talon, columns, heads, crossed, heel, offset, grace, redeals = at
    kind, card = step >> 6, 1 << (step & 63)
    if kind == TURN:
        if deal.forced and offset < count(talon):
            offset += cards_turned(deal, count(talon) - offset)
            card = 0
        else:
            return Layout(talon, columns, heads, crossed, heel, 0, grace, max(redeals - 1, 0))
    while True:
        if card & talon:
            offset = count(talon & deal.tables[EARLIER + lowest(card)])
            talon ^= card
        elif card & columns:
            columns ^= card
            heads &= ~card
        elif card & deal.tables[HEEL + heel]:
            heel -= 1
        elif card:
            grace = 0

        if kind != UP:
            columns |= card
        if kind == GAP:
            heads |= card
        elif kind in (UNDER, UNDER_ACROSS):
            head = children(card) if kind == UNDER else twins(children(card))
            heads ^= card | head
            card = head
        if not deal.loose:
            crossed &= ~card
            if kind in (ACROSS, UNDER_ACROSS):
                crossed |= card

        if heel and count(heads) < 4:
            heads |= heel_top(deal, heel)
            columns |= heel_top(deal, heel)
            heel -= 1
        after = Layout(talon, columns, heads, crossed, heel, offset, grace, redeals)
        if not deal.forced:
            return after
        wanted = next_up(foundation_cards(deal, after))
        due = wanted & (heel_top(deal, heel) | uncovered(deal, after))
        due |= in_reach(deal, talon, wanted, 1 << offset)
        if not due:
            return after
        kind, card = UP, due & -due
