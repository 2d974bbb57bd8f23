"""Plots of games, strategies, surveys and searches. All but `animate` take and return an Axes."""

from .card_table import animate, table
from .game_progress import progress
from .record import history
from .search_tree import search
from .strategies import convergence, scores, win_rates
from .surveys import winnable

__all__ = [
    "animate", "convergence", "history", "progress", "scores", "search", "table", "win_rates",
    "winnable",
]  # fmt: skip
