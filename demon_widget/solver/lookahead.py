"""Lookahead for a player who cannot see under the heel: the ways of getting its top card off.

They are found in the kernel's states, which is far quicker than in the model. A lookahead knows
nothing of the order of the cards under the top one, and is given an order to try.
"""

from copy import copy
from functools import cached_property, partial
from itertools import accumulate, combinations
from typing import cast

from ..model import Move, Position
from ..model.cards import Pile
from ..model.reachability import talon
from .driver import Path, Result, nearest_reveals, search
from .encode import bit_numbers, encode, set_heel, uncompiled
from .kernel.actions import TURN, UP, play
from .kernel.best_first import QUICK
from .kernel.state import Problem, State
from .kernel.talon import reach
from .paths import action_of, replayed
from .pausing import checkpoint


class Lookahead:
    """Where a path leads from a position. Two are equal if they lead to the same place."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.problem, self.root = encode(position)
        self.plain = uncompiled(self.problem)
        self.path: Path = ()
        self.end = self._before_luck = self.root

    def along(self, path: Path) -> "Lookahead | None":
        """Another path from the same position, if it is legal and only its last action reveals."""
        before = replayed(self.plain, self.root, path[:-1])
        end = before and before.heel == self.root.heel and replayed(self.plain, before, path[-1:])
        if not (before and end):
            return None
        other = copy(self)
        vars(other).pop("_key", None)
        # What the last action forces up may depend on the heel.
        other.path, other.end, other._before_luck = (
            path,
            end,
            before if self.problem.forced else end,
        )
        return other

    def action(self, move: Move) -> int:
        """The action for a move that is legal in the position."""
        return action_of(self.problem, self.position, move)

    @property
    def plays(self) -> set[int]:
        """The bit of each card that the path moves."""
        return {action & 63 for action in self.path if action >> 6 != TURN}

    @property
    def undoes_itself(self) -> bool:
        """Whether the path sends a card up and fetches it back."""
        plays = [action for action in self.path if action >> 6 != TURN]
        return any(one == UP << 6 | later & 63 for one, later in combinations(plays, 2))

    def nearest_reveals(self, max_states: int, most: int) -> list[Path]:
        """The shortest ways on until the heel's top card has gone, less all that can wait."""
        ways = nearest_reveals(self.problem, self.end, max_states, most)
        return [self.pruned(self.path + way) for way in ways]

    def pruned(self, path: Path) -> Path:
        """A path to a reveal, less the plays that can wait until after it."""
        return self._without_what_can_wait(self.plain, path, ())

    def probe(self, hidden: Pile, max_states: int, *, with_path: bool = False) -> Result:
        """A quick search from the path's end, with these cards at the bottom of the heel."""
        checkpoint()
        problem, end = self._with_heel(hidden), self._before_luck
        if problem.forced and self.path:
            end = play(uncompiled(problem), end, self.path[-1])
        return search(problem, end, max_states, with_path=with_path, order=QUICK)

    def start_of_win(self, hidden: Pile, win: Path) -> Path:
        """This path and a win from its end, as far as the first reveal, less all that can wait.

        No hidden card has shown by then, so those are plays that a fair player could make.
        """
        problem, path = uncompiled(self._with_heel(hidden)), self.path + win
        states = accumulate(path, partial(play, problem), initial=self.root)
        length = next(made for made, state in enumerate(states) if state.heel < self.root.heel)
        # Two more plays let the hand come back to the same place.
        return self._without_what_can_wait(problem, path[:length], path[length : length + 2])

    def _without_what_can_wait(self, problem: Problem, start: Path, rest: Path) -> Path:
        *states, goal = accumulate(start + rest, partial(play, problem), initial=self.root)
        for place in reversed(range(len(start) - 1)):
            action, later = start[place], start[place + 1 :]
            shown = replayed(problem, states[place], later)
            has_revealed = shown and shown.heel < self.root.heel
            end = shown and has_revealed and replayed(problem, shown, (action, *rest))
            if end and _is_as_good(problem, end, goal):
                start, rest = start[:place] + later, (action, *rest)
        return start

    def _with_heel(self, hidden: Pile) -> Problem:
        problem = self.problem._replace(tables=copy(self.problem.tables))
        set_heel(problem, hidden + self.position.heel[len(hidden) :], self.position.base)
        return problem

    @cached_property
    def _key(self) -> tuple[State, object]:
        state, position = self._before_luck, self.position
        last, number = self.problem.forced and self.path[-1:], bit_numbers(position.base)
        row = tuple(
            card for card in cast(Pile, talon(position)) if state.talon >> number[card.index] & 1
        )
        return state, (last, row, position.heel[: state.heel], position.base, self.problem[1:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lookahead) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._before_luck)


def _is_as_good(problem: Problem, state: State, other: State) -> bool:
    """Whether the cards lie alike, and drawing reaches all that it does in the other."""
    is_alike = state._replace(offset=0) == other._replace(offset=0)
    return is_alike and not reach(problem, other) & ~reach(problem, state)
