"""A position, what a move does to it, and the player's view of it."""

from __future__ import annotations

import random
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from .cards import PACK, Card, Pile
from .deals import dealt_cards
from .moves import DRAW, Move, card_move
from .position_text import read_position, write_position
from .rules import Rules
from .table import Table

T = TypeVar("T")


class Step(NamedTuple):
    """One part of a move: the "move" itself, a "refill" from the heel or a "forced" move up."""

    kind: str
    move: Move
    position: Position


class Position(Table[Card]):
    """Every card's place. A position never changes: `play` gives a new one."""

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read what `str(position)` writes."""
        return cls(**read_position(text))

    def play(self, move: Move | str) -> Position:
        """The position after a move, with its refills and forced moves."""
        return self._after(self.read_move(move))._settled()

    def steps(self, move: Move | str) -> list[Step]:
        """A move taken apart, so that it can be shown one card at a time."""
        move = self.read_move(move)
        position = self._after(move)
        steps = [Step("move", move, position)]
        while automatic := position._automatic_move():
            position = position._after(automatic)
            steps.append(Step("refill" if automatic.column else "forced", automatic, position))
        return steps

    @cached_property
    def view(self) -> View:
        """What the player knows."""
        return View(
            self.rules,
            self.base,
            self.heights,
            (None,) * (len(self.heel) - 1) + self.heel[-1:],
            self.columns,
            self.hand if self.turned_over else (None,) * len(self.hand),
            self.waste,
            self.grace_left,
            self.passes_left,
            self.turned_over,
        )

    def _settled(self) -> Position:
        position = self
        while move := position._automatic_move():
            position = position._after(move)
        return position

    def _automatic_move(self) -> Move | None:
        if self.heel and not all(self.columns):
            return card_move(self.heel[-1], "heel", self.columns.index(()) + 1)
        if self.rules.forced_foundations:
            sources = ("heel", "column", "column", "column", "column", "waste")
            for source, pile in zip(sources, (self.heel, *self.columns, self.waste), strict=True):
                if pile and self.goes_up(pile[-1]):
                    return card_move(pile[-1], source)
        return None

    def _after(self, move: Move) -> Position:
        """Move the cards, with no checks and nothing automatic."""
        heel, hand, waste = self.heel, self.hand, self.waste
        heights, columns = self.heights, self.columns
        passes_left, turned_over = self.passes_left, self.turned_over
        if card := move.card:
            run: Pile = (card,)
            if move.source == "heel":
                heel = heel[:-1]
            elif move.source == "waste":
                waste = waste[:-1]
            elif move.source == "foundation":
                heights = _raised(heights, card, -1)
            else:
                columns, run = _lifted(columns, card)
            if move.column is None:
                heights = _raised(heights, card, 1)
            else:
                onto = columns[move.column - 1]
                columns = _with(columns, move.column - 1, run + onto if move.under else onto + run)
        elif move.target == DRAW.target:
            kept = len(hand) - self.cards_turned(len(hand))
            hand, waste = hand[:kept], waste + hand[kept:][::-1]
        else:
            hand, waste, turned_over = waste[::-1], (), True
            passes_left = None if passes_left is None else passes_left - 1
        return Position(
            self.rules,
            self.base,
            heights,
            heel,
            columns,
            hand,
            waste,
            self.grace_left and move.source != "foundation",
            passes_left,
            turned_over,
        )

    def __str__(self) -> str:
        return write_position(self)

    def __repr__(self) -> str:
        # A notebook stores this beside the picture, so it must not give hidden cards away.
        return f"<Position: {_summary(self)}>"


class View(Table[Card | None]):
    """What the player knows: a position with None for each unseen card."""

    def sample(self, rng: random.Random | Any = None) -> Position:
        """A position that could lie behind this view. `rng` is anything with a `shuffle`."""
        seen = {*self.heel, *self.hand, *self.waste}.union(
            *self.columns, *self.foundations.values()
        )
        unseen = [card for card in PACK if card not in seen]
        (random if rng is None else rng).shuffle(unseen)
        return Position(
            self.rules,
            self.base,
            self.heights,
            tuple([card or unseen.pop() for card in self.heel]),
            self.columns,
            tuple([card or unseen.pop() for card in self.hand]),
            self.waste,
            self.grace_left,
            self.passes_left,
            self.turned_over,
        )

    def __str__(self) -> str:
        return write_position(self)

    def __repr__(self) -> str:
        return f"<View: {_summary(self)}>"


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _raised(heights: tuple[int, ...], card: Card, by: int) -> tuple[int, ...]:
    suit = card.index // 13
    return _with(heights, suit, heights[suit] + by)


def _lifted(columns: tuple[Pile, ...], card: Card) -> tuple[tuple[Pile, ...], Pile]:
    """The columns without `card` and the cards on it, and that run."""
    index, start = next(
        (index, start)
        for index, column in enumerate(columns)
        for start, other in enumerate(column)
        if other is card
    )
    return _with(columns, index, columns[index][:start]), columns[index][start:]


def _summary(table: Position | View) -> str:
    return (
        f"{table.rules.name}, score {table.score}, heel {len(table.heel)}, "
        f"hand {len(table.hand)}, waste {len(table.waste)}"
    )


def start(deal: int | str, rules: Rules | str = "british") -> Position:
    """The first position of a deal, given by its number or its text."""
    rules = Rules.of(rules)
    cards = dealt_cards(deal)
    base = cards[13]
    return Position(
        rules=rules,
        base=base.rank,
        heights=tuple(int(suit == base.index // 13) for suit in range(4)),
        heel=cards[:13],
        columns=tuple((card,) for card in cards[14:18]),
        hand=cards[:17:-1],
        waste=(),
        grace_left=rules.grace,
        passes_left=None if rules.passes is None else rules.passes - 1,
        turned_over=False,
    )._settled()
