"""Dominances: actions that the search may leave out, because another is at least as good.

Each rule keeps at least one win, if there is any, and its docstring says why. A *safe move*
dominates every other, so it is made at once. The other rules put an action off until it is needed.

No rule makes a talon card's move compulsory, because taking a card shifts every later three. None
applies under `forced_foundations`, where putting a move off changes what is forced.

A card's *children* are the two that fit on it, and a *pair* is a card and its twin. A pair has a
*free card* if one of the two is uncovered, so that a child can be built there.
"""

from .actions import FROM_ANYWHERE, NEVER, Actions, legal_actions
from .bitboards import ALL, BASE_CARDS, children, next_up, pairs, parents, twins
from .intrinsics import count
from .jit import helper
from .loose_cards import with_supply_put_off
from .state import Problem, State, foundation_cards, heel_top, uncovered
from .talon import in_reach, reach


@helper
def undominated_actions(problem: Problem, state: State, tried: int) -> Actions:
    """The cards worth moving, for each kind of action. Talon cards at `tried` offsets are done."""
    sent, onto, across, gap, under, under_across = legal_actions(problem, state)
    playable, untried = sent | onto | across | gap, reach(problem, state) & ~tried
    building = allowed = ALL ^ state.talon | in_reach(problem, state.talon, playable, untried)
    if not problem.forced:
        # With the grace in hand nothing is safe: it can fetch back a card that seems done with.
        safe = 0 if state.grace else sent & _safe_to_send_up(problem, state)
        at_once = safe & ~state.talon & ~problem.loose
        if at_once:
            return at_once & -at_once, 0, 0, 0, 0, 0
        building &= ~_dominated_merges(problem, state)
        if problem.loose:
            # The rules below wait for cards to be in place, which supply would never be.
            rising, linking = with_supply_put_off(problem, state)
            building &= linking
            return sent & allowed & rising, onto & building, across & building, 0, 0, 0
        building &= ~safe
        if problem.abstract and state.grace:
            onto &= ~_dominated_graces(problem, state, onto)
            under &= _undominated_unders(problem, state, False)
            under_across &= _undominated_unders(problem, state, True)
        elif problem.abstract and gap & state.columns:
            gap &= ~_dominated_splits(problem, state, gap & state.columns)
    return sent & allowed, onto & building, across & building, gap & building, under, under_across


@helper
def _safe_to_send_up(problem: Problem, state: State) -> int:
    """The cards that no win needs to build on, which can go up as soon as they may.

    Nothing can lie on a card whose children are both up, or on a base card without
    `build_on_base`. Nor need anything lie on a card whose children are safe themselves and can
    go up: wherever a win builds such a child, it can send it up instead. A safe card is no use
    for holding a column open either, since the heel card that replaces it can move as before.
    """
    up = foundation_cards(problem, state)
    near = up | next_up(up)
    ready = near & twins(near)
    safe = parents(up & twins(up))
    if not problem.build_on_base:
        safe |= BASE_CARDS
    safe |= parents(safe & ready)
    return safe | parents(safe & ready)


@helper
def _dominated_merges(problem: Problem, state: State) -> int:
    """Once the heel is gone, joining two columns only covers a foot and makes a gap.

    So it can wait until there is no other gap, and for ever if gaps cannot be filled.
    """
    wants_no_gap = problem.late_gaps == NEVER or count(state.heads) < 4
    return state.heads if not state.heel and wants_no_gap else 0


@helper
def _dominated_splits(problem: Problem, state: State, splits: int) -> int:
    """Moving a run to a gap only uncovers a card, so it can wait until that card is wanted.

    That is when its pair has no free card, and either the run's twin is there to take its place or
    one of the pair can go up.
    """
    comers = state.heads | in_reach(problem, state.talon, twins(splits), reach(problem, state))
    wanted = next_up(foundation_cards(problem, state)) & state.columns
    free = pairs(uncovered(problem, state))
    return splits & ~(pairs(comers | children(wanted)) & ~children(free))


@helper
def _dominated_graces(problem: Problem, state: State, onto: int) -> int:
    """A grace onto a foot only gives its pair a free card, so it can wait until one is wanted.

    That is when the pair has none, and either a child is there to be built or the twin can go up.
    Waiting is possible: the win that graced sooner could neither cover that card on its foundation
    nor use the foot that it lay on.
    """
    up = foundation_cards(problem, state)
    graces = onto & up & ~pairs(uncovered(problem, state))
    comers = pairs(children(graces))
    drawable = in_reach(problem, state.talon, comers, reach(problem, state))
    in_play = heel_top(problem, state.heel) | state.heads | drawable
    return up & ~(graces & pairs(parents(comers & in_play) | next_up(up) & state.columns))


@helper
def _undominated_unders(problem: Problem, state: State, across: bool) -> int:
    """A grace under a head changes nothing until the column moves or the old head leaves it.

    So it can wait until the graced card fits on a foot, or the head can go up or move to a gap.
    """
    if not state.heel and problem.late_gaps == FROM_ANYWHERE:
        return ALL
    feet = uncovered(problem, state)
    vacated = parents(next_up(foundation_cards(problem, state)) & feet)
    return children(pairs(feet)) | (twins(vacated) if across else vacated)
