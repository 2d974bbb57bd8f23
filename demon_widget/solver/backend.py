"""The backend: what runs the kernel, the arrays that it works on, and the budgets it can afford.

There are three: numba, WebAssembly in a browser, and plain Python where neither can be had. The
rest of the solver starts a search only through `BACKEND`.
"""

import math
import sys
import warnings
from array import array
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .budgets import Budgets
from .kernel.best_first import advance
from .kernel.jit import COMPILED
from .kernel.local_search import improve
from .kernel.playout import play_out


class Backend(NamedTuple):
    """A way to run the kernel's entry points: `advance`, `improve` and `play_out`.

    `ints(values)` makes an array of 64-bit integers, and `to_list` undoes that. `zeros(size, bits)`
    makes an empty one, and `lazy_zeros` says that it takes no memory until it is written to.
    `max_bytes` is the most that one search's arrays may take.
    """

    budgets: Budgets
    ints: Callable[[Sequence[int]], Any]
    to_list: Callable[[Any], list[int]]
    zeros: Callable[[int, int], Any]
    lazy_zeros: bool
    max_bytes: float = math.inf
    advance: Callable[..., None] = advance
    improve: Callable[..., tuple[int, int]] = improve
    play_out: Callable[..., None] = play_out


def _numba() -> Backend:
    import numpy

    return Backend(
        Budgets(fast=True),
        ints=lambda values: numpy.array(values, numpy.int64),
        to_list=numpy.ndarray.tolist,
        zeros=lambda size, bits: numpy.zeros(size, f"int{bits}"),
        lazy_zeros=True,
    )


def _webassembly() -> Backend:
    from .wasm import entry_point

    return Backend(
        Budgets(fast=True),
        ints=lambda values: array("q", values),
        to_list=array.tolist,
        zeros=lambda size, bits: array({32: "i", 64: "q"}[bits], [0]) * size,
        lazy_zeros=False,
        # A browser may close a tab that takes much more, and the notebook would go with it.
        max_bytes=10**9,
        advance=entry_point("advance"),
        improve=entry_point("improve"),
        play_out=entry_point("play_out"),
    )


def _python() -> Backend:
    return Backend(Budgets(fast=False), list, list, lambda size, bits: [0] * size, lazy_zeros=False)


def _fastest() -> Backend:
    if sys.platform == "emscripten":
        try:
            return _webassembly()
        except (ImportError, OSError) as error:
            warnings.warn(f"The solver will be slow, and the hints weaker: {error}", stacklevel=1)
    return _numba() if COMPILED else _python()


BACKEND = _fastest()
BUDGETS = BACKEND.budgets
