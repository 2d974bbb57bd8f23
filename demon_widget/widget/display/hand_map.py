"""The map of the hand: the talon in its threes, and the cards that drawing can reach.

It is made from the view alone, so it shows no more than a perfect memory would.
"""

from dataclasses import replace
from itertools import pairwise

from ...model import REDEAL, Card, Move, View
from ...model.reachability import draws_ahead, idle_stops, talon, waste_sizes
from .. import protocol


def ways_to_cards(view: View) -> dict[Card, tuple[Move, ...]]:
    """The fewest draws and redeals that bring each known card within reach to the waste's top."""
    ways: dict[Card, tuple[Move, ...]] = dict.fromkeys(filter(None, view.waste[-1:]), ())
    # A card that is forced up changes the threes behind it.
    for stop in idle_stops(view) if view.rules.forced_foundations else draws_ahead(view):
        if stop.card:
            ways.setdefault(stop.card, stop.draws)
    return ways


def hand_map(view: View) -> protocol.HandMap:
    played = replace(view, waste=view.waste[:-1])
    return {"now": _chart(view), "ifPlayed": _chart(played) if view.waste else None}


def _chart(view: View) -> protocol.Threes:
    cards, turned = talon(view), len(view.waste)
    # With no redeal left, the only threes that matter are those still to be turned.
    start = turned if view.passes_left == 0 else 0
    ends = [*waste_sizes(view.rules, start), *waste_sizes(view.rules, len(cards), start)]
    ways = ways_to_cards(view)
    names = [str(card) if card else None for card in cards]
    return {
        "groups": [names[start:end] for start, end in pairwise([0, *ends])],
        "turned": turned,
        "thisPass": [str(card) for card, way in ways.items() if REDEAL not in way],
        "nextPass": [str(card) for card, way in ways.items() if REDEAL in way],
    }
