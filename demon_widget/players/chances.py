"""Estimates of the chance of winning."""

from __future__ import annotations

from ..model import Move, Position, View
from .advice import book
from .foresight import require_view, sample

CHANCE_LABEL = "Estimated chance of winning"
SAMPLES = 4


def chance(view: View) -> float:
    """The estimated chance, from 0 to 1, of winning from here."""
    require_view(view)
    return sum(_wins(sample(view, number)) for number in range(SAMPLES)) / SAMPLES


def rank_moves(view: View) -> list[tuple[Move, float]]:
    """Each legal move with the estimated chance of winning after it, best first."""
    require_view(view)
    ranked = [
        (move, sum(_wins(sample(view, number).play(move)) for number in range(SAMPLES)) / SAMPLES)
        for move in view.legal_moves()
    ]
    return sorted(ranked, key=lambda pair: -pair[1])


def _wins(position: Position) -> bool:
    while move := book(position.view):
        position = position.play(move)
    return position.won
