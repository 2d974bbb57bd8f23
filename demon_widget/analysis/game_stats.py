"""A game, move by move."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..model import Game, Move, Position, game_of
from .measures import COLUMNS, MeasuresGiven, column, read_measures
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame


def stats(game: Game | Any, *, measures: MeasuresGiven = ()) -> DataFrame:
    """A row for the deal and one for each move, describing the position that it led to.

    The index is the move's number. `pass` counts the passes through the hand from 1, and `grace`
    marks the move that used the grace.

    Args:
        game: A game, a board or a row of `simulate`'s table.
        measures: Adds a column for "chance", and for each of your own functions of a view.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> list(demon.stats(game)["foundations"])
        [1, 2]
    """
    positions, moves = story(game)
    columns: dict[str, list[Any]] = {"move": ["", *map(str, moves)]}
    for name, source in (*read_measures(COLUMNS), *read_measures(measures)):
        if isinstance(source, str):
            columns[name] = column(source, positions, moves)
        else:
            columns[name] = [source(position.view) for position in positions]
    return table_of(zip(*columns.values(), strict=True), list(columns)).rename_axis("move_number")


def story(game: Game | Any) -> tuple[Sequence[Position], Sequence[Move]]:
    """A game's positions and moves, taken at one instant."""
    game = game_of(game)
    with game.lock:
        return game.positions, game.moves
