"""Actions, the kernel's packed moves: which are legal, and what each does to a state.

These are the model's rules again, written for speed. Every win found with them is replayed through
the model.
"""

from .bitboards import ALL, BASE_CARDS, children, next_up, parents, tops, twins
from .intrinsics import count, lowest
from .jit import helper
from .loose_cards import handed_back
from .state import EARLIER, HEEL, Problem, State, foundation_cards, heel_top, uncovered
from .talon import cards_turned, in_reach

# An action is kind * 64 + card. ONTO puts a card on `parents(card)`, ACROSS on that one's twin.
# UNDER is a grace under the head `children(card)`, UNDER_ACROSS under that one's twin.
UP, ONTO, ACROSS, GAP, UNDER, UNDER_ACROSS, TURN = range(7)
# What may fill a gap once the heel is gone.
NEVER, FROM_WASTE, FROM_ANYWHERE = range(3)
# For each kind of action but TURN, a bitboard of the cards that can make it.
Actions = tuple[int, int, int, int, int, int]


@helper
def legal_actions(problem: Problem, state: State) -> Actions:
    """For each kind of action, the cards that can make it, were every talon card in reach."""
    up = foundation_cards(problem, state)
    top = heel_top(problem, state.heel)
    feet = uncovered(problem, state)
    buildable = ALL if problem.build_on_base else ALL ^ BASE_CARDS
    graces = tops(up) if state.grace else 0
    runs = (feet if problem.only_foot else state.columns) & ~state.heads

    sent = next_up(up) & (feet | top | state.talon)
    movers = state.talon | graces
    if problem.heel_to_column:
        movers |= top
    if state.heads & state.heads - 1:
        movers |= state.heads | (runs if problem.partial_runs and not problem.abstract else 0)
    fits = children(feet & buildable)
    onto, across = fits & movers, twins(fits) & movers
    if problem.abstract:
        onto, across = onto | across, 0
    elif count(state.columns) >= 26:
        # So long a column may fit on its own foot.
        while feet:
            foot = feet & -feet
            onto &= ~(children(foot) & _own_column(state, foot))
            across &= ~(twins(children(foot)) & _own_column(state, foot))
            feet ^= foot

    splits = runs if problem.late_gaps == FROM_ANYWHERE else 0
    gap = state.talon | splits if problem.late_gaps != NEVER and count(state.heads) < 4 else 0
    bears = parents(state.heads)
    graces &= buildable
    return sent, onto, across, gap, graces & bears, graces & twins(bears)


@helper
def _own_column(state: State, foot: int) -> int:
    """The exact column that ends in `foot`."""
    column = foot
    while not foot & state.heads:
        foot = twins(parents(foot)) if foot & state.crossed else parents(foot)
        column |= foot
    return column


@helper
def play(problem: Problem, state: State, action: int) -> State:
    """The state after a legal action, with its refills and forced moves."""
    talon, columns, heads, crossed, heel, offset, grace, redeals = state
    kind, card = action >> 6, 1 << (action & 63)
    if kind == TURN:
        if problem.forced and offset < count(talon):
            offset += cards_turned(problem, count(talon) - offset)
            card = 0
        else:
            return State(talon, columns, heads, crossed, heel, 0, grace, max(redeals - 1, 0))
    is_supply = False
    while True:
        if card & talon:
            talon ^= card
            if card & problem.loose:
                is_supply = True
            else:
                offset = count(talon & problem.tables[EARLIER + lowest(card)])
        elif card & columns:
            columns ^= card
            heads &= ~card
        elif card & problem.tables[HEEL + heel]:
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
        if not problem.abstract:
            crossed &= ~card
            if kind in (ACROSS, UNDER_ACROSS):
                crossed |= card

        if heel and count(heads) < 4:
            heads |= heel_top(problem, heel)
            columns |= heel_top(problem, heel)
            heel -= 1
        after = State(talon, columns, heads, crossed, heel, offset, grace, redeals)
        if not problem.forced:
            return handed_back(problem, after) if problem.loose and not is_supply else after
        wanted = next_up(foundation_cards(problem, after))
        due = wanted & (heel_top(problem, heel) | uncovered(problem, after))
        due |= in_reach(problem, talon, wanted, 1 << offset)
        if not due:
            return after
        kind, card = UP, due & -due
