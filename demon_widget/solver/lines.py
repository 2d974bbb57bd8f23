"""Writing a plan out as moves. Each is played through the model, which is the authority."""

from __future__ import annotations

from collections.abc import Sequence

from ..model import DRAW, REDEAL, Card, IllegalMoveError, Move, Position
from ..model.moves import card_move
from .bits import children, parents, twins
from .jit import lowest
from .layout import ACROSS, GAP, ONTO, TURN, UNDER, UP
from .packing import bit_numbers


def write_line(position: Position, plan: Sequence[int], *, loose: bool) -> tuple[Move, ...] | None:
    """The moves that carry out a plan and win, or None if the rules do not allow them."""
    writer = _Writer(position, plan, loose)
    try:
        for step in plan:
            writer.write(step >> 6, 1 << (step & 63))
    except IllegalMoveError:
        return None
    return tuple(writer.moves) if writer.position.won else None


class _Writer:
    def __init__(self, position: Position, plan: Sequence[int], loose: bool) -> None:
        self.position = position
        self.moves: list[Move] = []
        self.loose = loose
        self.cards = {number: card for card, number in bit_numbers(position.base).items()}
        self.goes_up_at = {self.cards[step]: when for when, step in enumerate(plan) if step < 64}

    def write(self, kind: int, bit: int) -> None:
        if kind == TURN:
            self._turn()
            return
        card = self._card(bit)
        self._show(card)
        if kind == UP:
            self._send_up(card, twin=self._card(twins(bit)))
        elif kind == GAP:
            self._play(card_move(card, None, self.position.columns.index(()) + 1))
        elif kind in (ONTO, ACROSS):
            named = parents(bit) if kind == ONTO else twins(parents(bit))
            self._build(card, [named, twins(named)] if self.loose else [named])
        else:
            head = self._card(children(bit) if kind == UNDER else twins(children(bit)))
            self._play(card_move(card, None, self._column_of(head), under=True))

    def _turn(self) -> None:
        if self.position.rules.forced_foundations and self.position.hand:
            self._play(DRAW)
            return
        while self.position.hand:
            self._play(DRAW)
        self._play(REDEAL)

    def _show(self, card: Card) -> None:
        """If the card is in the hand or the waste, draw until it shows."""
        while card in self.position.hand or card in self.position.waste[:-1]:
            self._play(DRAW if self.position.hand else REDEAL)

    def _send_up(self, card: Card, twin: Card) -> None:
        if card in self.position.foundations[card.suit]:
            return
        for column in self.position.columns:
            if card in column[:-1]:
                self._play(card_move(column[column.index(card) + 1], None, self._column_of(twin)))
        self._play(card_move(card, None))

    def _build(self, card: Card, choices: list[int]) -> None:
        feet = [pile[-1] for pile in self.position.columns if pile and card not in pile]
        free = [parent for parent in map(self._card, choices) if parent in feet]
        if not free:
            raise IllegalMoveError(f"{card.symbol} has no foot to go on")
        # Cover the one that goes up later, or the run would have to hop off it.
        parent = max(free, key=lambda parent: self.goes_up_at.get(parent, 0))
        self._play(card_move(card, None, self._column_of(parent)))

    def _card(self, bit: int) -> Card:
        return self.cards[lowest(bit)]

    def _column_of(self, card: Card) -> int:
        return next(number for number, pile in enumerate(self.position.columns, 1) if card in pile)

    def _play(self, move: Move) -> None:
        move = self.position.read_move(move)
        self.position = self.position.play(move)
        self.moves.append(move)
