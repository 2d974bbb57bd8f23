"""Solving a position: a verdict, and for a win a line that has been replayed."""

from __future__ import annotations

import threading
import time
from dataclasses import dataclass
from numbers import Real

from ..model import Move, Position, View, start
from ..model.errors import quoted
from .jit import COMPILED
from .layout import UP
from .lines import write_line
from .packing import pack
from .run import search
from .tidy import shortened, tidied

DEFAULT_STATES = 4_000_000 if COMPILED else 20_000
# A state takes about 50 bytes when compiled, and five times that when not.
STATES_WITH_A_CLOCK = 16_000_000 if COMPILED else 1_000_000
MAX_STATES = 32_000_000


@dataclass(frozen=True, repr=False)
class Answer:
    """`verdict` is "winnable", "unwinnable" (proved) or "unknown". `moves` wins, or is empty.

    `states` counts the positions that the search stored before it reached the verdict.
    """

    verdict: str
    moves: tuple[Move, ...]
    states: int
    seconds: float

    def __repr__(self) -> str:
        length = f" in {len(self.moves)} moves" if self.verdict == "winnable" else ""
        return f"<Answer: {self.verdict}{length}, after {self.states:,} states>"


def solve(
    position: Position,
    max_states: int | None = None,
    max_seconds: float | None = None,
    *,
    stop: threading.Event | None = None,
) -> Answer:
    """Search for a win, looking at every card, and shorten the line that is found.

    The search gives up at `max_states`, after `max_seconds`, or when `stop` is set. With states
    alone, which is the default, the answer is the same every time.
    """
    return _answer(position, max_states, max_seconds, stop, tidy=True)


def decide(
    position: Position,
    max_states: int | None = None,
    max_seconds: float | None = None,
    *,
    stop: threading.Event | None = None,
) -> Answer:
    """The same verdict as `solve`, sooner: the line is replayed but not shortened."""
    return _answer(position, max_states, max_seconds, stop, tidy=False)


def warm_up() -> None:
    """Compile the solver now, or load it from disk, so that the first real call need not."""
    deal, root = pack(start(0))
    search(deal, root, 1)
    shortened(deal, root, [UP], 0)


def _answer(
    position: Position,
    max_states: int | None,
    max_seconds: float | None,
    stop: threading.Event | None,
    tidy: bool,
) -> Answer:
    _check_position(position)
    budget = _state_budget(max_states, max_seconds)
    if position.won:
        return Answer("winnable", (), 0, 0.0)
    deal, root = pack(position)
    # Compiling is not searching, so it must not use up the time allowed.
    search(deal, root, 1)
    began = time.perf_counter()

    def give_up() -> bool:
        late = max_seconds is not None and time.perf_counter() - began >= max_seconds
        return late or (stop is not None and stop.is_set())

    while True:
        verdict, states, _, plan = search(deal, root, budget, give_up)
        if verdict != "winnable":
            return Answer(verdict, (), states, time.perf_counter() - began)
        if tidy:
            plan = tidied(deal, root, plan, budget, give_up)
        moves = write_line(position, plan, loose=deal.loose)
        if moves is not None:
            return Answer(verdict, moves, states, time.perf_counter() - began)
        if not deal.loose:
            raise RuntimeError(f"The solver's line breaks the rules. Please report:\n{position}")
        deal, root = pack(position, exact=True)


def _check_position(position: object) -> None:
    if isinstance(position, View):
        raise TypeError("The solver needs every card, and a view hides some: solve view.sample()")
    if not isinstance(position, Position):
        raise TypeError(
            "The solver takes a position, such as start(42) or game.position, "
            f"not {quoted(position)}"
        )


def _state_budget(max_states: float | None, max_seconds: float | None) -> int:
    if max_seconds is not None and not (isinstance(max_seconds, Real) and max_seconds > 0):
        raise ValueError(f"max_seconds is a number above 0, not {quoted(max_seconds)}")
    if max_states is None:
        return DEFAULT_STATES if max_seconds is None else STATES_WITH_A_CLOCK
    # People write 1e6, which is a float.
    if not (isinstance(max_states, Real) and 1 <= max_states <= MAX_STATES and max_states % 1 == 0):
        raise ValueError(
            f"max_states is a whole number from 1 to {MAX_STATES:,}, not {quoted(max_states)}"
        )
    return int(max_states)
