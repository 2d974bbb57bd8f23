"""The two simplest players, which every other should beat."""

from __future__ import annotations

import threading
from random import Random

from ..model import DRAW, REDEAL, Move, View
from ..model.legal import waste_moves
from ..model.stuck import waste_tops


class _Dice(threading.local):
    """A generator for each thread, so that games played side by side do not share one."""

    def __init__(self) -> None:
        self.rng = Random()


_dice = _Dice()


def seed_players(seed: int | str | None) -> None:
    """Fix the choices of `random` in this thread. The other players need no seed."""
    _dice.rng.seed(seed)


def random(view: View) -> Move | None:
    """Play any legal move."""
    moves = view.legal_moves()
    return _dice.rng.choice(moves) if moves else None


def greedy(view: View) -> Move | None:
    """Send a card up, or else take one from the heel or the waste, or else draw.

    It never splits a column or uses the grace, and resigns when another pass would be no use.
    """
    moves = view.legal_moves()
    for move in moves:
        if move.target == "foundation":
            return move
    heads = [column[0] for column in view.columns] if view.heel else []
    for move in moves:
        if move.source == "heel" or move.card in heads:
            return move
    for move in moves:
        if move.source == "waste":
            return move
    if view.hand:
        return DRAW
    if any(any(waste_moves(view, view.columns, card)) for card in waste_tops(view)):
        return REDEAL
    return None
