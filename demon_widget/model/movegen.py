"""Move generation: which moves the rules allow. Only cards in sight are looked at.

The functions take the columns apart from the table, so that a search can try other arrangements.
"""

from collections.abc import Iterable, Iterator, Sequence

from .cards import FULL_FOUNDATIONS, KINDS, Card, Pile
from .moves import DRAW, REDEAL, Move, card_move
from .piles import AnyPiles


def find_legal_moves(table: AnyPiles) -> list[Move]:
    columns = table.columns
    moves = [*hand_moves(table), *heel_moves(table, columns), *foot_moves(table, columns)]
    if table.waste and table.waste[-1]:
        moves += waste_moves(table, columns, table.waste[-1])
    for source, start, target in run_moves(table, columns):
        moves.append(card_move(columns[source][start], "column", target + 1))
    if table.grace_left:
        moves += grace_moves(table, columns)
    return moves


def moves_like(table: AnyPiles, move: Move) -> Iterable[Move]:
    """A few legal moves, which include `move` if it is legal. Quicker than listing them all."""
    card, columns = move.card, table.columns
    if card is None:
        return hand_moves(table)
    if table.waste and card is table.waste[-1]:
        return waste_moves(table, columns, card)
    if table.heel and card is table.heel[-1]:
        return heel_moves(table, columns)
    return foot_moves(table, columns) if move.column is None else find_legal_moves(table)


def hand_moves(table: AnyPiles) -> tuple[Move, ...]:
    if table.hand:
        return (DRAW,)
    return (REDEAL,) if table.waste and table.passes_left != 0 else ()


def heel_moves(table: AnyPiles, columns: Sequence[Pile]) -> Iterator[Move]:
    card = table.heel[-1] if table.heel else None
    if card is None:
        return
    if table.goes_up(card):
        yield card_move(card, "heel")
    if table.rules.heel_to_column:
        for number, column in enumerate(columns, 1):
            if table.builds_on(card, column[-1]):
                yield card_move(card, "heel", number)


def waste_moves(table: AnyPiles, columns: Sequence[Pile], card: Card) -> Iterator[Move]:
    """The moves of `card`, were it on top of the waste."""
    if table.goes_up(card):
        yield card_move(card, "waste")
    for number, column in enumerate(columns, 1):
        if table.builds_on(card, column[-1]) if column else table.rules.late_gaps != "never":
            yield card_move(card, "waste", number)


def foot_moves(table: AnyPiles, columns: Sequence[Pile]) -> Iterator[Move]:
    for column in columns:
        if column and table.goes_up(column[-1]):
            yield card_move(column[-1], "column")


def run_moves(table: AnyPiles, columns: Sequence[Pile]) -> Iterator[tuple[int, int, int]]:
    """Moves between columns, as indices: the source, the run's first card, the target."""
    partial_runs = table.rules.partial_runs
    only_foot = partial_runs == "foot"
    sources = [
        (source, column[0].kind, len(column) if partial_runs else 1)
        for source, column in enumerate(columns)
        if column
    ]
    for target, onto in enumerate(columns):
        if onto:
            wanted = onto[-1].kind - 1
            for source, head_kind, movable in sources:
                # Kinds fall by one down a column, so the head says where the wanted kind lies.
                start = (head_kind - wanted) % KINDS
                while start < movable and source != target:
                    is_between = only_foot and 0 < start < movable - 1
                    if not is_between and table.builds_on(columns[source][start], onto[-1]):
                        yield source, start, target
                    start += KINDS
        elif table.rules.late_gaps == "any":
            for source, column in enumerate(columns):
                for start in range(1, len(column))[-1 if only_foot else 0 :]:
                    yield source, start, target


def after_run_move(
    columns: Sequence[Pile], source: int, start: int, target: int
) -> tuple[Pile, ...]:
    """The columns after one of `run_moves`, before any refill."""
    after = list(columns)
    after[source], after[target] = columns[source][:start], after[target] + columns[source][start:]
    return tuple(after)


def grace_moves(table: AnyPiles, columns: Sequence[Pile]) -> Iterator[Move]:
    for foundation, height in zip(FULL_FOUNDATIONS[table.base], table.heights, strict=True):
        if not height:
            continue
        card = foundation[height - 1]
        for number, column in enumerate(columns, 1):
            if column and table.builds_on(card, column[-1]):
                yield card_move(card, "foundation", number)
            if column and table.builds_on(column[0], card):
                yield card_move(card, "foundation", number, True)
