"""Lookahead for a player who cannot see under the heel: the ways of getting its top card off.

They are found in the kernel's states, which is far quicker than in the model. Nothing here looks at
the order of the cards under the top one, until `Lookahead.probe` is given an order to try.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property, partial, reduce
from typing import cast

from ..model import Card, Position
from ..model.cards import Pile
from ..model.reachability import talon
from .driver import Path, Result, nearest_reveals, search
from .encode import bit_numbers, cards_by_bit, encode, set_heel, uncompiled
from .kernel.actions import TURN, legal_actions, play
from .kernel.best_first import QUICK
from .kernel.intrinsics import lowest
from .kernel.state import Problem, State, heel_top
from .kernel.talon import in_reach, reach
from .pausing import checkpoint


class Lookahead:
    """Where a path leads from a position. Two are equal if they lead to the same place."""

    def __init__(
        self, position: Position, path: Path = (), like: "Lookahead | None" = None
    ) -> None:
        self.position, self.path = position, path
        self.problem: Problem
        self.root: State
        self.problem, self.root = (like.problem, like.root) if like else encode(position)
        self.plain: Problem = like.plain if like else uncompiled(self.problem)

    def reveals(self, max_states: int, most: int) -> list["Lookahead"]:
        """The nearest lookaheads, from the position, in which the heel's top card has gone."""
        paths = nearest_reveals(self.problem, self.root, max_states, most)
        return [Lookahead(self.position, path, self) for path in paths]

    def probe(self, hidden: Pile, max_states: int) -> Result:
        """A quick search from the path's end, with these cards at the bottom of the heel."""
        checkpoint()
        heel = hidden + self.position.heel[len(hidden) :]
        problem = self.problem._replace(tables=copy(self.problem.tables))
        set_heel(problem, heel, self.position.base)
        end, last = self._before_luck
        if last is not None:
            end = play(uncompiled(problem), end, last)
        return search(problem, end, max_states, with_path=False, order=QUICK)

    @cached_property
    def end(self) -> State:
        return self._follow(self.path)

    @cached_property
    def plays(self) -> list[Card]:
        """The cards that the path moves."""
        cards = cards_by_bit(self.position.base)
        return [cards[action & 63] for action in self.path if action >> 6 != TURN]

    def _follow(self, path: Path) -> State:
        return reduce(partial(play, self.plain), path, self.root)

    @cached_property
    def _before_luck(self) -> tuple[State, int | None]:
        """The end or, if what the last action forces up depends on the heel, the step to it."""
        if self.problem.forced and self.path:
            return self._follow(self.path[:-1]), self.path[-1]
        return self.end, None

    @cached_property
    def _key(self) -> tuple[object, ...]:
        state, last = self._before_luck
        position, number = self.position, bit_numbers(self.position.base)
        row = tuple(card for card in cast(Pile, talon(position)) if state.talon >> number[card] & 1)
        return state, last, row, position.heel[: state.heel], position.base, self.problem[1:]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lookahead) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key[0])


def undominated(lookaheads: Sequence[Lookahead]) -> Iterator[Lookahead]:
    """Those that are not just an earlier one with plays that could wait. Shortest go first."""
    offsets: dict[tuple[int, ...], int] = {}
    for lookahead in lookaheads:
        if lookahead.problem.forced:  # Putting a play off would change what is forced.
            yield lookahead
            continue
        problem, end = lookahead.plain, lookahead.end
        known = offsets.get(_without_offset(end))
        if known is None or reach(problem, end) & ~known:
            yield lookahead
        has_longer = len(lookahead.path) < len(lookaheads[-1].path)
        for state in (end, *(_blind_successors(problem, end) if has_longer else ())):
            key = _without_offset(state)
            offsets[key] = offsets.get(key, 0) | reach(problem, state)


def _without_offset(state: State) -> tuple[int, ...]:
    return (*state[:5], state.grace, state.redeals)


def _blind_successors(problem: Problem, state: State) -> Iterator[State]:
    """The states one play on, leaving the heel alone."""
    actions = legal_actions(problem, state)
    drawable = in_reach(
        problem, state.talon, actions[0] | actions[1] | actions[2], reach(problem, state)
    )
    movable = (~state.talon | drawable) & ~heel_top(problem, state.heel) & ~state.heads
    for kind, cards in enumerate(actions):
        cards &= movable
        while cards:
            yield play(problem, state, kind << 6 | lowest(cards))
            cards &= cards - 1
