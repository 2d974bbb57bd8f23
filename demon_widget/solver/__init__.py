"""The solver, which sees every card. `docs/internals/solver.md` explains how it works.

`api` is the way in. It has a position encoded (`encode`), searched (`driver`, which runs the
`kernel` on a `backend`), shortened (`shorten`) and written out as moves (`decode`). numba takes
a second to load, so each name in `__init__.pyi` is imported when it is first used.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
