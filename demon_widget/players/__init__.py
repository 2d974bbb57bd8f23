"""Strategies and hints. They see a `View`, and never a hidden card."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from ..model import Move, View
from .baselines import greedy, random, seed_players
from .hints import Hint, hint
from .macro_actions import Play, plays
from .monte_carlo.playouts import rollouts
from .monte_carlo.policy import expert
from .monte_carlo.win_probability import CHANCE_LABEL, chance, rank_moves
from .traditional_advice import book, book_with

STRATEGIES: Mapping[str, Callable[[View], Move | None]] = MappingProxyType(
    {"random": random, "greedy": greedy, "book": book, "expert": expert}
)

__all__ = [
    "CHANCE_LABEL",
    "STRATEGIES",
    "Hint",
    "Play",
    "book",
    "book_with",
    "chance",
    "expert",
    "greedy",
    "hint",
    "plays",
    "random",
    "rank_moves",
    "rollouts",
    "seed_players",
]
