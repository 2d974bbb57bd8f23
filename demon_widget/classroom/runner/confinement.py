"""Keeping a student's code to its own folder, and off the network.

An audit hook does so on every system, for whatever goes through Python's own functions. On Linux,
Landlock has the system do so too, which holds compiled code. See docs/marking.md for the gaps.
"""

import os
import site
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...files import PACKAGE

SYSTEM = (
    *("/usr/lib", "/usr/lib64", "/usr/share", "/usr/local/lib", "/lib", "/lib64", "/etc"),
    *("/proc", "/sys", "/dev/urandom", "/System/Library", "/Library/Fonts", "C:/Windows"),
)
CACHES = (
    *(".cache/numba", "Library/Caches/numba", "AppData/Local/numba"),
    *(".cache/matplotlib", ".config/matplotlib", ".matplotlib", "AppData/Local/matplotlib"),
)
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
LISTS = {"os.listdir", "os.scandir"}
# Each event that changes files, and how many of its arguments are paths.
CHANGES = {
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
    **dict.fromkeys(("os.remove", "os.rmdir", "os.mkdir", "os.chmod", "os.chown"), 1),
    **dict.fromkeys(("os.truncate", "os.utime", "shutil.rmtree", "sqlite3.connect"), 1),
}
PROGRAMS = {
    *("subprocess.Popen", "_winapi.CreateProcess"),
    *("os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.startfile"),
}
NETWORK = {
    *("socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"),
    *("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"),
}


def confine(own: Path, private: Sequence[str]) -> None:
    """From now on, write only in `own`. Read only there and in libraries with nothing `private`."""
    writable = [own.resolve(), Path(os.devnull)]
    found = {path.resolve() for path in _libraries() if path.exists()}
    readable = [p for p in found if not any(Path(each).is_relative_to(p) for each in private)]
    if sys.platform == "linux":
        _landlock(readable, writable)

    def require(path: Any, folders: list[Path], what: str) -> None:
        if isinstance(path, int) or path == os.devnull:
            return
        real = Path(os.path.realpath(os.fsdecode("." if path is None else path)))
        if not any(map(real.is_relative_to, folders)):
            raise PermissionError(f"While it is marked, code can {what} only in its own folder")

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in CHANGES or (event == "open" and arguments[2] & WRITING):
            for path in arguments[: CHANGES.get(event, 1)]:
                require(path, writable, "write")
        elif event == "open" or event in LISTS:
            require(arguments[0], writable + readable, "read")
        elif event in NETWORK:
            raise PermissionError("While it is marked, code cannot use the network")
        elif event in PROGRAMS or (event in ("os.kill", "os.killpg") and all(arguments)):
            raise PermissionError("While it is marked, code cannot start or stop programs")

    sys.addaudithook(audit)


def _libraries() -> Iterator[Path]:
    yield PACKAGE
    yield from map(Path, filter(None, (*sys.path, site.getusersitepackages(), *SYSTEM)))
    for prefix in (sys.prefix, sys.base_prefix):
        yield from (Path(prefix, name) for name in ("lib", "lib64", "share", "DLLs", "Library"))
    yield from (Path(os.path.expanduser("~"), name) for name in CACHES)
    yield from map(Path, filter(None, map(os.getenv, ("NUMBA_CACHE_DIR", "MPLCONFIGDIR"))))


def _landlock(readable: list[Path], writable: list[Path]) -> None:
    from py_landlock import AccessFs, Landlock, LandlockError

    with suppress(LandlockError):  # This kernel, or this container, does not offer it.
        rules = Landlock(strict=False)
        for path in readable:
            listing = AccessFs.READ_DIR if path.is_dir() else AccessFs(0)
            rules.add_path_rule(path, access=AccessFs.READ_FILE | listing)
        rules.allow_read_write(writable[0]).add_path_rule(writable[0], access=AccessFs.REFER)
        discarding = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
        rules.add_path_rule(os.devnull, access=discarding).apply()
