"""The patience game Demon (Canfield) as a Jupyter teaching widget."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .model import (
    Card,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    Position,
    Rules,
    SavedGameError,
    View,
    start,
)

if TYPE_CHECKING:
    from . import course, plots
    from .analysis import simulate, stats, survey
    from .players import hint
    from .solver import review, solve, winnable_deal
    from .widget import DemonWidget

__version__ = "0.1.0"

__all__ = [
    "Card",
    "DemonWidget",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Position",
    "Rules",
    "SavedGameError",
    "View",
    "course",
    "hint",
    "plots",
    "review",
    "simulate",
    "solve",
    "start",
    "stats",
    "survey",
    "winnable_deal",
]

# Loaded on first use, because numba, pandas and matplotlib each take a second to import.
_PACKAGE_OF = {
    "DemonWidget": "widget",
    "hint": "players",
    "review": "solver",
    "simulate": "analysis",
    "solve": "solver",
    "stats": "analysis",
    "survey": "analysis",
    "winnable_deal": "solver",
}
_PACKAGES = ("analysis", "course", "players", "plots")


def __getattr__(name: str) -> Any:
    if name in _PACKAGES:
        return import_module(f".{name}", __name__)
    if name in _PACKAGE_OF:
        return getattr(import_module(f".{_PACKAGE_OF[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, *_PACKAGES})
