"""Relaxation: a cheap proof that a state is lost.

A *relaxation* is an easier game. In this one nothing is ever used up: a card may be built on a
column and also go up, and a card that could show once can show for ever. Planning calls that a
delete relaxation. No choice can then do harm, so there is nothing to search: each set below only
grows, and holds every card that any real line could put there. If a card cannot go up even so, the
state is a *dead end*.

The relaxed game can be held to a *case*, which is a set of assumptions about the real line.
`case_analysis` chooses those.
"""

from typing import NamedTuple

from .actions import NEVER
from .bitboards import (
    ALL,
    BASE_CARDS,
    FIRST_TWINS,
    LAST_CARDS,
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
from .intrinsics import count, lowest
from .jit import helper
from .state import (
    EARLIER,
    HEEL,
    OFFSETS,
    Problem,
    State,
    covered,
    foundation_cards,
    heel_top,
    talon_size,
)

# Kings and queens, when aces are the base. Building one pins its column until nearly the end.
HIGH_CARDS = LAST_CARDS | LAST_CARDS >> 2
# Bit n stands for the nth card of the talon.
_EVERY_THIRD = sum(1 << place for place in range(0, OFFSETS + 3, 3))


class Case(NamedTuple):
    """`later` cards go up for good after their twins do. High cards in `built` leave the talon
    for a column, and those in `unbuilt` do not."""

    later: int
    built: int
    unbuilt: int


# The cards that can go up, that can be in the columns and that can leave the talon, and the fewest
# that can be left in the heel.
Bounds = tuple[int, int, int, int]


@helper
def play_relaxed(problem: Problem, state: State, case: Case) -> tuple[bool, int, int, Bounds]:
    """Whether the relaxed game is lost, some pairs and some high cards, and how far it got.

    After a loss, they are those whose assumptions stood in the way. After a win, they are the
    first on which it had things both ways, and so are worth making an assumption about.
    """
    up = foundation_cards(problem, state)
    beyond_grace = up ^ tops(up) if state.grace else ALL
    settled = pairs(up & beyond_grace)
    later = case.later & ~settled | settled & ~up
    built, unbuilt = case.built & state.talon, case.unbuilt & state.talon
    buildable = ALL if problem.build_on_base else ALL ^ BASE_CARDS
    ever_heads = state.heads | problem.tables[HEEL + state.heel]

    heel, heads = state.heel, state.heads
    present = placed = state.columns  # Cards that can be in the columns, and that must have been.
    doubled = doubles(present)  # Pairs whose twins can both be there at once.
    arrived = under = vacated = 0  # New feet. Graces under a head, and those that it can leave.
    freed, loosened = 0, problem.loose  # Talon cards that can be played, and that can surely show.
    showing = _stops(problem, state)
    open_pairs = open_cards = 0
    while True:
        before = up, present, doubled, arrived, vacated, freed, heel
        graces = up & ~beyond_grace
        lying = state.columns & ~state.heads & ~up
        if problem.partial_runs:
            loaded = parents(lying)
            feet = (state.columns | arrived) & ~pairs(loaded) | doubled & ~doubles(loaded)
        else:
            feet = arrived | state.columns & ~covered(lying, state.crossed)
        fits = pairs(children(feet & buildable))

        # A grace under a head pins nothing, and can take a card once that head has gone up. So
        # for such a card, a case says only what happens until then.
        excused = pairs(children(vacated))
        pinning, barred = built & ~up & ~excused, unbuilt & ~excused
        pinned_now = _pinned(lying, heads | vacated)
        pinned = pinned_now | _pinned(pinning, ever_heads)
        # A pinned card may go up if the grace can fetch it back, but nothing may follow it.
        held = successors(pinned & later) & ~BASE_CARDS if state.grace else pinned & later
        up_next = up | next_up(up) & ~held

        playable = state.talon & (fits & ~barred | up_next)
        freed, loosened, showing = _draw(problem, state, playable, freed, loosened, showing)
        open_cards = open_cards or freed & ~up_next & HIGH_CARDS & ~(built | unbuilt)

        top, staying = heel_top(problem, heel), placed & ~up
        if top or problem.late_gaps != NEVER:
            links, double_links = present & buildable, doubled & buildable
            gap = _fewest_columns(staying, links, double_links) < 4
            if gap and not top:
                break  # A gap takes any card.
            leaves = top if gap else 0
            if problem.heel_to_column:
                leaves |= top & fits & (~twins(staying) | children(doubled))
            if top & up_next & ~leaves:
                # When it goes up, the cards before it in its suit can link no column.
                gone = _before_in_suit(top)
                if _fewest_columns(staying, links & ~gone, double_links & ~pairs(gone)) <= 4:
                    leaves = top
            if leaves:
                heel -= 1
                arrived |= top
                heads |= top
                placed |= top
        if not top | lying & LAST_CARDS | pinning | state.talon & ~freed:
            break  # Nothing is left that could block.

        under |= graces & buildable & pairs(parents(heads))
        vacated = under & pairs(parents(heads & up))
        arrived |= fits & (freed & ~barred | graces) | vacated
        present |= arrived | under
        on_a_parent = pairs(heads | under) & children(pairs(present) & buildable)
        doubled |= doubles(present) & (children(doubled & buildable) | on_a_parent)
        doubled |= doubles(heads | under)
        up |= up_next & (feet | freed)
        up_for_good = predecessors(up) if state.grace else up
        open_pairs = open_pairs or doubles(up_for_good) & pinned & ~pairs(later) & ~settled

        if before == (up, present, doubled, arrived, vacated, freed, heel):
            stopped = next_up(up) & held & (feet | state.talon | top)
            holders = predecessors(stopped) if state.grace else stopped
            blamed = fits & barred & ~arrived
            while pinning:
                card = pinning & -pinning
                pinning ^= card
                if _pinned(card, ever_heads) & holders & ~pinned_now:
                    blamed |= card
            return True, pairs(holders) & ~settled, blamed, (up, present, freed, heel)
    return False, open_pairs, open_cards, (ALL, ALL, ALL, 0)


@helper
def _stops(problem: Problem, state: State) -> int:
    """The sizes at which drawing can leave the waste, while no card is played."""
    drawn = -1 if problem.draw_count == 1 else _EVERY_THIRD
    again = drawn if state.redeals > 0 or not problem.count_passes else 0
    return drawn << state.offset | 1 << talon_size(problem, state.talon) | again


@helper
def _draw(
    problem: Problem, state: State, playable: int, freed: int, loosened: int, showing: int
) -> tuple[int, int, int]:
    """Free each playable talon card that can show.

    A card shows if a draw stops at it, if the card on it is played, or if cards played before it
    shift it to the end of a three. Two of those can shift it anywhere. Under `last_two_singly` it
    also shows if a draw stops just short of it, with at most one card behind it.
    """
    redeals = state.redeals > 0 or not problem.count_passes
    waiting = playable & ~freed
    while waiting & ~loosened:
        card = lowest(waiting & ~loosened)
        waiting ^= 1 << card
        earlier = state.talon & problem.tables[EARLIER + card]
        place = count(earlier) + 1
        shift = count(freed & earlier) if redeals else 0
        singly = (
            problem.last_two_singly and talon_size(problem, state.talon & ~freed & ~earlier) <= 2
        )
        if (
            showing >> place & 1
            or 0 < place % 3 <= shift
            or (singly and shift | showing >> place - 1 & 1)
        ):
            freed |= 1 << card
            showing |= 1 << place - 1
            if shift:
                loosened |= state.talon & ~earlier
    return freed | waiting, loosened, showing


@helper
def _pinned(lying: int, heads: int) -> int:
    """The pairs that must keep a twin in the columns while these cards lie there.

    Those are their parents, the parents' parents, and so on up to a pair that may hold a head.
    Adding a bit to a run of ones carries it to the end of the run, so one sum climbs every chain.
    """
    loaded, headless = pairs(parents(lying)), ALL ^ pairs(heads)
    climbed = headless + (loaded & headless & FIRST_TWINS)
    round_the_ring = headless + (climbed >> 52)
    return pairs(loaded | (climbed ^ headless | round_the_ring ^ headless) & ALL)


@helper
def _fewest_columns(cards: int, links: int, double_links: int) -> int:
    """The columns that `cards` need, with `links` to join them. Twins need a chain each."""
    return _chains(pairs(links), cards) + _chains(double_links, doubles(cards))


@helper
def _before_in_suit(card: int) -> int:
    cards = 0
    while card:
        card = predecessors(card)
        cards |= card
    return cards


@helper
def _chains(links: int, cards: int) -> int:
    """How many unbroken runs of the pairs in `links` hold some of `cards`."""
    climbed = links + (cards & links)
    return count(climbed + (climbed >> 52) & ALL & ~links)
