"""Why a play is in a line: take it out, play the rest, and see what can no longer be played."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .cards import Card
from .moves import DRAW, REDEAL, Move
from .position import Position, Table
from .reachability import waste_tops

# Enough to go through the hand twice, a card at a time.
MOST_DRAWS = 72


class Need(NamedTuple):
    """A later `move`, with the position in which the line makes it."""

    position: Position
    move: Move
    changes_threes: bool

    @property
    def words(self) -> str:
        """What the earlier play does, as in "later lets 2♠ go on 3♦"."""
        lets = f"later lets {play_in_words(self.position, self.move, 'go ')}"
        return f"changes the threes, which {lets}" if self.changes_threes else lets


def first_need(position: Position, moves: Sequence[Move]) -> Need | None:
    """The first of a line's later plays that depends on its first move."""
    first, *rest = moves
    if not (found := first_failure(position, position.play(first), rest)):
        return None
    without, at, move = found
    in_threes = first.source == move.source == "waste" and position.rules.draw_count == 3
    is_covered = without.waste[-2:] == (move.card, first.card)
    return Need(at, move, in_threes and not is_covered and move.card not in waste_tops(without))


def first_failure(
    other: Position, position: Position, moves: Sequence[Move], but_for: Card | None = None
) -> tuple[Position, Position, Move] | None:
    """Make a line's plays from an `other` position, with any draws, until one cannot be made.

    Returns both positions at that point, and the play. Those of the card `but_for` are left out.
    """
    if position.rules.forced_foundations:
        return None  # Drawing may send cards up, so the plays alone do not make the line.
    for move in moves:
        if move.card and move.card is not but_for:
            if not (after := _same_play(other, move, play_in_words(position, move))):
                return other, position, move
            other = after
        position = position.play(move)
    return None


def with_its_reason(words: str, position: Position, moves: Sequence[Move]) -> str:
    """A step of a winning line. That a card goes up before the next of its suit needs no saying."""
    need = first_need(position, moves) if moves and moves[0].card else None
    if not need or need.move.card is moves[0].card or not (need.move.column or moves[0].column):
        return words
    return f"{words}. That {need.words}"


def _same_play(position: Position, move: Move, words: str) -> Position | None:
    for _ in range(MOST_DRAWS):
        legal = position.legal_moves()
        for each in legal:
            if each.card is move.card and play_in_words(position, each) == words:
                return position.play(each)
        turn = DRAW if position.hand else REDEAL
        if move.card not in position.hand + position.waste[:-1] or turn not in legal:
            break
        position = position.play(turn)
    return None


def play_in_words(table: Table[Any], move: Move, verb: str = "") -> str:
    assert move.card is not None
    return f"{move.card.symbol} {verb}{place_in_words(table, move)}"


def place_in_words(table: Table[Any], move: Move) -> str:
    if move.column is None:
        return "to its foundation"
    column = table.columns[move.column - 1]
    if not column:
        return f"into empty column {move.column}"
    return f"under {column[0].symbol}" if move.under else f"on {column[-1].symbol}"
