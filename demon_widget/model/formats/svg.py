"""A picture of the table, as SVG. It reads only what a view holds."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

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


class Place(NamedTuple):
    """Where a pile lies, and what shows of it. None is a card's back."""

    x: int
    y: int
    label: str
    cards: Sequence[Card | None]
    across: int = 0
    down: int = COLUMN_STEP
    awaits: Card | None = None


def places(table: AnyPiles) -> Iterator[Place]:
    """The layout, which `plots.table` draws too."""
    x = range(MARGIN, WIDTH, PITCH)
    yield Place(x[0], TOP_ROW, f"Hand {len(table.hand)}", [None] if table.hand else [])
    yield Place(x[1], TOP_ROW, f"Waste {len(table.waste)}", table.waste[-3:], WASTE_STEP, 0)
    heel = [None, table.heel[-1]] if table.heel[1:] else table.heel
    yield Place(x[0], SECOND_ROW, f"Heel {len(table.heel)}", heel, down=0)
    for number, (suit, built) in enumerate(table.foundations.items()):
        label = "" if number else f"Foundations {table.score} of 52"
        yield Place(x[3 + number], TOP_ROW, label, built[-1:], awaits=Card(table.base, suit))
        yield Place(x[3 + number], SECOND_ROW, f"Column {number + 1}", table.columns[number])


def height_for(*tables: AnyPiles) -> int:
    longest = max(1, *(len(column) for table in tables for column in table.columns))
    return SECOND_ROW + (longest - 1) * COLUMN_STEP + CARD_HEIGHT + 52


def picture(table: AnyPiles) -> str:
    """The SVG text of a position or a view."""
    height = height_for(table)
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {height}' "
        f"width='{WIDTH * PIXELS_PER_UNIT:.0f}' height='{height * PIXELS_PER_UNIT:.0f}' "
        "style='max-width:100%;height:auto' font-family='system-ui,sans-serif' font-size='19' "
        f"role='img' aria-label='{escape(_in_words(table))}'>"
        f"<rect width='{WIDTH}' height='{height}' rx='16' fill='{FELT}'/>"
        f"{''.join(map(_pile, places(table)))}{_footer(table, height - 18)}</svg>"
    )


def _pile(place: Place) -> str:
    x, y, label, cards, across, down, awaits = place
    drawn = f"<text x='2' y='-10' fill='{CHALK}'>{label}</text>" + ("" if cards else _empty(awaits))
    for number, card in enumerate(cards):
        is_covered = number < len(cards) - 1
        if card:
            art = _covered(card) if is_covered else _art("cards", str(card))
            drawn += (
                f"<g transform='translate({number * across} {number * down})' "
                f"data-shows='{card}' color='{RED if card.red else BLACK}'>{art}</g>"
            )
        else:
            peeping = 9 if is_covered else 0
            drawn += f"<g transform='translate(0 {peeping})'>{_art('cards', 'back')}</g>"
    return f"<g transform='translate({x} {y})'>{drawn}</g>"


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


def _covered(card: Card) -> str:
    """Only the edges of a covered card show, so its middle is left out."""
    rank = _art("parts", f"rank-{RANKS[card.rank - 1]}")
    corners = _art("parts", f"corners-{card.suit}")
    return f"{_art('parts', 'blank')}{rank}<g fill='currentColor'>{corners}</g>"


def _empty(awaits: Card | None) -> str:
    """An empty foundation is marked with the card that starts it."""
    outline = (
        f"<rect x='1' y='1' width='{CARD_WIDTH - 2}' height='{CARD_HEIGHT - 2}' rx='8' "
        f"fill='#000' fill-opacity='.14' stroke='{FAINT}' stroke-width='1.5'/>"
    )
    if not awaits:
        return outline
    rank, suit = _art("parts", f"rank-{RANKS[awaits.rank - 1]}"), _art("parts", awaits.suit)
    return (
        f"{outline}<g color='{FAINT}' fill='{FAINT}' data-awaits='{awaits}'>"
        f"<g transform='translate(20 14) scale(2)'>{rank}</g>"
        f"<path transform='translate(50 98) scale(1.8)' d='{suit}'/></g>"
    )


@cache
def _art(kind: str, name: str) -> str:
    """One of the pack's cards or parts, with the parts that it names written out."""
    return re.sub(r"\{\{(.+?)\}\}", lambda found: _art("parts", found[1]), _pack()[kind][name])


@cache
def _pack() -> Any:
    return json.loads((files("demon_widget.model") / "card_art.json").read_text(encoding="utf-8"))
