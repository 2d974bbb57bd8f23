"""Just-in-time compilation by numba. Without numba, the same source runs as plain Python."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

try:
    import numba
    from numba.extending import register_jitable

    COMPILED = not numba.config.DISABLE_JIT  # type: ignore[attr-defined]
except ImportError:
    COMPILED = False

Function = TypeVar("Function", bound=Callable[..., Any])
# An array of integers. A backend may make any kind that is indexed as a list is.
Ints = list[int]


def source_key(folder: Path) -> str:
    """A checksum of every source file in a folder."""
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sorted(folder.glob('*.py'))))):08x}"


def helper(function: Function) -> Function:
    """Let compiled code call `function`. Python still calls the plain one."""
    if COMPILED:
        # Compiled code never allocates, so it can do without reference counts (`_nrt`).
        register_jitable(_nrt=False, error_model="numpy", forceinline=True)(function)
    return function


def entry_point(function: Function) -> Function:
    """Compile `function` on its first call, keep the result on disk, and release the GIL."""
    if not COMPILED:
        return function
    from ..cache import keep_on_disk

    # The cache goes by the function's name, which must change with any file of the kernel.
    function.__qualname__ += f"_{source_key(Path(__file__).parent)}"
    options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    compiled: Function = numba.njit(**options)(function)
    keep_on_disk(compiled)
    return compiled
