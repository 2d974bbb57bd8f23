"""Why a position is lost: the cards that are in the way, or else how far a line can get.

A search plays every legal action, with no reduction that holds only for wins. It stops at each dead
end, whose relaxed game bounds what could still happen there. A card that moves in no state, and
within no bound, can never move. This runs as plain Python, so every host gives the same words.
"""

from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from ..model import PACK, Card, Move, Position
from ..wording import listed
from .decode import moves_of
from .encode import cards_by_bit, encode, uncompiled
from .kernel.bitboards import ALL
from .kernel.relaxation import Case, play_relaxed
from .kernel.state import State, foundation_cards
from .paths import onward

PROOF_STATES, LINE_STATES = 3000, 2000
MOST_NAMED = 3


class Loss(NamedTuple):
    """The `reason` names the `cards` that are in the way, or else tells of the `line`."""

    reason: str
    cards: tuple[Card, ...] = ()
    line: tuple[Move, ...] = ()


class Limits(NamedTuple):
    """What no line can do."""

    never_up: set[Card]
    never_in_a_column: set[Card]
    never_from_the_hand: list[Card]
    heel: tuple[Card, ...]
    """The cards that stay in the heel."""


@lru_cache(maxsize=16)
def why_lost(position: Position) -> Loss:
    """For a position that has been proved lost."""
    found = limits(position)
    if found and found.heel:
        return _stuck_in_the_heel(position, found)
    if found and (cards := found.never_from_the_hand[:MOST_NAMED]):
        they = "they show, they have" if cards[1:] else "it shows, it has"
        stuck = f"{_named(cards)} can never be played from the hand"
        return Loss(f"{stuck}: if ever {they} nowhere to go.", tuple(cards))
    if found:
        first = min(found.never_up, key=lambda card: (_height(position, card), card))
        return Loss(
            f"{first.symbol} can never go up: it is never free when its turn comes.", (first,)
        )
    score, line = _best_line(position)
    return Loss(f"The best line that was found gets {score} of the 52 cards up.", line=line)


def limits(position: Position) -> Limits | None:
    """None if every card may go up in some line or other, or if there are too many to try."""
    problem, root = encode(position)
    problem, seen, waiting = uncompiled(problem), {root}, [root]
    up = in_columns = freed = 0
    heel = root.heel
    while waiting:
        state = waiting.pop()
        is_lost, _, _, bounds = play_relaxed(problem, state, Case(0, 0, 0))
        if not is_lost:
            bounds = 0, 0, 0, state.heel
            fresh = [after for _, after in onward(problem, state) if after not in seen]
            seen.update(fresh)
            waiting += fresh
        up |= bounds[0] | foundation_cards(problem, state)
        in_columns |= bounds[1] | state.columns
        freed |= bounds[2] | root.talon ^ state.talon
        heel = min(heel, bounds[3])
        if up == ALL or len(seen) - len(waiting) > PROOF_STATES:
            return None

    def lacking(cards: int) -> set[Card]:
        return {card for bit, card in cards_by_bit(position.base).items() if not cards >> bit & 1}

    unplayed = sorted(lacking(freed) & {*position.hand, *position.waste})
    unplayed.sort(key=lambda card: _height(position, card))
    return Limits(lacking(up), lacking(in_columns), unplayed, position.heel[:heel])


def _stuck_in_the_heel(position: Position, found: Limits) -> Loss:
    *under, card = found.heel
    rules = position.rules
    parents = [each for each in PACK if rules.heel_to_column and position.builds_on(card, each)]
    earlier = [
        each
        for each in sorted(PACK, key=lambda each: _height(position, each))
        if each.suit == card.suit and _height(position, each) < _height(position, card)
    ]
    # The plainest obstacle is best.
    blocks = [*filter(under.__contains__, reversed(earlier))]
    blocks += [*filter(found.never_from_the_hand.__contains__, earlier)]
    blocks = [*blocks, *filter(found.never_up.__contains__, earlier), *reversed(earlier)][:1]

    def trouble(each: Card) -> tuple[str, str]:
        if each in under:
            return "lies under it", "lie under it"
        if each in found.never_from_the_hand:
            return ("can never be played from the hand",) * 2
        if each in blocks:
            return ("can never go up" if each in found.never_up else "cannot go up in time",) * 2
        if each in found.never_in_a_column:
            return ("can never reach a column",) * 2
        return "is never free for it", "are never free for it"

    cards = [*parents, *blocks]
    groups = {kind: [c for c in cards if trouble(c) == kind] for kind in map(trouble, cards)}
    facts = [f"{_named(group)} {verbs[len(group) > 1]}" for verbs, group in groups.items()]
    needs = [f"{_named(parents, 'or')} to lie on"] if parents else []
    needs += [f"{_named(blocks)} to go up first"] if blocks else []
    depth = len(position.heel) - len(found.heel)
    where = f", which is {depth + 1} down," if depth else ""
    return Loss(
        f"{card.symbol}{where} can never leave the heel: "
        f"{listed([*facts, 'no column can be cleared'], None)}. "
        f"It needs {', or '.join([*needs, 'a gap'])}.",
        (card, *cards),
    )


def _best_line(position: Position) -> tuple[int, tuple[Move, ...]]:
    """Best first, by the cards that are off the foundations and those that are hard to get at."""
    problem, root = encode(position, exact=True)
    problem, paths = uncompiled(problem), {root: tuple[int, ...]()}
    frontier = [(0, 0, root)]

    def left(state: State) -> int:
        return (state.talon | state.columns).bit_count() + state.heel

    for _ in range(LINE_STATES):
        if not frontier:
            break
        *_, state = heappop(frontier)
        for action, after in onward(problem, state):
            if after not in paths:
                paths[after] = (*paths[state], action)
                work = left(after) + after.talon.bit_count() + 2 * after.heel
                heappush(frontier, (work, len(paths[after]), after))
    best = min(paths, key=lambda state: (left(state), len(paths[state])))
    return len(PACK) - left(best), moves_of(position, paths[best], abstract=False)[0]


def _height(position: Position, card: Card) -> int:
    return (card.rank - position.base) % 13


def _named(cards: list[Card], word: str = "and") -> str:
    return listed([card.symbol for card in cards], None, word)
