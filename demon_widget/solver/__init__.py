"""The solver, which sees every card. `docs/solver.md` explains how it works."""

from .answer import Answer, decide, solve, warm_up
from .hindsight import Review, review
from .jit import COMPILED
from .winnable import DIFFICULTIES, winnable_deal
from .words import LineStep, line_steps

__all__ = [
    "COMPILED",
    "DIFFICULTIES",
    "Answer",
    "LineStep",
    "Review",
    "decide",
    "line_steps",
    "review",
    "solve",
    "warm_up",
    "winnable_deal",
]
