"""How far the board may search where it had no answer, in the memory that the host can spare."""

from contextlib import suppress
from math import inf
from os import environ
from pathlib import Path
from typing import NamedTuple

from ... import solver
from ..host import IN_BROWSER

# A container's limit, under each version of Linux's control groups.
LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
# Left for Jupyter's server and the other notebooks.
RESERVE_BYTES = 300e6
# A browser does not tell, so this is what the solver allows itself there.
BROWSER_BYTES = 1e9
# How many times longer a search must be.
WORTH_TRYING = 1.25


class LongerSearch(NamedTuple):
    states: int
    """The budget, which is 0 if there is no longer search to offer."""
    words: str
    """What to add to the board's message."""


def longer_than(states: int) -> LongerSearch:
    """What can be offered after a search that gave up at so many states."""
    if WORTH_TRYING * states >= solver.BUDGETS.solve_with_a_clock:
        return LongerSearch(0, "")
    room = round(spare_bytes() / solver.BUDGETS.bytes_per_state, -5)
    budget = min(int(room), solver.BUDGETS.solve_with_a_clock)
    if budget <= WORTH_TRYING * states:
        return LongerSearch(0, " There is too little memory here to search for longer.")
    memory = f"{budget * solver.BUDGETS.bytes_per_state / 1e6:,.0f} MB of memory"
    return LongerSearch(budget, f" A longer search tries {budget:,} positions, in up to {memory}.")


def spare_bytes() -> float:
    """A search that took more than a hub or Binder allows would have its kernel killed."""
    if IN_BROWSER:
        return BROWSER_BYTES
    import psutil

    used, limits = psutil.Process().memory_info().rss, [inf]
    with suppress(KeyError, ValueError):
        limits.append(int(environ["MEM_LIMIT"]) or inf)  # JupyterHub sets it.
    for file in LIMIT_FILES:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_text()))
    return float(min(psutil.virtual_memory().available, min(limits) - used) - RESERVE_BYTES)
