"""The patience game Demon (Canfield) as a Jupyter teaching widget.

`__init__.pyi` lists the public names. Each is imported on first use, because numba, pandas and
matplotlib each take a second to load.

Example:
    >>> import demon_widget as demon
    >>> game = demon.Game(166)
    >>> game.play("4C-F")
    >>> game.score
    2
"""

import lazy_loader

from . import model as model

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
