"""Plots of games, strategies and surveys. Each takes `ax=` and returns the Axes."""

from .game_progress import progress
from .record import history
from .strategies import convergence, scores, win_rates
from .surveys import winnable

__all__ = ["convergence", "history", "progress", "scores", "win_rates", "winnable"]
