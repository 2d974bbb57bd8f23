"""Reachability: where idle moves can lead, and so whether a game is stuck.

A move is *idle* if it could be made for ever: drawing cards already seen, or shuttling a run
between columns. The *talon* is the waste and the hand as one row, in the order that a pass turns
them. Drawing never changes that row, only how much of it is in the waste. Outside the solver's
kernel, every walk through the hand is here.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .cards import Card, Pile
from .movegen import after_run_move, foot_moves, grace_moves, heel_moves, run_moves, waste_moves
from .moves import DRAW, REDEAL, Move
from .piles import AnyPiles, awaits_a_card, cards_turned
from .rules import Rules

Status = Literal["playing", "won", "stuck"]


class Stop(NamedTuple):
    """A place where drawing can stop: the way there, the size of the waste, and its top card."""

    draws: tuple[Move, ...]
    turned: int
    card: Card | None


def talon(table: AnyPiles) -> tuple[Card | None, ...]:
    return (*table.waste, *reversed(table.hand))


def waste_sizes(rules: Rules, talon_size: int, turned: int = 0) -> Iterator[int]:
    """The size of the waste after each draw, from `turned` cards to the end of the pass."""
    while turned < talon_size:
        turned += cards_turned(rules, talon_size - turned)
        yield turned


def draws_ahead(table: AnyPiles) -> Iterator[Stop]:
    """Each draw to the end of this pass and through the next. A third would repeat the second."""
    cards = talon(table)
    draws: tuple[Move, ...] = ()
    for start in (len(table.waste), 0) if table.passes_left != 0 else (len(table.waste),):
        for turned in waste_sizes(table.rules, len(cards), start):
            draws += (DRAW,)
            yield Stop(draws, turned, cards[turned - 1])
        draws += (REDEAL,)


def waste_tops(table: AnyPiles) -> list[Card]:
    """The known cards that drawing alone can bring to the top of the waste, soonest first."""
    tops = (*table.waste[-1:], *(stop.card for stop in draws_ahead(table)))
    return list(dict.fromkeys(filter(None, tops)))


def idle_stops(table: AnyPiles) -> Iterator[Stop]:
    """Each place that idle draws reach, once.

    If a draw is not idle, the last stop is the place just before it, with None for its card.
    """
    here = len(table.waste)
    visited = {here}
    if here and table.waste[-1]:
        yield Stop((), here, table.waste[-1])
    for stop in draws_ahead(table):
        if not _is_idle_draw(table, stop.card):
            yield Stop(stop.draws[:-1], 0 if stop.draws[-2:-1] == (REDEAL,) else here, None)
            return
        here = stop.turned
        if here not in visited:
            visited.add(here)
            yield stop


def free_stops(table: AnyPiles) -> list[int]:
    """The sizes of the waste during a whole pass, from 0, if a pass is sure to change nothing."""
    cards = talon(table)
    sizes = list(waste_sizes(table.rules, len(cards)))
    forces_a_card = table.rules.forced_foundations and not all(
        _is_idle_draw(table, cards[size - 1]) for size in sizes
    )
    return [] if forces_a_card or table.passes_left is not None else [0, *sizes]


def _is_idle_draw(table: AnyPiles, top: Card | None) -> bool:
    return top is not None and not (table.rules.forced_foundations and table.goes_up(top))


def status_of(table: AnyPiles) -> Status:
    if table.won:
        return "won"
    return "playing" if can_progress(table, with_grace=table.grace_left) else "stuck"


def can_progress(table: AnyPiles, *, with_grace: bool) -> bool:
    """Whether any line can show a card, take one from the heel or waste, or change a foundation."""
    if (table.hand and not table.turned_over) or awaits_a_card(table):
        return True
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


def _arrangements(table: AnyPiles) -> Iterator[tuple[Pile, ...]]:
    """Every way that moving runs can arrange the columns, nearest first."""
    found = [table.columns]
    seen = {frozenset(table.columns)}
    for columns in found:
        yield columns
        for source, start, target in run_moves(table, columns):
            after = after_run_move(columns, source, start, target)
            if frozenset(after) not in seen:
                seen.add(frozenset(after))
                found.append(after)
