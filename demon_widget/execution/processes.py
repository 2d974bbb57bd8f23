"""Child processes: ending one with its parent, and one that compiles the solver for all the rest.

numba's compiler holds the GIL, so in a thread it would slow the board's clicks.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from .. import solver

GLANCE_SECONDS = 0.2
# Enough to give way to a click, but not so much that a busy machine leaves it no time.
NICENESS = 5


def end_with_parent(pid: int) -> None:
    """A parent that is killed cannot stop its child. A session's leader ends its own children."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(GLANCE_SECONDS)
        if sys.platform != "win32" and os.getsid(0) == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def start_compiler() -> subprocess.Popen[bytes]:
    """The child ends when the solver is compiled, or as soon as this process does."""
    environment = dict(os.environ)
    if folder := environment.get("NUMBA_CACHE_DIR"):
        environment["NUMBA_CACHE_DIR"] = os.path.abspath(folder)
    # From there it imports this copy of the package, and not a student's `random.py`.
    return start_child(__name__, Path(__file__).parents[2], environment)


def start_child(module: str, folder: Path, environment: dict[str, str]) -> subprocess.Popen[bytes]:
    """It is silent, and out of reach of Ctrl+C and of Jupyter's stop button."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-m", module, str(os.getpid())],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=flags,
        start_new_session=True,
    )


def _compile(parent: int) -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
        # Linux shares time between sessions first, so this one must give way as a whole.
        if os.getsid(0) == os.getpid():
            with suppress(OSError):
                Path("/proc/self/autogroup").write_text(str(NICENESS))
    end_with_parent(parent)
    solver.warm_up()


if __name__ == "__main__":
    _compile(int(sys.argv[1]))
