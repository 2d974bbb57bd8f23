"""Reviewing a game: where, with every card seen, was the win thrown away?

Before a winnable position every position was winnable, and after a lost one every position is
lost. So the turning point can be found by halving, with small searches before large ones.
"""

from __future__ import annotations

import threading
from bisect import bisect_left
from dataclasses import dataclass, field

from ..model import Game, Move, Position
from ..model.errors import quoted
from .answer import DEFAULT_STATES, decide, solve
from .words import line_steps

_BUDGETS = (DEFAULT_STATES // 200, DEFAULT_STATES // 16, DEFAULT_STATES // 2)
_STATES_IN_ALL = 2 * DEFAULT_STATES


@dataclass(frozen=True)
class Review:
    """Positions are numbered by the moves made before them, so 0 is the deal.

    `last_winnable` and `first_unwinnable` are proved, or None. `losing_move` is the move between
    them when they are neighbours. `better_line` wins from the last winnable position, if the game
    went on from there, and starts with `better_move`. `verdicts` has one for each position.
    """

    last_winnable: int | None
    first_unwinnable: int | None
    losing_move: Move | None
    better_move: Move | None
    better_line: tuple[Move, ...] = field(repr=False)
    verdicts: tuple[str, ...] = field(repr=False)
    summary: str

    def __str__(self) -> str:
        return self.summary


def review(game: Game, *, stop: threading.Event | None = None) -> Review:
    """Find the last position that could be won, and the move that lost. It sees every card."""
    if not isinstance(game, Game):
        raise TypeError(f"review takes a game, such as board.game, not {quoted(game)}")
    with game.lock:
        positions, moves = game.positions, game.moves
    bounds = _Bounds(positions, stop)
    for budget in _BUDGETS:
        bounds.narrow(budget)
    won, lost = bounds.winnable, bounds.lost

    line = solve(positions[won], stop=stop).moves if 0 <= won < len(moves) else ()
    return Review(
        last_winnable=won if won >= 0 else None,
        first_unwinnable=lost if lost < len(positions) else None,
        losing_move=moves[won] if 0 <= won == lost - 1 < len(moves) else None,
        better_move=line[0] if line else None,
        better_line=line,
        verdicts=tuple(bounds.verdict(number) for number in range(len(positions))),
        summary=_summary(positions, moves, won, lost) + _advice(positions[won], line),
    )


class _Bounds:
    """The last position known to be winnable, and the first known to be lost."""

    def __init__(self, positions: tuple[Position, ...], stop: threading.Event | None) -> None:
        self.positions, self.stop = positions, stop
        self.winnable, self.lost = -1, len(positions)
        self.states_left = _STATES_IN_ALL
        self.searched: set[tuple[Position, int]] = set()

    def verdict(self, number: int) -> str:
        if number <= self.winnable:
            return "winnable"
        return "unwinnable" if number >= self.lost else "unknown"

    def narrow(self, budget: int) -> None:
        numbers = range(len(self.positions))
        self._search(numbers[-1], budget)
        bisect_left(numbers, True, key=lambda number: self._search(number, budget) != "winnable")
        bisect_left(numbers, True, key=lambda number: self._search(number, budget) == "unwinnable")

    def _search(self, number: int, budget: int) -> str:
        position = self.positions[number]
        stopped = self.states_left < budget or (self.stop is not None and self.stop.is_set())
        if self.verdict(number) == "unknown" and (position, budget) not in self.searched:
            self.searched.add((position, budget))
            if not stopped:
                answer = decide(position, budget, stop=self.stop)
                self.states_left -= answer.states
                if answer.verdict == "winnable":
                    self.winnable = number
                elif answer.verdict == "unwinnable":
                    self.lost = number
        return self.verdict(number)


def _summary(positions: tuple[Position, ...], moves: tuple[Move, ...], won: int, lost: int) -> str:
    if positions[-1].won:
        return "You won, so no move threw the game away."
    if won == len(moves):
        return "Nothing has gone wrong: this game can still be won."
    if lost == 0:
        return "This game could not be won from the start, however it was played."
    if lost == won + 1:
        return f"Move {lost} ({positions[won].describe(moves[won])}) threw the win away."
    known = []
    if won >= 0:
        known.append("could be won " + (f"after move {won}" if won else "at the start"))
    if lost < len(positions):
        known.append(f"was lost after move {lost}")
    if not known:
        return "The search is undecided: it could neither find a win nor rule one out."
    rest = "between the two" if known[1:] else "after that" if won >= 0 else "before that"
    return f"The game {' and '.join(known)}. The search is undecided {rest}."


def _advice(position: Position, line: tuple[Move, ...]) -> str:
    if not line:
        return ""
    steps = line_steps(position, line)
    first_card = next((number for number, step in enumerate(steps) if step.moves[0].card), 0)
    words = ", then ".join(step.words for step in steps[: min(first_card, 1) + 1])
    return f" A win starts with: {words}."
