"""The one place that knows about numba. Without it, the same source runs as plain Python."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

try:
    import numba
    import numpy
    from llvmlite import ir
    from numba.extending import lower_builtin, register_jitable, type_callable

    COMPILED = not numba.config.DISABLE_JIT  # type: ignore[attr-defined]
except ImportError:
    COMPILED = False

Function = TypeVar("Function", bound=Callable[..., Any])
# A numpy array when compiled, and a list when not.
Ints = Any

_KERNEL_FILES = (
    "bits",
    "deadlock",
    "jit",
    "layout",
    "nodes",
    "ordering",
    "pruning",
    "search",
    "shorten",
)
_POSITIVE = (1 << 63) - 1


def helper(function: Function) -> Function:
    """Let compiled code call `function`. Python still calls the plain one."""
    if COMPILED:
        # Compiled code never allocates, so it can do without reference counts (`_nrt`).
        register_jitable(_nrt=False, error_model="numpy", forceinline=True)(function)
    return function


def kernel(function: Function) -> Function:
    """Compile `function` on its first call, keep the result on disk, and release the GIL."""
    if not COMPILED:
        return function
    # numba's cache watches only the function's own file, so name it after its helpers too.
    sources = (Path(__file__).with_name(f"{name}.py") for name in _KERNEL_FILES)
    function.__qualname__ += f"_{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"
    options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    try:
        compiled: Function = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # There is no folder that numba may write to.
        compiled = numba.njit(**options)(function)
    return compiled


def ints(values: Sequence[int]) -> Ints:
    return numpy.array(values, numpy.int64) if COMPILED else list(values)


def zeros(size: int, bits: int = 64) -> Ints:
    return numpy.zeros(size, f"int{bits}") if COMPILED else [0] * size


def count(cards: int) -> int:
    """How many bits are set."""
    return cards.bit_count()


def lowest(cards: int) -> int:
    """The number of the lowest bit that is set."""
    return (cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    """The number of the highest bit that is set."""
    return cards.bit_length() - 1


def scramble(number: int, factor: int) -> int:
    """The low 63 bits of a product. numba's own `*` may assume that nothing overflows."""
    return number * factor & _POSITIVE


def prefetch(table: Ints, slot: int) -> None:
    """Ask the processor to start loading `table[slot]`, which will be wanted soon."""


def _count_code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


def _lowest_code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.cttz(args[0], ir.IntType(1)(0))


def _highest_code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.sub(args[0].type(63), builder.ctlz(args[0], ir.IntType(1)(0)))


def _scramble_code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.and_(builder.mul(*args), args[0].type(_POSITIVE))


def _prefetch_code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    address = builder.bitcast(builder.gep(data, [args[1]]), ir.IntType(8).as_pointer())
    int32 = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [address.type, int32, int32, int32])
    instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
    builder.call(instruction, [address, int32(0), int32(3), int32(1)])
    return context.get_dummy_value()


if COMPILED:
    # Compiled, each of the five functions above is a machine instruction or two.
    _int = numba.int64
    for _plain, _code in ((count, _count_code), (lowest, _lowest_code), (highest, _highest_code)):
        type_callable(_plain)(lambda context: lambda cards: _int(_int))
        lower_builtin(_plain, _int)(_code)
    type_callable(scramble)(lambda context: lambda number, factor: _int(_int, _int))
    lower_builtin(scramble, _int, _int)(_scramble_code)
    type_callable(prefetch)(lambda context: lambda table, slot: numba.void(table, _int))
    lower_builtin(prefetch, numba.types.Array, _int)(_prefetch_code)
