"""The game's state, immutable: a position, what a move does to it, and the player's view of it.

A view is what game theory calls an information set: it stands for every position that looks the
same to the player.
"""

from __future__ import annotations

import random
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any, Literal, NamedTuple, TypeVar

from .cards import PACK, Card, Pile
from .deals import deal_out, dealt_cards, rules_for
from .errors import IllegalMoveError
from .formats.position_text import read_position, read_view, write_position
from .formats.svg import picture
from .move_words import describe_move, explain_refusal
from .movegen import find_legal_moves, moves_like
from .moves import DRAW, Move, Source, card_move
from .piles import FaceDown_co, Piles
from .reachability import Status, can_progress, status_of
from .rules import Rules

T = TypeVar("T")
AnyTable = TypeVar("AnyTable", bound="Table[Any]")


class Stage(NamedTuple):
    """One part of a move: the "move" itself, a "refill" from the heel or a "forced" move up."""

    kind: Literal["move", "refill", "forced"]
    move: Move
    position: Position


class Table(Piles[FaceDown_co]):
    """The piles, with all that follows from the cards in sight. Positions and views share it."""

    @cached_property
    def status(self) -> Status:
        """Whether the game is "playing", "won" or "stuck". Stuck is not unwinnable."""
        return status_of(self)

    @cached_property
    def only_grace_left(self) -> bool:
        """Whether the game would be stuck but for the grace."""
        return self.status == "playing" and not can_progress(self, with_grace=False)

    def legal_moves(self) -> list[Move]:
        """Every legal move, in the order of their notation."""
        return self._legal_moves.copy()

    def read_move(self, move: Move | str) -> Move:
        """The legal move that `move` names, or an error that says why there is none."""
        if not isinstance(move, Move):
            move = Move.parse(move)
        for legal in moves_like(self, move):
            if legal.notation == move.notation:
                return legal
        raise IllegalMoveError(explain_refusal(self, move))

    def describe(self, move: Move | str) -> str:
        """A legal move in words: "8♣ from the heel onto 9♦"."""
        return describe_move(self, self.read_move(move))

    @cached_property
    def _legal_moves(self) -> list[Move]:
        return sorted(find_legal_moves(self), key=attrgetter("notation"))

    def _settled(self: AnyTable) -> AnyTable:
        table = self
        while move := table._automatic_move():
            table = table._after(move)
        return table

    def _automatic_move(self) -> Move | None:
        if not all(self.columns) and self.heel and (top := self.heel[-1]):
            return card_move(top, "heel", self.columns.index(()) + 1)
        if self.rules.forced_foundations:
            sources: tuple[Source, ...] = ("heel", "column", "column", "column", "column", "waste")
            piles: tuple[tuple[Card | None, ...], ...] = (self.heel, *self.columns, self.waste)
            for source, pile in zip(sources, piles, strict=True):
                if pile and (card := pile[-1]) and self.goes_up(card):
                    return card_move(card, source)
        return None

    def _after(self: AnyTable, move: Move) -> AnyTable:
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
        return type(self)(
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

    def _repr_svg_(self) -> str:
        return picture(self)

    def __str__(self) -> str:
        return write_position(self)

    def __repr__(self) -> str:
        # A notebook stores this beside the picture, so it must not give hidden cards away.
        return (
            f"<{type(self).__name__}: {self.rules.name}, score {self.score}, "
            f"heel {len(self.heel)}, hand {len(self.hand)}, waste {len(self.waste)}>"
        )


class Position(Table[Card]):
    """Every card's place. A position never changes: `play` gives a new one.

    Get one from `start`, `Position.parse` or a game. `Piles` describes its fields.

    Example:
        >>> from demon_widget import start
        >>> position = start(166)
        >>> position.play("4C-F").score, position.score
        (2, 1)
    """

    @classmethod
    def parse(cls, text: str) -> Position:
        """Read what `str(position)` writes."""
        return cls(**read_position(text))

    def play(self, move: Move | str) -> Position:
        """The position after a move, with its refills and forced moves."""
        return self._after(self.read_move(move))._settled()

    def steps(self, move: Move | str) -> list[Stage]:
        """A move taken apart, so that it can be shown one card at a time."""
        move = self.read_move(move)
        position = self._after(move)
        stages = [Stage("move", move, position)]
        while automatic := position._automatic_move():
            position = position._after(automatic)
            stages.append(Stage("refill" if automatic.column else "forced", automatic, position))
        return stages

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


class View(Table[Card | None]):
    """What the player knows: a position with None for each unseen card. Get one from `.view`.

    Example:
        >>> from demon_widget import start
        >>> start(1).view.heel[-3:]
        (None, None, 3C)
    """

    @classmethod
    def parse(cls, text: str) -> View:
        """Read a real table, written as `str(view)` writes it, with ?? for each unseen card.

        Args:
            text: A line for each pile. "?? x 12" is short for twelve unseen cards.

        Example:
            >>> from demon_widget import View
            >>> View.parse('''
            ...     base: 2
            ...     foundations: 2D
            ...     heel: ?? x 12 3C
            ...     column 1: JH
            ...     column 2: 5H
            ...     column 3: 7H
            ...     column 4: 4H
            ...     hand: ?? x 34
            ... ''').legal_moves()
            [3C-4, draw]
        """
        return Position(**read_view(text)).view

    def sample(self, rng: random.Random | Any = None) -> Position:
        """A position that could lie behind this view. `rng` is anything with a `shuffle`."""
        unseen = hidden_cards(self)
        (random if rng is None else rng).shuffle(unseen)
        heel, hand, waste = (
            tuple([card or unseen.pop() for card in pile])
            for pile in (self.heel, self.hand, self.waste)
        )
        piles = self.heights, heel, self.columns, hand, waste
        state = self.grace_left, self.passes_left, self.turned_over
        return Position(self.rules, self.base, *piles, *state)._settled()


def hidden_cards(view: View) -> list[Card]:
    """The cards that have not been seen, in the order of the pack."""
    # By index, since a card's own hash is a call into Python.
    unseen: list[Card | None] = list(PACK)
    for card in chain(view.heel, view.hand, view.waste, *view.columns, *view.foundations.values()):
        if card:
            unseen[card.index] = None
    return list(filter(None, unseen))


def unchecked_play(table: AnyTable, move: Move) -> AnyTable:
    """The table after a move that is known to be legal. On a view, unseen cards stay unseen."""
    return table._after(move)._settled()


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


def start(deal: int | str, rules: Rules | str = "british") -> Position:
    """The first position of a deal.

    Args:
        deal: The deal's number, or its cards as `heel | base | columns | hand`. The bars then
            set the heel's size.
        rules: A preset's name, or `Rules`.

    Example:
        >>> from demon_widget import start
        >>> start(1, "canfield").columns
        ((JH,), (5H,), (7H,), (4H,))
    """
    rules = rules_for(deal, rules)
    heel, (base,), heads, hand = deal_out(dealt_cards(deal), rules.heel_size)
    return Position(
        rules=rules,
        base=base.rank,
        heights=tuple(int(suit == base.index // 13) for suit in range(4)),
        heel=heel,
        columns=tuple((card,) for card in heads),
        hand=hand[::-1],
        waste=(),
        grace_left=rules.grace,
        passes_left=None if rules.passes is None else rules.passes - 1,
        turned_over=False,
    )._settled()
