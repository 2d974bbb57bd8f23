"""Search. The three searches are told apart by the order in which they call `expand`."""

from collections.abc import Callable
from functools import reduce
from math import ceil
from typing import Any

from demon_widget import Move, Position, course
from demon_widget.course.authoring import (
    Attempt,
    Exercises,
    MistakeError,
    require,
    sample_positions,
    shown,
)

exercises = Exercises()


@exercises.add("5.1")
def successors(function: Any) -> None:
    attempt = Attempt(function)
    hint = "It needs a pair, (move, the position after that move), for each legal move in order."
    for position in sample_positions()[::5]:
        attempt.expect(position, gives=_successors(position), hint=hint)


@exercises.add("5.2")
def is_solution(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Is each move legal when its turn comes? Is the last position won?"
    for each in course.puzzles(grade=1):
        line = list(each.line)
        for moves in (line, line[:-1], line[::-1], [], [line[-1], *line], [*line, line[-1]]):
            attempt.expect(each.position, moves, gives=moves == line, hint=hint)
    attempt.expect(_won_position(), [], gives=True, hint="This position is won already.")


@exercises.add("5.3", points=2)
def breadth_first(function: Any) -> None:
    def check_order(watch: _Watch, position: Position) -> None:
        require(
            watch.depths[position] == min(map(watch.depths.__getitem__, watch.frontier)),
            "It expanded this position while one nearer the start was still waiting. "
            "From which end of the frontier do you take the next?",
            position,
        )

    _try_search(Attempt(function), check_order, must_be_shortest=True)


@exercises.add("5.4", points=2)
def depth_first(function: Any) -> None:
    def check_order(watch: _Watch, position: Position) -> None:
        require(
            position in watch.latest or not watch.found_new,
            "It turned to this position when it could have gone deeper from the one before. "
            "From which end of the frontier do you take the next?",
            position,
        )

    _try_search(Attempt(function), check_order)


@exercises.add("5.5")
def at_least(function: Any) -> None:
    attempt = Attempt(function)
    hint = "Count a move for each card not yet up, and a draw for each three in the hand, or part."
    for position in sample_positions()[::3]:
        bound = 52 - position.score + ceil(len(position.hand) / 3)
        attempt.expect(position, gives=bound, hint=hint)


@exercises.add("5.6", points=2)
def best_first(function: Any) -> None:
    def cost(position: Position) -> int:
        return 52 - position.score + 2 * len(position.waste)

    # The lesson ends by suggesting A*, which adds the line's length to the cost. Either will do.
    move_costs = {0, 1}

    def check_order(watch: _Watch, position: Position) -> None:
        for move_cost in tuple(move_costs):
            costs = {each: cost(each) + move_cost * watch.depths[each] for each in watch.frontier}
            if costs[position] != min(costs.values()):
                move_costs.remove(move_cost)
        require(
            move_costs,
            "It expanded this position while a cheaper one was waiting. "
            "Is the frontier ordered by the `cost` function that it was given, lowest first?",
            position,
        )

    _try_search(Attempt(function), check_order, cost)


class _Watch:
    """Stands in for `expand`, and keeps its own record of the search."""

    def __init__(self, start: Position, check_order: Callable[..., None]) -> None:
        self.check_order = check_order
        self.depths = {start: 0}
        self.frontier = {start}
        self.latest: set[Position] = set()
        self.found_new = False

    def expand(self, position: Position) -> list[tuple[Move, Position]]:
        require(isinstance(position, Position), f"expand takes a position, not {shown(position)}.")
        require(position in self.depths, "It expanded a position that expand never gave.", position)
        require(
            position in self.frontier,
            "It expanded this position twice, so it may go round for ever. "
            "Do you remember every position that you have seen, the start included?",
            position,
        )
        self.check_order(self, position)
        steps = _successors(position)
        self.latest = {after for _, after in steps}
        new = self.latest - self.depths.keys()
        self.found_new = bool(new)
        self.depths |= dict.fromkeys(new, self.depths[position] + 1)
        self.frontier.remove(position)
        self.frontier |= new
        return steps


def _try_search(
    attempt: Attempt, check_order: Callable[..., None], *more: Any, must_be_shortest: bool = False
) -> None:
    for each in course.puzzles(grade=1):
        watch = _Watch(each.position, check_order)
        line = attempt(each.position, watch.expand, *more)
        attempt.require(line is not None, f"gave None, but {each.name} can be won.")
        attempt.require(isinstance(line, list | tuple), f"gave {shown(line)}, not a list of moves.")
        attempt.require(
            len(watch.depths) > 1, "never called expand, so its work cannot be counted."
        )
        _require_win(each.position, line)
        is_short = len(line) == len(each.line) or not must_be_shortest
        attempt.require(is_short, f"won in {len(line)} moves, but there is a shorter way.")
    won = _won_position()
    hint = "A position that is already won needs no moves."
    attempt.expect(won, _Watch(won, check_order).expand, *more, gives=[], hint=hint)
    lost = course.puzzle("hold-1").position.play("QH-F")
    watch = _Watch(lost, check_order)
    line = attempt(lost, watch.expand, *more)
    attempt.require(
        line is None, f"gave {shown(line)}, but when there is no win it must give None."
    )
    attempt.require(not watch.frontier, "gave None before it had tried every position.")


def _successors(position: Position) -> list[tuple[Move, Position]]:
    return [(move, position.play(move)) for move in position.legal_moves()]


def _won_position() -> Position:
    ending = course.puzzle("straight-1")
    return reduce(Position.play, ending.line, ending.position)


def _require_win(position: Position, line: Any) -> None:
    for number, move in enumerate(line, start=1):
        try:
            position = position.play(move)
        except ValueError as refusal:
            complaint = f"Move {number} of its line cannot be played here. {refusal}."
            raise MistakeError(
                f"{complaint} Has each position a list of its own?", position
            ) from None
    require(position.won, "Its line stops here, short of a win.", position)
