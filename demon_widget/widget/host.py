"""What is particular to the host that the kernel runs in: Binder, or JupyterLite."""

import os
import sys
from collections.abc import Container
from pathlib import Path

IN_BROWSER = sys.platform == "emscripten"


def binder_launch() -> str | None:
    """The address that started this session, if Binder did. The session's own is private."""
    host, request = (os.environ.get(f"BINDER_{name}") for name in ("LAUNCH_HOST", "REQUEST"))
    return f"{host.rstrip('/')}/{request}" if host and request else None


def is_handed_out(folder: Path) -> bool:
    """Whether it lies in an assignment that nbgrader gives to every student."""
    return any(
        above.name in ("release", "source") and (above.parent / "nbgrader_config.py").exists()
        for above in folder.parents
    )


def on_lite_drive(path: Path) -> bool:
    """JupyterLite keeps only this folder, and has it only where a service worker may run."""
    return IN_BROWSER and path.is_relative_to("/drive")


def overwrite_on_lite_drive(path: Path, data: bytes, only_over: Container[bytes]) -> bool:
    """Replace a file with two calls to the service worker, where a draft and a rename take fifteen.

    JupyterLite stores a whole file in one step as it is closed, but truncating is a step of its
    own. So this does nothing, and returns False, if the file would shrink or is missing.
    """
    try:
        file = os.open(path, os.O_RDWR)
    except FileNotFoundError:
        return False
    try:
        old = os.read(file, len(data) + 1)
        os.lseek(file, 0, os.SEEK_SET)
        return old in only_over and len(old) <= len(data) and os.write(file, data) == len(data)
    finally:
        os.close(file)
