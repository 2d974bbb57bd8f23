from pathlib import Path
from shutil import copytree

from demon_widget.solver import kernel
from demon_widget.solver.kernel.best_first import advance
from demon_widget.solver.kernel.jit import source_key


def test_a_change_to_any_file_of_the_kernel_renames_its_cache(tmp_path):
    folder = copytree(Path(kernel.__file__).parent, tmp_path / "kernel")
    keys = [source_key(folder)]
    assert advance.__qualname__.endswith(keys[0])
    for source in [*folder.glob("*.py"), folder / "new.py"]:
        with source.open("a") as file:
            file.write("# changed")
        keys.append(source_key(folder))
    assert len(set(keys)) == len(keys) > 10
