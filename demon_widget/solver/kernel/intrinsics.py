"""Intrinsics: five small functions that compile to a machine instruction or two.

Each is written twice: in Python, which says what it means, and in LLVM's instructions, for numba.
"""

from typing import Any

from .jit import COMPILED, Ints

_POSITIVE = (1 << 63) - 1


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
    import numba
    from llvmlite import ir
    from numba.extending import lower_builtin, type_callable

    _int = numba.int64
    for _plain, _code in ((count, _count_code), (lowest, _lowest_code), (highest, _highest_code)):
        type_callable(_plain)(lambda context: lambda cards: _int(_int))
        lower_builtin(_plain, _int)(_code)
    type_callable(scramble)(lambda context: lambda number, factor: _int(_int, _int))
    lower_builtin(scramble, _int, _int)(_scramble_code)
    type_callable(prefetch)(lambda context: lambda table, slot: numba.void(table, _int))
    lower_builtin(prefetch, numba.types.Array, _int)(_prefetch_code)
