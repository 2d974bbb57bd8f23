"""Solving a position: a verdict and, for a win, a line that has been replayed by the model."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from numbers import Real
from threading import Event
from typing import Any

from ..model import PACK, Card, Game, Move, Position, View, game_of, start
from ..model.formats.position_text import check_columns_and_pack
from ..model.piles import AnyPiles
from ..wording import quoted
from .backend import BACKEND, BUDGETS
from .decode import decode
from .driver import Result, Verdict, search
from .encode import bit_numbers, encode, encode_unordered
from .kernel.actions import UP
from .kernel.best_first import QUICK
from .obstacles import why_lost
from .pausing import checkpoint
from .shorten import local_search, shorten

# The most that the transposition table can number.
MAX_STATES = 32_000_000


@dataclass(frozen=True, repr=False)
class Answer:
    """What `solve` found.

    Args:
        verdict: "winnable", "unwinnable" (which is proved) or "unknown".
        moves: A line that wins, or nothing.
        states: How many states the search stored before it reached the verdict.
        seconds: How long that took.

    Example:
        >>> from demon_widget import solve, start
        >>> solve(start(1), max_states=100)
        <Answer: unknown, after 100 states>
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    states: int
    seconds: float
    _position: Position | None = field(default=None, compare=False)

    @property
    def reason(self) -> str:
        """Why the position is unwinnable, if it is. It may name hidden cards."""
        lost = self._position if self.verdict == "unwinnable" else None
        return why_lost(lost).reason if lost else ""

    def __repr__(self) -> str:
        length = f" in {len(self.moves)} moves" if self.verdict == "winnable" else ""
        return f"<Answer: {self.verdict}{length}, after {self.states:,} states>"


def solve(
    position: Position | Game | Any,
    max_states: int | None = None,
    max_seconds: float | None = None,
    *,
    stop: Event | None = None,
) -> Answer:
    """Search for a win, looking at every card, and shorten the line that is found.

    Args:
        position: A position, or a game or a board, which is solved from where it stands.
        max_states: Give up after this many states. With no other limit, which is the default, the
            answer is the same every time.
        max_seconds: Give up after this long.
        stop: Give up when this event is set.

    Example:
        >>> from demon_widget import Game, solve
        >>> game = Game(2)
        >>> for move in solve(game).moves:
        ...     game.play(move)
        >>> game.status
        'won'
    """
    return _answer(position, max_states, max_seconds, stop, short=True)


def decide(
    position: Position | Game | Any,
    max_states: int | None = None,
    max_seconds: float | None = None,
    *,
    stop: Event | None = None,
) -> Answer:
    """The same verdict as `solve`, sooner: the line is replayed but not shortened."""
    return _answer(position, max_states, max_seconds, stop, short=False)


def warm_up() -> None:
    """Compile the solver now, or load it from disk, so that the first real call need not."""
    _compile_search()
    _compile_shortening()
    play_out(start(0), (), 1, 0)


def probe(position: Position, max_states: int, *, quick: bool = False) -> Result:
    """A bare search, for estimating odds. A win is not replayed, so never show it as proved.

    The board may pause its work here, so a caller must remember the result (see `pausing`).
    """
    checkpoint()
    return search(*encode(position), max_states, with_path=False, order=QUICK if quick else None)


def quick_win(position: Position, max_states: int) -> tuple[Move, ...]:
    """A line that a quick search finds to win, or nothing. Remember it, as for `probe`."""
    checkpoint()
    problem, root = encode(position)
    path = search(problem, root, max_states, order=QUICK).path
    return decode(position, path, abstract=problem.abstract) or ()


def play_out(table: AnyPiles, hidden: Sequence[Card], playouts: int, seed: int) -> list[int]:
    """The scores of greedy playouts to the game's end, with `hidden` shuffled for each.

    In a view, those cards take the places of the Nones.
    """
    number, spare = bit_numbers(table.base), reversed(hidden)
    heel, hand, waste = (
        [number[(card or next(spare)).index] for card in pile]
        for pile in (table.heel, table.hand, table.waste)
    )
    cards, shuffled = heel + waste + hand[::-1], {number[card.index] for card in hidden}
    places = [place for place, card in enumerate(cards) if card in shuffled]
    problem, root = encode_unordered(table, exact=True)
    # A playout redeals only after it has moved a card, so it can never use up this many.
    plenty = 3 * len(PACK)
    redeals = plenty if table.passes_left is None else min(table.passes_left, plenty)
    scores = BACKEND.zeros(playouts, 64)
    arrays = BACKEND.ints(cards), BACKEND.ints(places), scores
    BACKEND.play_out(tuple(problem), (*root[:-1], redeals), *arrays, seed)
    return BACKEND.to_list(scores)


def confirm(
    position: Position, found: Result, budget: int, give_up: Callable[[], bool], *, short: bool
) -> tuple[Result, tuple[Move, ...]]:
    """What a search of the position found, and its line. A spurious win is searched for again."""
    for exact in (False, True):
        if exact:
            found = search(*encode(position, exact=True), budget, give_up)
        if not found.path:
            return found, ()
        problem, root = encode(position, exact=exact)
        path = shorten(problem, root, found.path, budget, give_up) if short else found.path
        if moves := decode(position, path, abstract=problem.abstract):
            return found, moves
    raise RuntimeError(f"The solver's line breaks the rules. Please report:\n{position}")


@cache
def _compile_search() -> None:
    probe(start(0), 1)


@cache
def _compile_shortening() -> None:
    local_search(*encode(start(0)), (UP,), 0)


def _answer(
    given: object, states: int | None, seconds: float | None, stop: Event | None, short: bool
) -> Answer:
    position, budget = _position_of(given), state_budget(states, seconds)
    # Compiling is not searching, so it must not use up the time allowed.
    _compile_search()
    if short:
        _compile_shortening()
    began = time.perf_counter()

    def give_up() -> bool:
        late = seconds is not None and time.perf_counter() - began >= seconds
        return late or (stop is not None and stop.is_set())

    found = search(*encode(position), budget, give_up)
    found, moves = confirm(position, found, budget, give_up, short=short)
    return Answer(found.verdict, moves, found.states, time.perf_counter() - began, position)


def _position_of(given: object) -> Position:
    if isinstance(given, View):
        raise TypeError("The solver needs every card, and a view hides some: solve view.sample()")
    if isinstance(given, Position):  # It may have been put together by hand.
        check_columns_and_pack(given)
        return given
    with suppress(TypeError):
        return game_of(given).position
    raise TypeError(f"Solve a position such as start(42), a game or a board, not {quoted(given)}")


def state_budget(max_states: float | None, max_seconds: float | None) -> int:
    if max_seconds is not None and not (isinstance(max_seconds, Real) and max_seconds > 0):
        raise ValueError(f"max_seconds is a number above 0, not {quoted(max_seconds)}")
    if max_states is None:
        return BUDGETS.solve if max_seconds is None else BUDGETS.solve_with_a_clock
    # People write 1e6, which is a float.
    if not (isinstance(max_states, Real) and 1 <= max_states <= MAX_STATES and max_states % 1 == 0):
        raise ValueError(
            f"max_states is a whole number from 1 to {MAX_STATES:,}, not {quoted(max_states)}"
        )
    return int(max_states)
