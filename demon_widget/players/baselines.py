"""Baselines: the two simplest players, which every other should beat."""

import threading
from random import Random

from ..model import DRAW, REDEAL, Move, View
from ..model.movegen import waste_moves
from ..model.reachability import waste_tops


class _Dice(threading.local):
    """A generator for each thread, so that games played side by side do not share one."""

    def __init__(self) -> None:
        self.rng = Random()


_dice = _Dice()


def seed_players(seed: int | str | None) -> None:
    """Fix the choices of `random` in this thread. The other players need no seed.

    Args:
        seed: The same seed gives the same choices. None seeds them afresh.

    Example:
        >>> from demon_widget.players import seed_players
        >>> seed_players(1)
    """
    _dice.rng.seed(seed)


def random(view: View) -> Move | None:
    """Play any legal move.

    Args:
        view: What the player knows.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import random
        >>> random(start(1).view) in start(1).legal_moves()
        True
    """
    moves = view.legal_moves()
    return _dice.rng.choice(moves) if moves else None


def greedy(view: View) -> Move | None:
    """Send a card up, or else take one from the heel or the waste, or else draw.

    It never splits a column or uses the grace, and resigns when another pass would be no use.

    Args:
        view: What the player knows.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import greedy
        >>> str(greedy(start(166).view))
        '4C-F'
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
