"""The compiled solver's cache on disk, which takes the place of numba's own.

numba's ignores a folder that it cannot write to, fails on a damaged file, and lets two processes
compile the same thing at once. Here each function is one file, which is named after all that went
into it and starts with its own checksum. So a file is either right or is made again.
"""

import logging
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.compiler import CompileResult
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from ..files import folder_lock
from . import cache_folders

# How long to wait for another process's compiling, which may have been suspended.
PATIENCE_SECONDS = 120
_CHECKSUM_BYTES = sha256().digest_size

KEPT: dict[str, Path | None] = {}
"""The file of each function that this process has loaded or compiled, if it has one."""

_may_compile = ContextVar("may_compile", default=True)


class NotCompiledError(Exception):
    """A function is not in the cache, where another process could put it."""


@contextmanager
def loading_only() -> Iterator[None]:
    """Within this, a function that is missing from the cache raises `NotCompiledError`."""
    token = _may_compile.set(False)
    try:
        yield
    finally:
        _may_compile.reset(token)


def keep_on_disk(dispatcher: Any) -> None:
    """Have a function of numba's look in the cache before it compiles, and save to it after."""
    compile_afresh = dispatcher._compiler.compile

    def load_or_compile(types: Any, return_type: Any) -> Any:
        entry = _Entry(dispatcher, types)
        passed_over = []
        for folder in cache_folders.candidates():
            if compiled := entry.load(folder):
                return compiled
            try:
                cache_folders.claim(folder)
            except OSError as error:
                if folder != cache_folders.INSTALL:  # That is often read-only, and no fault.
                    passed_over.append(f"{folder} ({error.strerror or error})")
                continue
            if not _may_compile.get():
                raise NotCompiledError
            with _turn_to_compile(folder):
                if compiled := entry.load(folder):
                    return compiled
                _warn_of(*passed_over)
                return entry.save(folder, compile_afresh(types, return_type))
        _warn_of(*passed_over)
        KEPT[entry.function] = None
        return compile_afresh(types, return_type)

    dispatcher._compiler.compile = load_or_compile


class _Entry:
    """One function, for one set of argument types."""

    def __init__(self, dispatcher: Any, types: Any) -> None:
        self.function, self.context = dispatcher.__name__, dispatcher.targetctx
        config: Any = numba.config
        made_from = (
            (dispatcher.py_func.__module__, dispatcher.py_func.__qualname__, types),
            (sys.implementation.cache_tag, getattr(sys, "abiflags", "")),
            (numba.__version__, llvmlite.__version__, config.OPT, config.BOUNDSCHECK),
        )
        # Code for this processor or, failing that, code that was compiled to run on any.
        system, *processor = self.context.codegen().magic_tuple()
        keys = (repr((made_from, system, each)) for each in (processor, ["generic", ""]))
        self.names = [f"{self.function}-{sha256(k.encode()).hexdigest()[:24]}.nbc" for k in keys]

    def load(self, folder: Path) -> Any:
        for name in self.names:
            with suppress(OSError):
                contents = cache_folders.read(folder / name)
                checksum, pickled = contents[:_CHECKSUM_BYTES], contents[_CHECKSUM_BYTES:]
                if checksum == sha256(pickled).digest():
                    KEPT[self.function] = folder / name
                    return self._rebuild(pickle.loads(pickled))
        return None

    def _rebuild(self, parts: Any) -> Any:
        # numba's own cache would also import all of its compiler, and SciPy.
        rtsys.initialize(self.context)
        compiled = CompileResult._rebuild(self.context, *parts)
        self.context.insert_user_function(compiled.entry_point, compiled.fndesc, [compiled.library])
        return compiled

    def save(self, folder: Path, compiled: Any) -> Any:
        pickled, path = dumps(compiled._reduce()), folder / self.names[0]
        try:
            cache_folders.write(path, sha256(pickled).digest() + pickled)
            KEPT[self.function] = path
        except OSError as error:
            KEPT[self.function] = None
            _warn_of(f"{folder} ({error.strerror})")
        return compiled


@contextmanager
def _turn_to_compile(folder: Path) -> Iterator[None]:
    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(folder_lock(folder, PATIENCE_SECONDS))
        yield


@cache
def _warn_of(*folders: str) -> None:
    if folders:
        words = "The compiled solver cannot be kept in %s. NUMBA_CACHE_DIR can name another folder."
        logging.getLogger("demon_widget").warning(words, " or ".join(folders))
