"""Compiling the solver in a child process, which fills the cache for every other process.

numba's compiler holds the GIL, so in a thread it would slow the board's clicks.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from .orphans import end_with_parent

# Enough to give way to a click, but not so much that a busy machine leaves it no time.
NICENESS = 5


def start_compiler() -> subprocess.Popen[bytes]:
    """Start the child. It ends when the solver is compiled, or as soon as this process does."""
    environment = dict(os.environ)
    if folder := environment.get("NUMBA_CACHE_DIR"):
        environment["NUMBA_CACHE_DIR"] = os.path.abspath(folder)
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-m", __name__, str(os.getpid())],
        # It must import this copy of the package, and not a student's `random.py`.
        cwd=Path(__file__).parents[2],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=flags,
        start_new_session=True,  # Out of reach of Jupyter's stop button.
    )


def _give_way() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
        # Linux shares time between sessions first, so this one must give way as a whole.
        if os.getsid(0) == os.getpid():
            with suppress(OSError):
                Path("/proc/self/autogroup").write_text(str(NICENESS))


def _compile(parent: int) -> None:
    _give_way()
    end_with_parent(parent)

    from ..solver import warm_up

    warm_up()


if __name__ == "__main__":
    _compile(int(sys.argv[1]))
