"""Deals and positions in the JSON of Solvitaire, the research solver."""

import json
from collections.abc import Iterable

from .cards import FULL_FOUNDATIONS, RANK_SYMBOLS, SUIT_NAMES, SUITS, Card, Pile
from .deals import write_deal
from .errors import NotationError
from .formats.position_text import check_cards
from .formats.solvitaire_piles import SolvitaireDeal, SolvitairePiles, read_piles
from .position import Position, start
from .rules import Rules


def to_solvitaire(position: Position) -> str:
    """A deal as Solvitaire's JSON. The format has no rules and no moves."""
    sizes = (position.score, len(position.heel), len(position.hand))
    if sizes != (1, 13, 34) or position.turned_over:
        raise ValueError(
            "Solvitaire is given only a fresh deal with a heel of 13, before any card has moved"
        )
    piles = {
        "tableau piles": [_write(column) for column in position.columns],
        "foundations": _write(sum(position.foundations.values(), ())),
        "reserve": _write(position.heel),
        "stock": _write(position.hand),
    }
    return json.dumps(piles) + "\n"


def from_solvitaire(text: SolvitaireDeal, rules: Rules | str = "canfield") -> Position:
    """The position in Solvitaire's JSON: a fresh deal, or a game under way."""
    found = deal_or_position(text, rules)
    return found if isinstance(found, Position) else start(found, rules)


def deal_or_position(text: SolvitaireDeal, rules: Rules | str) -> str | Position:
    piles = read_piles(text)
    return write_deal(piles.as_dealt()) if piles.is_fresh else _position(piles, Rules.of(rules))


def _position(piles: SolvitairePiles, rules: Rules) -> Position:
    """The format has no history, so the grace and every pass are taken to be left."""
    # With no card there, Solvitaire builds from the ace.
    base = piles.foundations[0].rank if piles.foundations else 1
    position = Position(
        rules=rules,
        base=base,
        heights=_heights(piles.foundations, base),
        heel=piles.reserve,
        columns=piles.tableau,
        hand=piles.stock,
        waste=piles.waste,
        grace_left=rules.grace,
        passes_left=None if rules.passes is None else rules.passes - 1,
        turned_over=False,
    )
    check_cards(position)
    return position._settled()


def _heights(foundations: Pile, base: int) -> tuple[int, ...]:
    heights = []
    for suit, whole in zip(SUITS, FULL_FOUNDATIONS[base], strict=True):
        built = tuple(card for card in foundations if card.suit == suit)
        if built != whole[: len(built)]:
            raise NotationError(
                f"In 'foundations', the {SUIT_NAMES[suit]} must rise in order "
                f"from {whole[0].symbol}"
            )
        heights.append(len(built))
    return tuple(heights)


def _write(cards: Iterable[Card]) -> list[str]:
    return [RANK_SYMBOLS[card.rank] + card.suit for card in cards]
