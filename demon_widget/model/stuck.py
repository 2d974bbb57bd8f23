"""Whether any sequence of moves can take a card from the heel or waste, or change a foundation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .cards import Card, Pile
from .legal import foot_moves, grace_moves, heel_moves, run_moves, waste_moves

if TYPE_CHECKING:
    from .table import AnyTable


def can_progress(table: AnyTable, *, with_grace: bool) -> bool:
    """Call only once the whole hand has been seen."""
    # Until something progresses, drawing and shuttling runs do not affect each other.
    tops = waste_tops(table)
    return any(
        (table.heel and not all(columns))
        or any(foot_moves(table, columns))
        or any(heel_moves(table, columns))
        or any(any(waste_moves(table, columns, card)) for card in tops)
        or (with_grace and any(grace_moves(table, columns)))
        for columns in _arrangements(table)
    )


def waste_tops(table: AnyTable) -> list[Card]:
    """The known cards that drawing alone can bring to the top of the waste, soonest first."""
    cards = (*table.waste, *reversed(table.hand))
    tops = list(table.waste[-1:])
    # A second redeal would only repeat the first.
    for turned in (len(table.waste), 0) if table.passes_left != 0 else (len(table.waste),):
        while turned < len(cards):
            turned += table.cards_turned(len(cards) - turned)
            card = cards[turned - 1]
            if card is not None and card not in tops:
                tops.append(card)
    return tops


def _arrangements(table: AnyTable) -> Iterator[tuple[Pile, ...]]:
    """Every way that moving runs can arrange the columns, nearest first."""
    found = [table.columns]
    seen = {frozenset(table.columns)}
    for columns in found:
        yield columns
        for source, start, target in run_moves(table, columns):
            after = list(columns)
            after[target] += columns[source][start:]
            after[source] = columns[source][:start]
            if frozenset(after) not in seen:
                seen.add(frozenset(after))
                found.append(tuple(after))
