"""Case analysis: proving a state lost by showing that the relaxed game is lost in every case.

The relaxed game has things both ways. It builds a king on an ace and also sends both aces of that
colour up. A real line must choose, so there are two kinds of question with which to split it:

- Which twin of this pair goes up later? While the pair is pinned, that one cannot go up.
- Is this high card built on a column? If not, it must go up from the talon. If so, it pins every
  pair from its parents to a head, from now until it goes up.

The answers assumed so far are the *trail*. While the relaxed game is won by having something both
ways, that question is added, with its first answer. When it is lost, the latest assumption that is
to blame gets its second answer, and those after it are dropped: this is conflict-directed
backjumping. If none is left to change, every case is lost.

A case that is lost here is lost in every state that follows. So each node keeps its trail, and its
children carry on from there. That makes most states cost one or two relaxed games.
"""

from .actions import NEVER
from .intrinsics import count, lowest
from .jit import Ints, helper
from .relaxation import HIGH_CARDS, Case, play_relaxed
from .state import Problem, State
from .transposition import TRAIL_LENGTH, assume, assumption, inherit_trail

# An assumption's low bit is its answer. It is _LATER + the card that goes up later, or else
# _BUILT + twice a high card's bit in `_packed`, + 1 if that card is built.
_LATER, _BUILT = 2, 54
# A state that needs more is kept, and its children go on with the work.
_MOST_GAMES = 200


@helper
def every_case_is_lost(problem: Problem, state: State, nodes: Ints, node: int) -> bool:
    """Carry on from the node's trail. If some case is not lost, leave that one there."""
    if problem.late_gaps != NEVER and count(state.heads) < 4:
        # A gap takes any card and pins nothing, so a case holds only until there is one.
        inherit_trail(nodes, node, 0)
        return False
    # The questions that have been blamed. A second answer from the parent may rest on any before.
    depth = asked = suspects = 0
    while depth < TRAIL_LENGTH and assumption(nodes, node, depth):
        asked |= _question(assumption(nodes, node, depth))
        if assumption(nodes, node, depth) & 1:
            suspects = asked
        depth += 1

    for _ in range(_MOST_GAMES):
        lost, pairs, cards, _ = play_relaxed(problem, state, _case(nodes, node, depth))
        if lost:
            blamed = pairs | _packed(cards) << 52
            suspects |= blamed
            depth = _backjump(nodes, node, depth, blamed, suspects)
            if not depth:
                return True
        elif pairs | cards and depth < TRAIL_LENGTH:
            code = _LATER + lowest(pairs) if pairs else _BUILT + 2 * lowest(_packed(cards))
            assume(nodes, node, depth, code)
            depth += 1
        else:
            break
    return False


@helper
def _backjump(nodes: Ints, node: int, depth: int, blamed: int, suspects: int) -> int:
    """Go on to the next case that may not be lost, and return its depth, or 0 if there is none."""
    for last in range(depth - 1, -1, -1):
        code = assumption(nodes, node, last)
        assume(nodes, node, last, 0)
        if not _question(code) & blamed:
            continue
        if code & 1:  # Both answers lose, so whatever refuted the first shares the blame.
            blamed |= suspects
            continue
        # What was never blamed is dropped. It will be asked again if it comes to matter.
        kept = 0
        for place in range(last):
            earlier = assumption(nodes, node, place)
            assume(nodes, node, place, 0)
            if _question(earlier) & suspects:
                assume(nodes, node, kept, earlier)
                kept += 1
        assume(nodes, node, kept, code | 1)
        return kept + 1
    return 0


@helper
def _case(nodes: Ints, node: int, depth: int) -> Case:
    later = built = unbuilt = 0
    for place in range(depth):
        code = assumption(nodes, node, place)
        if code < _BUILT:
            later |= 1 << code - _LATER
        elif code & 1:
            built |= 1 << (code - _BUILT >> 1)
        else:
            unbuilt |= 1 << (code - _BUILT >> 1)
    return Case(later, _unpacked(built), _unpacked(unbuilt))


@helper
def _question(code: int) -> int:
    """A bit that is the same for both answers: a pair's first twin, or 52 + a packed card's."""
    return 1 << (code - _LATER & ~1 if code < _BUILT else 52 + (code - _BUILT >> 1))


@helper
def _packed(high_cards: int) -> int:
    """The eight high cards as one byte."""
    return high_cards >> 22 & 15 | high_cards >> 44 & 240


@helper
def _unpacked(byte: int) -> int:
    return (byte << 22 | byte << 44) & HIGH_CARDS
