"""A game, move by move."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from ..model import REDEAL, Game, Move, Position, game_of
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame

PILES = ("foundations", "heel", "columns", "hand", "waste")


def stats(game: Game) -> DataFrame:
    """A row for the deal and one for each move, describing the position that it led to.

    The index is the move's number. `pass` counts the passes through the hand from 1, and `grace`
    marks the move that used the grace.

    Args:
        game: A game or a board.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> list(demon.stats(game)["foundations"])
        [1, 2]
    """
    positions, moves = story(game)
    passes = accumulate((move == REDEAL for move in moves), initial=1)
    rows = (
        (
            str(move or ""),
            *pile_sizes(position),
            number,
            len(position.legal_moves()),
            is_grace(move),
        )
        for position, move, number in zip(positions, (None, *moves), passes, strict=True)
    )
    table = table_of(rows, ("move", *PILES, "pass", "legal_moves", "grace"))
    return table.rename_axis("move_number")


def story(game: Game) -> tuple[Sequence[Position], Sequence[Move]]:
    """A game's positions and moves, taken at one instant. A board stands for its game."""
    game = game_of(game)
    with game.lock:
        return game.positions, game.moves


def pile_sizes(position: Position) -> tuple[int, ...]:
    """The number of cards in each of PILES."""
    in_columns = sum(map(len, position.columns))
    return position.score, len(position.heel), in_columns, len(position.hand), len(position.waste)


def is_grace(move: Move | None) -> bool:
    return move is not None and move.source == "foundation"
