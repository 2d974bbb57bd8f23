"""The piles in Solvitaire's JSON, both as its schema has them and as `--deal-only` prints them."""

import json
import re
from collections.abc import Mapping
from itertools import chain
from typing import Any, NamedTuple

from ...wording import quoted
from ..cards import RANK_SYMBOLS, Card, Pile, check_whole_pack
from ..errors import NotationError
from ..normalize import normalize

SolvitaireDeal = str | Mapping[str, Any]

_OTHER_GAMES_PILES = ("accordion", "cells", "hole", "sequences")


class SolvitairePiles(NamedTuple):
    """The last card of each pile is the one in play."""

    reserve: Pile
    foundations: Pile
    tableau: tuple[Pile, ...]
    stock: Pile
    waste: Pile

    @property
    def is_fresh(self) -> bool:
        piles = (self.reserve, self.foundations, *self.tableau, self.stock)
        return list(map(len, piles)) == [13, 1, 1, 1, 1, 1, 34]

    def as_dealt(self) -> Pile:
        """The cards of a fresh deal, in the order of a deal's text."""
        if not self.is_fresh:
            raise NotationError(
                "This is not a fresh deal, since cards have moved: give it to Game, DemonWidget "
                "or from_solvitaire, which read it as a position"
            )
        return (*self.reserve, *self.foundations, *chain(*self.tableau), *reversed(self.stock))


def is_solvitaire(deal: object) -> bool:
    """Whether this is meant as Solvitaire's JSON, as text or already parsed."""
    if isinstance(deal, Mapping):
        return any(name in deal for name in ("tableau piles", "reserve", "stock"))
    return isinstance(deal, str) and bool(
        re.search(r'(?i)"(tableau\spiles|reserve|stock)"\s*:', deal)
    )


def read_piles(deal: SolvitaireDeal) -> SolvitairePiles:
    fields = _read_fields(deal)
    for name in _OTHER_GAMES_PILES:
        if fields.get(name):
            raise NotationError(f"This is a deal of another game: Demon has no '{name}'")
    tableau = _listed(fields.get("tableau piles"), "tableau piles")
    if len(tableau) != 4:
        raise NotationError(f"Demon has 4 'tableau piles', but this deal has {len(tableau)}")
    reserve, foundations, stock, waste = (
        _read_pile(fields.get(name, []), name)
        for name in ("reserve", "foundations", "stock", "waste")
    )
    columns = tuple(_read_pile(column, "tableau piles") for column in tableau)
    check_whole_pack(chain(reserve, foundations, *columns, stock, waste))
    return SolvitairePiles(reserve, foundations, columns, stock, waste)


def _read_fields(deal: SolvitaireDeal) -> dict[str, Any]:
    try:
        text = json.dumps(dict(deal), default=str) if isinstance(deal, Mapping) else deal
        fields = json.loads(normalize(text, "a Solvitaire deal").lower())
    except RecursionError:
        raise NotationError("This is not a Solvitaire deal: it is nested too deeply") from None
    except ValueError as error:
        raise NotationError(f"This is not a Solvitaire deal: {error}") from None
    if not isinstance(fields, dict):
        raise NotationError("This is not a Solvitaire deal: it has no piles")
    return fields


def _listed(value: object, name: str) -> list[Any]:
    if value == "":  # How Solvitaire prints an empty list.
        return []
    if not isinstance(value, list):
        raise NotationError(f"A Solvitaire deal needs a list in '{name}', not {quoted(value)}")
    return value


def _read_pile(value: object, name: str) -> Pile:
    """Solvitaire prints a list of piles for the reserve and the foundations, but reads one list."""
    items = _listed(value, name)
    piles = [item if isinstance(item, list) else [item] for item in items if item != ""]
    return tuple(map(_read_card, chain(*piles)))


def _read_card(card: Any) -> Card:
    """The schema also allows 1, 11, 12 and 13 as ranks."""
    if isinstance(card, str) and (numbered := re.fullmatch("(1[1-3]?)([cdhs])", card)):
        card = RANK_SYMBOLS[int(numbered[1])] + numbered[2]
    return Card.parse(card)
