"""Deals in the JSON that Solvitaire, the research solver, reads."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from ..cards import RANK_SYMBOLS, Card, check_whole_pack
from ..deals import write_deal
from ..errors import NotationError, quoted
from ..normalize import normalize
from ..position import Position, start
from ..rules import Rules

_PILE_SIZES = {"reserve": 13, "foundations": 1, "tableau piles": 4, "stock": 34}


def to_solvitaire(position: Position) -> str:
    """A deal as Solvitaire's JSON. The format has no rules and no moves."""
    sizes = (position.score, len(position.heel), len(position.hand))
    if sizes != (1, 13, 34) or position.turned_over:
        raise ValueError("Solvitaire's format holds only a fresh deal, before any card has moved")
    piles = {
        "tableau piles": [_write(column) for column in position.columns],
        "foundations": _write(sum(position.foundations.values(), ())),
        "reserve": _write(position.heel),
        "stock": _write(position.hand),
    }
    return json.dumps(piles) + "\n"


def from_solvitaire(text: str, rules: Rules | str = "canfield") -> Position:
    """The first position of a deal in Solvitaire's JSON."""
    return start(solvitaire_layout(text), rules)


def solvitaire_layout(text: str) -> str:
    """A deal in Solvitaire's JSON, as `heel | base | columns | hand`."""
    try:
        piles = json.loads(normalize(text, "a Solvitaire deal").lower())
    except RecursionError:
        raise NotationError("This is not a Solvitaire deal: it is nested too deeply") from None
    except ValueError as error:
        raise NotationError(f"This is not a Solvitaire deal: {error}") from None
    if not isinstance(piles, dict):
        raise NotationError("This is not a Solvitaire deal: it has no piles")
    if piles.get("waste"):
        raise NotationError("This is not a fresh deal: its waste has cards")
    heel, base, columns, hand = found = [_read(piles, name) for name in _PILE_SIZES]
    cards = (*heel, *base, *columns, *reversed(hand))
    check_whole_pack(cards)
    for (name, size), pile in zip(_PILE_SIZES.items(), found, strict=True):
        if len(pile) != size:
            raise NotationError(f"'{name}' must hold {size}, not {len(pile)}, of the cards")
    return write_deal(cards)


def _write(cards: Iterable[Card]) -> list[str]:
    return [RANK_SYMBOLS[card.rank] + card.suit for card in cards]


def _read(piles: dict[str, Any], name: str) -> list[Card]:
    pile = piles.get(name)
    if not isinstance(pile, list):
        raise NotationError(f"A Solvitaire deal needs a list called '{name}'")
    if name != "tableau piles":
        return [Card.parse(card) for card in pile]
    for column in pile:
        if not isinstance(column, list) or len(column) != 1:
            raise NotationError(f"Each of '{name}' is a list of one card, not {quoted(column)}")
    return [Card.parse(card) for (card,) in pile]
