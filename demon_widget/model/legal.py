"""Which moves the rules allow. Only cards in sight are looked at."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .cards import FULL_FOUNDATIONS, Card, Pile
from .moves import DRAW, REDEAL, Move, card_move

if TYPE_CHECKING:
    from .table import AnyTable


def find_legal_moves(table: AnyTable) -> list[Move]:
    columns = table.columns
    moves = [*heel_moves(table, columns), *foot_moves(table, columns)]
    if table.waste:
        moves += waste_moves(table, columns, table.waste[-1])
    for source, start, target in run_moves(table, columns):
        moves.append(card_move(columns[source][start], "column", target + 1))
    if table.grace_left:
        moves += grace_moves(table, columns)
    if table.hand:
        moves.append(DRAW)
    elif table.waste and table.passes_left != 0:
        moves.append(REDEAL)
    return moves


def heel_moves(table: AnyTable, columns: Sequence[Pile]) -> Iterator[Move]:
    card = table.heel[-1] if table.heel else None
    if card is None:
        return
    if table.goes_up(card):
        yield card_move(card, "heel")
    if table.rules.heel_to_column:
        for number, column in enumerate(columns, start=1):
            if table.builds_on(card, column[-1]):
                yield card_move(card, "heel", number)


def waste_moves(table: AnyTable, columns: Sequence[Pile], card: Card) -> Iterator[Move]:
    """The moves of `card`, were it on top of the waste."""
    if table.goes_up(card):
        yield card_move(card, "waste")
    for number, column in enumerate(columns, start=1):
        if table.builds_on(card, column[-1]) if column else table.rules.late_gaps != "never":
            yield card_move(card, "waste", number)


def foot_moves(table: AnyTable, columns: Sequence[Pile]) -> Iterator[Move]:
    for column in columns:
        if column and table.goes_up(column[-1]):
            yield card_move(column[-1], "column")


def run_moves(table: AnyTable, columns: Sequence[Pile]) -> Iterator[tuple[int, int, int]]:
    """Moves between columns, as indices: the source, the run's first card, the target."""
    for target, onto in enumerate(columns):
        for source, column in enumerate(columns):
            if source == target or not column:
                continue
            if onto:
                # Ranks fall by one down a column, so only every thirteenth card can fit.
                first = (column[0].rank - onto[-1].rank + 1) % 13
                for start in range(first, len(column) if table.rules.partial_runs else 1, 13):
                    if table.builds_on(column[start], onto[-1]):
                        yield source, start, target
            elif table.rules.late_gaps == "any":
                for start in range(1, len(column)):
                    yield source, start, target


def grace_moves(table: AnyTable, columns: Sequence[Pile]) -> Iterator[Move]:
    for foundation, height in zip(FULL_FOUNDATIONS[table.base], table.heights, strict=True):
        if not height:
            continue
        card = foundation[height - 1]
        for number, column in enumerate(columns, start=1):
            if column and table.builds_on(card, column[-1]):
                yield card_move(card, "foundation", number)
            if column and table.builds_on(column[0], card):
                yield card_move(card, "foundation", number, True)
