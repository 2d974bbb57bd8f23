"""Another LLVM would give other bytes, so the module is fresh if it came from today's source.

`tests/hosts/test_lite_solver.py` checks that it also gives numba's answers.
"""

from demon_widget.solver import wasm


def test_the_module_was_compiled_from_the_kernel_as_it_stands():
    is_fresh = wasm.MODULE.read_bytes().endswith(wasm.stamp())
    assert is_fresh, "The kernel has changed: run python scripts/make_wasm.py"
