"""The solver, which sees every card. `docs/solver.md` explains how it works.

`api` is the way in. It has a position encoded (`encode`), searched (`driver`, which runs the
`kernel` on a `backend`), shortened (`shorten`) and written out as moves (`decode`).
"""

from ._review import Review, review
from .api import Answer, decide, solve, warm_up
from .driver import Verdict
from .kernel.jit import COMPILED
from .steps import LineStep, line_steps
from .winnable import DIFFICULTIES, winnable_deal

__all__ = [
    "COMPILED",
    "DIFFICULTIES",
    "Answer",
    "LineStep",
    "Review",
    "Verdict",
    "decide",
    "line_steps",
    "review",
    "solve",
    "warm_up",
    "winnable_deal",
]
