"""Compile the solver's kernel to WebAssembly: python scripts/make_wasm.py [OUTPUT]

numba turns the kernel into LLVM's instructions, as it does on the desktop. LLVM then compiles those
for wasm32, and `wasm-ld` (from the `lld` package) links them as a library that Pyodide can load.

Nothing here lists the entry points or their arguments. They are whatever `warm_up` calls, so a new
entry point must be called there. `demon_widget/solver/wasm.py` describes the calling convention.
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# Optimising is left until the target is known, since its pointers are half the size of ours. The
# cache folder is new, or the desktop would later load this unoptimised code.
SCRATCH = tempfile.TemporaryDirectory()
os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", NUMBA_CACHE_DIR=SCRATCH.name)

import llvmlite.binding as llvm  # noqa: E402
import numba  # noqa: E402
from llvmlite import ir  # noqa: E402
from numba import types  # noqa: E402
from numba.extending import intrinsic, is_jitted  # noqa: E402

from demon_widget.solver import warm_up, wasm  # noqa: E402
from demon_widget.solver.backend import BACKEND  # noqa: E402

# Only what every browser that runs the board has, and what old linkers know.
CPU, FEATURES = "mvp", "+bulk-memory,+bulk-memory-opt,+mutable-globals,+sign-ext"
WORD = ir.IntType(64)
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba's functions return a status, and take places for the result and for an exception.
EXPORT = """
declare i32 @"{inner}"(ptr, ptr, i64)
define i32 @{name}(ptr %words) {{
  %unused = alloca i64
  %address = ptrtoint ptr %words to i64
  %status = call i32 @"{inner}"(ptr %unused, ptr %unused, i64 %address)
  ret i32 %status
}}
"""


def words_at(builder: Any, address: Any) -> Iterator[Any]:
    first = builder.inttoptr(address, WORD.as_pointer())
    return (builder.gep(first, [WORD(index)]) for index in itertools.count())


def read(context: Any, builder: Any, kind: Any, words: Iterator[Any]) -> Any:
    """The instructions that rebuild one argument from the next few words."""
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [read(context, builder, k, words) for k in kind])
    word = builder.load(next(words))
    if isinstance(kind, types.Integer | types.Boolean):
        return context.cast(builder, word, types.int64, kind)
    if not (isinstance(kind, types.Array) and kind.ndim == 1):
        sys.exit(f"An entry point takes integers, flat arrays and tuples of those, not {kind}")
    array, width = context.make_array(kind)(context, builder), WORD(kind.dtype.bitwidth // 8)
    data, size = builder.inttoptr(word, array.data.type), builder.load(next(words))
    context.populate_array(
        array, data=data, shape=[size], strides=[width], itemsize=width, meminfo=None
    )
    return array._getvalue()


def exported(name: str, entry_point: Any) -> llvm.ModuleRef:
    """The entry point, as a function of one array of words."""
    if len(entry_point.signatures) != 1:
        sys.exit(f"warm_up() must call {name}, and always with the same types")
    kinds = types.Tuple(entry_point.signatures[0])
    kernel = numba.njit(forceinline=True, **OPTIONS)(entry_point.py_func)

    @intrinsic
    def arguments(_typing: Any, address: Any) -> Any:
        def code(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return read(context, builder, kinds, words_at(builder, args[0]))

        return kinds(address), code

    @intrinsic
    def answer(_typing: Any, address: Any, result: Any) -> Any:
        def code(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            size = 0 if result == types.none else len(result)
            values = [WORD(size), *(builder.extract_value(args[1], n) for n in range(size))]
            for value, word in zip(values, words_at(builder, args[0]), strict=False):
                builder.store(value, word)
            return context.get_dummy_value()

        return types.none(address, result), code

    @numba.njit((types.int64,), no_cpython_wrapper=True, **OPTIONS)
    def call(address: int) -> None:
        answer(address, kernel(*arguments(address)))

    (compiled,) = call.overloads.values()
    module = llvm.parse_assembly(compiled.library.get_llvm_str())
    export = llvm.parse_assembly(EXPORT.format(name=name, inner=compiled.fndesc.mangled_name))
    export.triple, export.data_layout = module.triple, module.data_layout
    module.link_in(export)
    return module


def compile_for_wasm(name: str, module: llvm.ModuleRef) -> bytes:
    target = llvm.Target.from_triple("wasm32-unknown-emscripten")
    machine = target.create_target_machine(CPU, FEATURES, opt=3, reloc="pic", codemodel="default")
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    # The optimiser drops what is internal and unused, such as numba's wrappers for CPython.
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    needs = [each.name for each in module.functions if each.is_declaration]
    if outside := [need for need in needs if not need.startswith("llvm.")]:
        sys.exit(f"{name} may call nothing outside the kernel, but it calls {', '.join(outside)}")
    return machine.emit_object(module)


def custom_section(name: bytes) -> bytes:
    """A section with a short name and no content, which browsers ignore."""
    return bytes([0, len(name) + 1, len(name)]) + name


def main(output: Path) -> None:
    linker = shutil.which("wasm-ld") or sys.exit("wasm-ld is needed: install the lld package")
    warm_up()
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    objects = []
    for name, part in BACKEND._asdict().items():
        if is_jitted(part):
            objects.append(Path(SCRATCH.name, f"{name}.o"))
            objects[-1].write_bytes(compile_for_wasm(name, exported(name, part)))
    linked = Path(SCRATCH.name, "kernel.wasm")
    flags = ["--shared", "--experimental-pic", "--strip-all", "-o", linked]
    exports = [f"--export={path.stem}" for path in objects]
    subprocess.run([linker, *flags, *exports, *objects], check=True)
    output.write_bytes(linked.read_bytes() + custom_section(wasm.stamp()))
    print(f"Wrote {output}, of {output.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else wasm.MODULE)
