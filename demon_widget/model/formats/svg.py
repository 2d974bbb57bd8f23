"""A picture of the table, as SVG. It reads only what a view holds."""

import json
import re
from collections.abc import Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from ..cards import RANKS, Card
from ..piles import AnyPiles
from ..reachability import status_of

# The picture brings its own felt, so it reads the same on a light page and a dark one.
FELT, CHALK, FAINT, GOLD = "#1c6644", "#f2f8f4", "#9fcbb4", "#ffd968"
RED, BLACK = "#c8202f", "#1d1f2b"

CARD_WIDTH, CARD_HEIGHT = 100, 140
MARGIN, PITCH = 20, 116
WIDTH = 2 * MARGIN + 6 * PITCH + CARD_WIDTH
TOP_ROW, SECOND_ROW = 42, 226
COLUMN_STEP, WASTE_STEP = 29, 32  # Each leaves a covered card's rank and suit in sight.
PIXELS_PER_UNIT = 0.64


def picture(table: AnyPiles) -> str:
    """The SVG text of a position or a view."""
    longest = max(1, *(len(column) for column in table.columns))
    height = SECOND_ROW + (longest - 1) * COLUMN_STEP + CARD_HEIGHT + 52
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {height}' "
        f"width='{WIDTH * PIXELS_PER_UNIT:.0f}' height='{height * PIXELS_PER_UNIT:.0f}' "
        "style='max-width:100%;height:auto' font-family='system-ui,sans-serif' font-size='19' "
        f"role='img' aria-label='{escape(_in_words(table))}'>"
        f"<rect width='{WIDTH}' height='{height}' rx='16' fill='{FELT}'/>"
        + _hand_and_waste(table)
        + _foundations(table)
        + _heel_and_columns(table)
        + _footer(table, height - 18)
        + "</svg>"
    )


def _hand_and_waste(table: AnyPiles) -> str:
    hand = _placed(0, TOP_ROW, _art("cards", "back") if table.hand else _outline())
    return (
        _label(0, TOP_ROW, f"Hand {len(table.hand)}")
        + hand
        + _label(1, TOP_ROW, f"Waste {len(table.waste)}")
        + _placed(1, TOP_ROW, _fan(table.waste[-3:], across=WASTE_STEP))
    )


def _foundations(table: AnyPiles) -> str:
    drawn = _label(3, TOP_ROW, f"Foundations {table.score} of 52")
    for slot, (suit, pile) in enumerate(table.foundations.items(), start=3):
        drawn += _placed(slot, TOP_ROW, _fan(pile[-1:]) if pile else _awaiting(table.base, suit))
    return drawn


def _heel_and_columns(table: AnyPiles) -> str:
    drawn = _label(0, SECOND_ROW, f"Heel {len(table.heel)}")
    if len(table.heel) > 1:
        drawn += _placed(0, SECOND_ROW + 9, _art("cards", "back"))
    drawn += _placed(0, SECOND_ROW, _fan(table.heel[-1:]))
    for number, column in enumerate(table.columns, start=1):
        drawn += _label(2 + number, SECOND_ROW, f"Column {number}")
        drawn += _placed(2 + number, SECOND_ROW, _fan(column, down=COLUMN_STEP))
    return drawn


def _footer(table: AnyPiles, y: int) -> str:
    facts = [table.rules.name.split(",")[0]]
    if facts[0] != table.rules.name:
        facts[0] += " (changed)"
    if table.rules.grace:
        facts.append("grace left" if table.grace_left else "grace used")
    if table.passes_left is not None:
        facts.append(f"redeals left: {table.passes_left}")
    ending = {"won": "Won!", "stuck": "Stuck"}.get(status_of(table), "")
    return (
        f"<text x='{MARGIN}' y='{y}' fill='{CHALK}'>{escape(' · '.join(facts))}</text>"
        f"<text x='{WIDTH - MARGIN}' y='{y}' fill='{GOLD}' font-size='24' font-weight='bold' "
        f"text-anchor='end'>{ending}</text>"
    )


def _in_words(table: AnyPiles) -> str:
    def top(pile: Sequence[Card | None]) -> str:
        if not pile:
            return "empty"
        return f"{len(pile)}, {pile[-1].name if pile[-1] else 'an unseen card'} on top"

    columns = (
        f"Column {number}: {', '.join(card.name for card in column) or 'empty'}."
        for number, column in enumerate(table.columns, start=1)
    )
    return (
        f"A game of Demon with {table.score} of 52 cards on the foundations. "
        f"Heel: {top(table.heel)}. Hand: {len(table.hand)}. Waste: {top(table.waste)}. "
        + " ".join(columns)
    )


def _fan(cards: Sequence[Card | None], *, across: int = 0, down: int = 0) -> str:
    if not cards:
        return _outline()
    if cards[-1] is None:
        return _art("cards", "back")
    return "".join(
        f"<g transform='translate({place * across} {place * down})' data-shows='{card}' "
        f"color='{RED if card.red else BLACK}'>"
        f"{_art('cards', str(card)) if card is cards[-1] else _covered(card)}</g>"
        for place, card in enumerate(cards)
        if card
    )


def _covered(card: Card) -> str:
    """Only the edges of a covered card show, so its middle is left out."""
    rank = _art("parts", f"rank-{RANKS[card.rank - 1]}")
    corners = _art("parts", f"corners-{card.suit}")
    return f"{_art('parts', 'blank')}{rank}<g fill='currentColor'>{corners}</g>"


def _awaiting(base: int, suit: str) -> str:
    """An empty foundation, marked with the card that starts it."""
    letter = RANKS[base - 1]
    return (
        f"{_outline()}<g color='{FAINT}' fill='{FAINT}' data-awaits='{letter}{suit}'>"
        f"<g transform='translate(20 14) scale(2)'>{_art('parts', f'rank-{letter}')}</g>"
        f"<path transform='translate(50 98) scale(1.8)' d='{_art('parts', suit)}'/></g>"
    )


def _outline() -> str:
    return (
        f"<rect x='1' y='1' width='{CARD_WIDTH - 2}' height='{CARD_HEIGHT - 2}' rx='8' "
        f"fill='#000' fill-opacity='.14' stroke='{FAINT}' stroke-width='1.5'/>"
    )


def _placed(slot: int, y: int, fragment: str) -> str:
    return f"<g transform='translate({MARGIN + slot * PITCH} {y})'>{fragment}</g>"


def _label(slot: int, y: int, text: str) -> str:
    return f"<text x='{MARGIN + slot * PITCH + 2}' y='{y - 10}' fill='{CHALK}'>{text}</text>"


@cache
def _art(kind: str, name: str) -> str:
    """One of the pack's cards or parts, with the parts that it names written out."""
    return re.sub(r"\{\{(.+?)\}\}", lambda found: _art("parts", found[1]), _pack()[kind][name])


@cache
def _pack() -> Any:
    return json.loads((files("demon_widget.model") / "card_art.json").read_text(encoding="utf-8"))
