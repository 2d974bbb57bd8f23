"""Plain searches over the model, and a harness that counts a search's expansions."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from ..model import Move, Position

Line = list[Move]
Expand = Callable[[Position], list[tuple[Move, Position]]]
Search = Callable[[Position, Expand], Line | None]


def successors(position: Position) -> list[tuple[Move, Position]]:
    return [(move, position.play(move)) for move in position.legal_moves()]


def shortest_line(start: Position, expand: Expand = successors) -> Line | None:
    """Breadth first, with no pruning: a line is proved shortest, and None proves there is none."""
    frontier: deque[tuple[Position, Line]] = deque([(start, [])])
    seen = {start}
    while frontier:
        position, line = frontier.popleft()
        if position.won:
            return line
        for move, after in expand(position):
            if after not in seen:
                seen.add(after)
                frontier.append((after, [*line, move]))
    return None


@dataclass(frozen=True, repr=False)
class SearchResult:
    """What a search returned. If it `gave_up` at the limit, its missing line proves nothing."""

    line: Line | None
    expansions: int
    gave_up: bool
    start: Position
    expanded: dict[Position, Position | None]
    """Each position that was expanded, in order, with the one from which it was first reached."""

    def __repr__(self) -> str:
        found = "no win" if self.line is None else f"a line of {len(self.line):,} moves"
        return f"{'gave up' if self.gave_up else found} after {self.expansions:,} expansions"


class _LimitReachedError(BaseException):
    """Not an Exception, so that a student's `except Exception` cannot swallow it."""


def run_search(search: Search, start: Position, *, limit: int = 20_000) -> SearchResult:
    """Run a search, and count the positions that it expands.

    Args:
        search: A function `search(start, expand)` that returns a winning line, or None.
            `expand(position)` gives a (move, next position) pair for each legal move.
        start: The position to search from.
        limit: The number of expansions after which the search is stopped.

    Example:
        >>> from demon_widget import course
        >>> course.run_search(lambda start, expand: None, course.puzzle("hold-1").position)
        no win after 0 expansions
    """
    expansions = 0
    reached_from: dict[Position, Position | None] = {start: None}
    expanded: dict[Position, Position | None] = {}

    def expand(position: Position) -> list[tuple[Move, Position]]:
        nonlocal expansions
        if expansions >= limit:
            raise _LimitReachedError
        expansions += 1
        expanded.setdefault(position, reached_from.get(position))
        onward = successors(position)
        for _, after in onward:
            reached_from.setdefault(after, position)
        return onward

    try:
        line = search(start, expand)
    except _LimitReachedError:
        return SearchResult(None, expansions, True, start, expanded)
    return SearchResult(line, expansions, False, start, expanded)
