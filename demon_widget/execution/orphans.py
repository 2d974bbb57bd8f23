"""Ending a child process with its parent, since a parent that is killed cannot stop it."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress

GLANCE_SECONDS = 0.2


def end_with_parent(pid: int) -> None:
    """Watch from a thread. A child that leads a session takes its own children with it."""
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
