"""Calling the kernel as WebAssembly, under Pyodide. `scripts/make_wasm.py` compiles `kernel.wasm`.

The module is a shared library, so it works on Python's own arrays, with no copying. Each entry
point takes one array of 64-bit *words*: an integer is one word, an array is its address and its
length, and a tuple is its items in order. It writes back how many results it has, and then those.
"""

import ctypes
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from .kernel.jit import source_key

MODULE = Path(__file__).with_name("kernel.wasm")


def stamp() -> bytes:
    """What the module ends with, if it was compiled from the kernel as it now stands."""
    return f"kernel source {source_key(MODULE.with_name('kernel'))}".encode()


def entry_point(name: str) -> Callable[..., Any]:
    """The compiled function, which takes the same arguments as the one in the kernel's source."""
    compiled = ctypes.CDLL(str(MODULE))[name]
    compiled.argtypes = [ctypes.c_void_p]

    def call(*arguments: Any) -> tuple[int, ...]:
        words = array("q", _flatten(arguments, []))
        if compiled(words.buffer_info()[0]):
            raise RuntimeError(f"The solver's kernel raised an exception in {name}")
        return tuple(words[1 : 1 + words[0]])

    return call


def _flatten(values: Iterable[Any], words: list[int]) -> list[int]:
    for value in values:
        if type(value) is tuple:
            _flatten(value, words)
        elif type(value) is array:
            words += value.buffer_info()
        else:
            words.append(value)
    return words
