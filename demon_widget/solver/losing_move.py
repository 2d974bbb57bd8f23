"""Reviewing a game by bisection: where, with every card seen, was the win thrown away?

Before a winnable position every position was winnable, and after a lost one every position is
lost. So the turning point can be found by halving, with small searches before large ones.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import Any

from ..model import Game, Move, Position, game_of
from ..model.steps import grouped_steps
from .api import confirm, state_budget
from .backend import BUDGETS
from .driver import Result, Verdict, search
from .encode import encode


@dataclass(frozen=True)
class Review:
    """What `review` found. Positions are numbered by the moves made before them, so 0 is the deal.

    Args:
        last_winnable: The last position proved winnable, or None.
        first_unwinnable: The first position proved lost, or None.
        losing_move: The move between those two, if they are neighbours.
        better_move: The first move of `better_line`.
        better_line: A win from the last winnable position, if the game went on from there.
        verdicts: One for each position.
        summary: All of that in words, which is also what printing a review shows.

    Example:
        >>> from demon_widget import Game, review
        >>> review(Game(2)).verdicts
        ('winnable',)
    """

    last_winnable: int | None
    first_unwinnable: int | None
    losing_move: Move | None
    better_move: Move | None
    better_line: tuple[Move, ...] = field(repr=False)
    verdicts: tuple[Verdict, ...] = field(repr=False)
    summary: str

    def __str__(self) -> str:
        return self.summary


def review(game: Game | Any, *, stop: Event | None = None, max_states: int | None = None) -> Review:
    """Find the last position that could be won, and the move that lost. It sees every card.

    Args:
        game: A game, or a board.
        stop: Setting this event ends the review early, with what is proved so far.
        max_states: Where the review is undecided, search on: for up to this many states in one
            position, and twice as many in all.

    Example:
        >>> from demon_widget import Game, review
        >>> print(review(Game(2, "casino")))
        This game could not be won from the start, however it was played.
    """
    game = game_of(game)
    with game.lock:
        positions, moves = game.positions, game.moves
    longer = 0 if max_states is None else state_budget(max_states, None)
    bounds, prover = Bisection(positions), _Prover((stop or Event()).is_set)
    for budget in BUDGETS.review_rounds:
        bounds.narrow(partial(prover.decide, budget))
    if longer:
        prover.states_left = 2 * longer
        bounds.narrow(partial(prover.decide, longer))
    won, lost = bounds.winnable, bounds.lost

    line: tuple[Move, ...] = ()
    if 0 <= won < len(moves):
        win = prover.wins[positions[won]]
        _, line = confirm(positions[won], win, BUDGETS.solve, prover.give_up, short=True)
    return Review(
        last_winnable=won if won >= 0 else None,
        first_unwinnable=lost if lost < len(positions) else None,
        losing_move=moves[won] if 0 <= won == lost - 1 < len(moves) else None,
        better_move=line[0] if line else None,
        better_line=line,
        verdicts=tuple(bounds.verdict(number) for number in range(len(positions))),
        summary=_summary(positions, moves, won, lost) + _advice(positions[won], line),
    )


class Bisection:
    """Move numbers: the last position proved `winnable`, or -1, and the first proved `lost`.

    Where none is proved lost, `lost` is the number of positions.
    """

    def __init__(self, positions: Sequence[Position]) -> None:
        self._positions = positions
        self.winnable, self.lost = -1, len(positions)
        self.rounds = 0

    @property
    def exact(self) -> bool:
        return self.lost == self.winnable + 1

    def verdict(self, number: int) -> Verdict:
        if number <= self.winnable:
            return "winnable"
        return "unwinnable" if number >= self.lost else "unknown"

    def narrow(self, decide: Callable[[Position], Verdict]) -> None:
        def ask(number: int) -> Verdict:
            if self.verdict(number) == "unknown":
                self.learn(number, decide(self._positions[number]))
            return self.verdict(number)

        numbers = range(len(self._positions))
        ask(numbers[-1])
        bisect_left(numbers, True, key=lambda number: ask(number) != "winnable")
        bisect_left(numbers, True, key=lambda number: ask(number) == "unwinnable")
        self.rounds += 1

    def learn(self, number: int, verdict: Verdict) -> None:
        if verdict == "winnable":
            self.winnable = max(self.winnable, number)
        elif verdict == "unwinnable":
            self.lost = min(self.lost, number)


class _Prover:
    """A review's searches, which share one budget."""

    def __init__(self, give_up: Callable[[], bool]) -> None:
        self.give_up, self.states_left = give_up, BUDGETS.review
        self.wins: dict[Position, Result] = {}
        self._searched: dict[tuple[Position, int], Verdict] = {}

    def decide(self, budget: int, position: Position) -> Verdict:
        is_new = (position, budget) not in self._searched
        if is_new and self.states_left >= budget and not self.give_up():
            found = self.wins[position] = search(*encode(position), budget, self.give_up)
            confirmed, _ = confirm(position, found, budget, self.give_up, short=False)
            self.states_left -= confirmed.states
            self._searched[position, budget] = confirmed.verdict
        return self._searched.get((position, budget), "unknown")


def _summary(positions: tuple[Position, ...], moves: tuple[Move, ...], won: int, lost: int) -> str:
    if positions[-1].won:
        return "You won, so no move threw the game away."
    if won == len(moves):
        return "Nothing has gone wrong: this game can still be won."
    if lost == 0:
        return "This game could not be won from the start, however it was played."
    if lost == won + 1:
        return f"Move {lost} ({positions[won].describe(moves[won])}) threw the win away."
    when = f"after move {won}" if won else "at the start"
    if won < 0 and lost == len(positions):
        return "The search is undecided: it could neither find a win nor rule one out."
    if won < 0:
        return (
            "The search is undecided: this deal may never have been winnable, so no move is to "
            f"blame. By move {lost}, no win was left."
        )
    if lost == len(positions):
        return f"The game could be won {when}. The search is undecided after that."
    return (
        f"The game could be won {when}, and by move {lost} no win was left. "
        "The search is undecided about the moves between."
    )


def _advice(position: Position, line: tuple[Move, ...]) -> str:
    if not line:
        return ""
    steps = grouped_steps(position, line)
    first_card = next((number for number, step in enumerate(steps) if step.moves[0].card), 0)
    words = ", then ".join(step.words for step in steps[: min(first_card, 1) + 1])
    return f" A win starts with: {words}."
