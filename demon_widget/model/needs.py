"""What a line needs: change its start, make its plays again, and see which can no longer be made.

Leaving a move out shows what it is for. Making another first shows what that one costs.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .cards import PACK, RANK_NAMES, Card, Pile
from .moves import Move
from .position import Position, Table, View, hidden_cards
from .reachability import draws_ahead, waste_tops


class Blocked(NamedTuple):
    """A `move` that the line makes in `position`, but that cannot be made `instead`."""

    position: Position
    move: Move
    instead: Position
    way: tuple[Move, ...]
    """The moves that led to `instead`."""
    place: int
    """The move's place in the line."""

    @property
    def by_the_threes(self) -> bool:
        """Whether no draw would turn its card up."""
        card, other = self.move.card, self.instead
        is_out = card in other.hand + other.waste and card not in waste_tops(other)
        return is_out and other.rules.draw_count == 3 and other.passes_left is None

    @property
    def cards(self) -> list[Card]:
        """Those that its words name."""
        return [*filter(None, (self.move.card, neighbour(self.move, self.position.columns)))]


def first_need(position: Position, moves: Sequence[Move]) -> Blocked | None:
    """The first of a line's later plays that depends on its first move."""
    return first_blocked(position, position.play(moves[0]), moves[1:])


def first_blocked(
    other: Position, position: Position, moves: Sequence[Move], but_for: Card | None = None
) -> Blocked | None:
    """Make a line's plays from an `other` position, with any draws, until one cannot be made.

    The card `but_for` has been played already, so its own plays may fail.
    """
    if position.rules.forced_foundations:
        return None  # Drawing may send cards up, so the plays alone do not make the line.
    way: tuple[Move, ...] = ()
    for place, move in enumerate(moves):
        same = _same_play(other, position, move) if move.card else ()
        for each in same:
            other = other.play(each)
        way += same
        # A run that only hops is there for the play after it, which is the one to name.
        hops = move.column and any(move.card in column[1:] for column in position.columns)
        if move.card and not (same or hops or move.card is but_for):
            return Blocked(position, move, other, way, place)
        position = position.play(move)
    return None


def _same_play(other: Position, position: Position, move: Move) -> tuple[Move, ...]:
    """The moves that put the card in the same place, with the draws that it needs."""
    draws: tuple[Move, ...] = ()
    if move.card in other.hand + other.waste[:-1]:
        draws = next((stop.draws for stop in draws_ahead(other) if stop.card is move.card), ())
    for draw in draws:
        other = other.play(draw)
    wanted = landing(move, position.columns)
    same = (each for each in other.legal_moves() if landing(each, other.columns) == wanted)
    return next(((*draws, each) for each in same), ())


def landing(move: Move, columns: tuple[Pile, ...]) -> tuple[object, ...]:
    """Which card goes where, whatever the order of the columns."""
    return move.card, move.target, move.under, neighbour(move, columns)


def neighbour(move: Move, columns: tuple[Pile, ...]) -> Card | None:
    """The card that this move builds on, or goes under."""
    column = columns[move.column - 1] if move.column else ()
    return column[0 if move.under else -1] if column else None


def play_in_words(table: Table[Any], move: Move, verb: str = "") -> str:
    assert move.card is not None
    return f"{move.card.symbol} {verb}{place_in_words(table, move)}"


def place_in_words(table: Table[Any], move: Move) -> str:
    if move.column is None:
        return "to its foundation"
    if not (other := neighbour(move, table.columns)):
        return f"into empty column {move.column}"
    return f"{'under' if move.under else 'on'} {other.symbol}"


def what_fits(view: View, card: Card) -> str:
    """The cards off the foundations that could be built on this one. It names no unseen card."""
    up = {each for pile in view.foundations.values() for each in pile}
    fitting = [each for each in PACK if view.builds_on(each, card) and each not in up]
    if {*fitting} & {*hidden_cards(view)}:
        return f"a {'black' if card.red else 'red'} {RANK_NAMES[fitting[0].rank]}"
    return " or ".join(each.symbol for each in fitting)
