"""Verdicts without lines, for callers that make thousands of small searches to estimate odds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..model import Card, Position
from .layout import Deal, Layout
from .packing import pack, set_heel
from .run import search


class Probe(NamedTuple):
    """`nearest` is the fewest cards off the foundations that the search reached."""

    verdict: str
    states: int
    nearest: int


def probe(position: Position, max_states: int) -> Probe:
    """Search a position. A win is not replayed, so it must not be shown as proved."""
    return _probe(*pack(position), max_states)


def probe_heels(
    position: Position, heels: Iterable[Sequence[Card]], max_states: int
) -> list[Probe]:
    """Probe the position once for each order of its heel."""
    deal, root = pack(position)
    probes = []
    for heel in heels:
        set_heel(deal, heel, position.base)
        probes.append(_probe(deal, root, max_states))
    return probes


def _probe(deal: Deal, root: Layout, max_states: int) -> Probe:
    if not root.talon | root.columns:
        return Probe("winnable", 0, 0)
    return Probe(*search(deal, root, max_states, with_steps=False)[:3])
