"""The solver, which sees every card. `docs/internals/solver.md` explains how it works.

`api` is the way in. It has a position encoded (`encode`), searched (`driver`, which runs the
`kernel` on a `backend`), shortened (`shorten`) and written out as moves (`decode`).
"""

from .api import Answer, decide, solve, warm_up
from .driver import Verdict
from .kernel.jit import COMPILED
from .losing_move import Review, review
from .winnable import DIFFICULTIES, winnable_deal

__all__ = [
    "COMPILED",
    "DIFFICULTIES",
    "Answer",
    "Review",
    "Verdict",
    "decide",
    "review",
    "solve",
    "warm_up",
    "winnable_deal",
]
