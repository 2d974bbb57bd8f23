"""Tables about games: statistics, surveys of deals, trials of strategies, and their intervals.

Each name in `__init__.pyi` is imported when it is first used, and pandas and SciPy later still, so
that workers and boards start quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
