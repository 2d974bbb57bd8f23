"""A measure that follows a game. A function's values fill in behind the play, the latest first."""

import math
from collections.abc import Sequence
from threading import Event
from time import monotonic
from typing import Any

from ..analysis.measures import Measure, OfView, Reading, column, first_fault, take_reading
from ..execution.time_limit import TimeLimit
from ..model import Move, Position
from ..wording import storable
from .help.background import Task
from .host import IN_BROWSER
from .protocol import Series

# The work waits this long, so that the move that called for it reaches the page first.
HEAD_START_SECONDS = 0.08
# A browser has one thread, so there the work stops this soon, and goes on at the next poll.
SLICE_SECONDS = 0.05 if IN_BROWSER else math.inf
READING_SECONDS = 30


class LiveMeasure:
    def __init__(self, measure: Measure) -> None:
        self.measure = measure
        self._positions: Sequence[Position] = ()
        self._moves: Sequence[Move] = ()
        # By identity, which is far quicker than a position's hash. The position keeps its id taken.
        self._taken: dict[int, tuple[Position, Reading]] = {}
        self._task: Task[None] | None = None
        self._stopped = ""

    def follow(self, positions: Sequence[Position], moves: Sequence[Move]) -> None:
        if self._positions and self._positions[0] is not positions[0]:
            self._taken = {}
        self._positions, self._moves = positions, moves

    @property
    def pending(self) -> bool:
        return self._next() is not None

    @property
    def series(self) -> Series:
        measure, source = self.measure, self.measure.source
        kind: Any = source if measure.is_pile else "chance" if measure.is_chance else "other"
        values: list[float | None]
        if isinstance(source, str):
            values = [*map(int, column(source, self._positions, self._moves))]
        else:
            values = [reading.number for reading in self._readings()]
        return {"label": storable(measure.label), "kind": kind, "values": values}

    @property
    def fault(self) -> str:
        return self._stopped or (first_fault(self.measure, self._readings()) if self._taken else "")

    def work(self, *, to_the_end: bool = False) -> None:
        """Have the missing values worked out beside the board."""
        source = self.measure.source
        while callable(source) and self.pending:
            if not self._task or self._task.outcome.done():
                self._task = Task(
                    lambda stop: self._fill(source, stop), uses_solver=self.measure.is_chance
                )
                self._task.start(moment=0)
            if IN_BROWSER or not to_the_end:
                return
            self._task.outcome.result()

    def close(self) -> None:
        if self._task:
            self._task.drop()

    def _readings(self) -> list[Reading]:
        missing = None, Reading(None)
        return [self._taken.get(id(position), missing)[1] for position in self._positions]

    def _next(self) -> Position | None:
        if isinstance(self.measure.source, str) or self._stopped:
            return None
        return next((at for at in reversed(self._positions) if id(at) not in self._taken), None)

    def _fill(self, function: OfView, stop: Event) -> None:
        stop.wait(0 if IN_BROWSER else HEAD_START_SECONDS)
        deadline = monotonic() + SLICE_SECONDS
        while not stop.is_set() and monotonic() < deadline and (position := self._next()):
            self._take(function, position)

    def _take(self, function: OfView, position: Position) -> None:
        def take() -> None:
            self._taken[id(position)] = position, take_reading(function, position.view)

        if self.measure.is_chance:
            return take()
        limit = TimeLimit(READING_SECONDS)
        limit.run(take)
        if limit.expired:
            name = self.measure.name
            self._stopped = f"{name} took too long or too much memory. Does every loop end?"
