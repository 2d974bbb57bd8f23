"""Decoding: from the kernel's path of actions to a line of moves.

It puts back what the state space leaves out: the draws, and the hops of runs between twins. Each
move is played through the model, which is the authority, so a spurious win cannot get out.
"""

from collections.abc import Callable, Sequence

from ..model import DRAW, REDEAL, Card, IllegalMoveError, Move, Position
from ..model.movegen import run_moves
from ..model.moves import Source, card_move
from .encode import cards_by_bit
from .kernel.actions import ACROSS, GAP, ONTO, TURN, UNDER, UP
from .kernel.bitboards import children, parents, twins
from .kernel.intrinsics import lowest
from .kernel.talon import MOST_TURNS


def decode(position: Position, path: Sequence[int], *, abstract: bool) -> tuple[Move, ...] | None:
    """The moves that carry out a path and win, or None if the rules do not allow them."""
    try:
        moves, end = moves_of(position, path, abstract=abstract)
    except IllegalMoveError:
        return None
    return moves if end.won else None


def moves_of(
    position: Position, path: Sequence[int], *, abstract: bool
) -> tuple[tuple[Move, ...], Position]:
    """The moves that carry out any path, and where they lead."""
    decoder = _Decoder(position, path, abstract)
    for action in path:
        decoder.write(action >> 6, 1 << (action & 63))
    return tuple(decoder.moves), decoder.position


class _Decoder:
    def __init__(self, position: Position, path: Sequence[int], abstract: bool) -> None:
        self.position = position
        self.moves: list[Move] = []
        self.abstract = abstract
        self.cards = cards_by_bit(position.base)
        self.goes_up_at = {self.cards[up]: when for when, up in enumerate(path) if up >> 6 == UP}

    def write(self, kind: int, bit: int) -> None:
        if kind == TURN:
            self._turn()
            return
        card = self._card(bit)
        self._show(card)
        if kind == UP:
            self._send_up(card)
        elif kind == GAP:
            self._play(card_move(card, self._source(card), self.position.columns.index(()) + 1))
        elif kind in (ONTO, ACROSS):
            named = parents(bit) if kind == ONTO else twins(parents(bit))
            choices = (named, twins(named)) if self.abstract else (named,)
            self._build(card, set(map(self._card, choices)))
        else:
            head = self._card(children(bit) if kind == UNDER else twins(children(bit)))
            self._play(card_move(card, self._source(card), self._column_of(head), under=True))

    def _turn(self) -> None:
        if self.position.rules.forced_foundations and self.position.hand:
            self._play(DRAW)
            return
        while self.position.hand:
            self._play(DRAW)
        self._play(REDEAL)

    def _show(self, card: Card) -> None:
        """If the card is in the hand or the waste, draw until it shows."""
        if card not in self.position.hand + self.position.waste:
            return
        for _ in range(MOST_TURNS):
            if card in self.position.waste[-1:]:
                return
            self._play(DRAW if self.position.hand else REDEAL)

    def _send_up(self, card: Card) -> None:
        if self._source(card) != "foundation":
            self._hop_until(lambda at: not any(card in pile[:-1] for pile in at.columns))
            self._play(card_move(card, self._source(card)))

    def _build(self, card: Card, choices: set[Card]) -> None:
        def free(at: Position) -> set[Card]:
            return choices & {pile[-1] for pile in at.columns if pile and card not in pile}

        self._hop_until(free)
        # Cover the one that goes up later, or the run would have to hop off it.
        parent = max(sorted(free(self.position)), key=lambda card: self.goes_up_at.get(card, 0))
        self._play(card_move(card, self._source(card), self._column_of(parent)))

    def _hop_until(self, ready: Callable[[Position], object]) -> None:
        """Move runs between twins, as few times as possible, until the columns are ready."""
        if ready(self.position):
            return
        frontier: list[tuple[Position, tuple[Move, ...]]] = [(self.position, ())]
        seen = {self.position.columns}
        for at, hops in frontier:
            if ready(at):
                self.position = at
                self.moves += hops
                return
            for source, start, target in run_moves(at, at.columns):
                if self.abstract and start and at.columns[target]:
                    hop = card_move(at.columns[source][start], "column", target + 1)
                    after = at.play(hop)
                    if after.columns not in seen:
                        seen.add(after.columns)
                        frontier.append((after, (*hops, hop)))
        raise IllegalMoveError("A column cannot move onto itself")

    def _card(self, bit: int) -> Card:
        return self.cards[lowest(bit)]

    def _source(self, card: Card) -> Source:
        at = self.position
        if card in at.waste[-1:]:
            return "waste"
        if card in at.heel[-1:]:
            return "heel"
        return "column" if card in sum(at.columns, ()) else "foundation"

    def _column_of(self, card: Card) -> int:
        return next(number for number, pile in enumerate(self.position.columns, 1) if card in pile)

    def _play(self, move: Move) -> None:
        self.position = self.position.play(move)
        self.moves.append(move)
