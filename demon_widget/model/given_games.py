"""What may stand for a game: a game, a board, or a row of `simulate`'s table."""

from collections.abc import Mapping
from typing import Any

from .game import Game
from .position import Position, View

_ROW_FIELDS = ("strategy", "rules", "deal", "moves")


def game_of(given: object) -> Game:
    if is_row(given):
        return game_in_row(given)
    game = getattr(given, "game", given)
    if not isinstance(game, Game):
        raise TypeError(
            "This needs a Game, such as board.game, a board or a row of simulate()'s table, "
            f"not a {type(game).__name__}."
        )
    return game


def stands_for_a_game(given: object) -> bool:
    return isinstance(getattr(given, "game", given), Game) or is_row(given)


def view_of(given: Any) -> View:
    """What the player of a game knows. Anything else is left for `require_view` to judge."""
    return game_of(given).position.view if stands_for_a_game(given) else given


def is_row(given: Any) -> bool:
    """A whole table counts too, so that it can be told to choose one of its rows."""
    fields = given if isinstance(given, Mapping) else dir(given)
    return all(name in fields for name in _ROW_FIELDS)


def row_fields(row: Any) -> Mapping[str, Any]:
    if not is_row(row):
        raise TypeError("This needs a row of simulate()'s table, as in results.iloc[0].")
    if hasattr(row, "columns"):
        if len(row) != 1:
            raise ValueError(f"Choose one of these {len(row):,} rows, as in results.iloc[0].")
        row = row.iloc[0]
    return row._asdict() if hasattr(row, "_asdict") else dict(row)


def game_in_row(row: Any) -> Game:
    name, rules, deal, moves = map(row_fields(row).__getitem__, _ROW_FIELDS)
    is_position = isinstance(deal, str) and "\n" in deal
    game = Game(Position.parse(deal) if is_position else deal, rules)
    game.player = str(name)[:100]
    for move in moves.split() if isinstance(moves, str) else ():  # A CSV's empty cell is NaN.
        game.play(move)
    return game
