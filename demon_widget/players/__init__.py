"""Strategies and hints. They see a `View`, and never a hidden card."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from ..model import Move, View
from .advice import book, book_with
from .chances import CHANCE_LABEL, chance, rank_moves
from .coach import expert
from .hints import Hint, hint
from .simple import greedy, random, seed_players

STRATEGIES: Mapping[str, Callable[[View], Move | None]] = MappingProxyType(
    {"random": random, "greedy": greedy, "book": book, "expert": expert}
)

__all__ = [
    "CHANCE_LABEL",
    "STRATEGIES",
    "Hint",
    "book",
    "book_with",
    "chance",
    "expert",
    "greedy",
    "hint",
    "random",
    "rank_moves",
    "seed_players",
]
