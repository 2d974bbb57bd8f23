"""The cache of compiled code, tried with a tiny function, since the solver is slow to compile."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import numba
import pytest

import demon_widget as demon
from demon_widget.files import folder_lock
from demon_widget.model import PRESETS
from demon_widget.solver import api, cache, cache_folders, warm_up
from demon_widget.solver.backend import BACKEND
from demon_widget.solver.kernel.jit import entry_point

# A module for other processes. It prints how many times its function was compiled.
ELSEWHERE = """
from numba.core import event
from demon_widget.solver.kernel.jit import entry_point

def double(number):
    return 2 * number

print("ready", flush=True)
with event.install_recorder("numba:run_pass") as passes:
    assert entry_point(double)(21) == 42
print("compiled" if passes.buffer else "loaded")
"""


def compiles():
    """Call the function as a new process would, and say whether it had to be compiled."""

    def double(number):
        return 2 * number

    with numba.core.event.install_recorder("numba:run_pass") as passes:
        assert entry_point(double)(21) == 42
    return bool(passes.buffer)


@pytest.fixture(autouse=True)
def places(monkeypatch, tmp_path):
    """Empty folders for the install, the user's cache and temporary files."""
    monkeypatch.setattr(numba.config, "reload_config", lambda: None)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    monkeypatch.setattr(cache_folders, "INSTALL", tmp_path / "install")
    monkeypatch.setattr(cache, "KEPT", {})
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    return list(cache_folders.candidates())


@pytest.fixture
def refuse(monkeypatch):
    """Makes writing under a folder fail, which permissions would not do for root."""
    write_bytes, errors = Path.write_bytes, {}

    def write(path, data):
        if number := errors.get(path.parent):
            raise OSError(number, os.strerror(number))
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", write)
    return errors.__setitem__


def kept():
    return cache.KEPT["double"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:20],
        lambda data: data[:-100],
        lambda data: bytes(len(data)),
        lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:],
    ],
    ids=["empty", "a stump", "cut short", "zeros", "one bit"],
)
def test_a_damaged_file_is_made_again(damage):
    assert compiles()
    kept().write_bytes(damage(kept().read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_one_compilation_serves_every_user_of_a_read_only_install(places, refuse, caplog):
    umask = os.umask(0o077)
    try:
        assert compiles()
    finally:
        os.umask(umask)
    assert kept().parent == places[0]
    assert [path.stat().st_mode & 0o777 for path in (kept(), kept().parent)] == [0o644, 0o755]
    refuse(places[0], errno.EROFS)
    assert not compiles()
    assert not places[1].exists() and not caplog.text


def test_a_chosen_folder_comes_first_and_may_be_read_only(monkeypatch, refuse, tmp_path):
    assert compiles()
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "shared"))
    assert compiles() and kept().is_relative_to(tmp_path / "shared")
    refuse(kept().parent, errno.EACCES)
    assert not compiles() and kept().is_relative_to(tmp_path / "shared")


@pytest.mark.parametrize("unusable", [1, 2])
def test_a_folder_that_is_read_only_or_full_gives_way_to_the_next(places, refuse, caplog, unusable):
    for folder, number in zip(places[:unusable], [errno.EROFS, errno.ENOSPC], strict=False):
        refuse(folder, number)
    assert [compiles(), compiles()] == [True, False]
    assert kept().parent == places[unusable]
    assert (f"{places[1]} (No space left on device)" in caplog.text) == (unusable == 2)


def test_with_nowhere_to_write_it_runs_and_says_so(places, monkeypatch, caplog):
    monkeypatch.setattr("tempfile.tempdir", None)
    monkeypatch.setattr("tempfile._candidate_tempdir_list", list)
    for folder in places[:2]:
        folder.parent.mkdir(parents=True, exist_ok=True)
        folder.touch()
    with cache.loading_only():  # No other process could do better.
        assert compiles()
    assert kept() is None and "cannot be kept" in caplog.text


def test_a_file_that_cannot_be_replaced_is_named(caplog):
    assert compiles()
    kept().unlink()
    kept().mkdir()
    assert compiles()
    assert kept() is None and "cannot be kept" in caplog.text


@pytest.mark.parametrize("mode", [0o775, 0o757])
@pytest.mark.parametrize("part", ["file", "folder"])
def test_what_another_user_could_have_written_is_not_loaded(monkeypatch, tmp_path, part, mode):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "shared"))
    assert compiles()
    (kept() if part == "file" else kept().parent).chmod(mode)
    assert [compiles(), compiles()] == [True, False]


def test_another_users_folder_is_not_trusted(places):
    someone_elses = os.stat_result((0o755, 0, 0, 0, os.geteuid() + 4321, 0, 0, 0, 0, 0))
    with pytest.raises(PermissionError, match="another user"):
        cache_folders._check(places[-1], someone_elses)


def test_loading_only_leaves_compiling_to_another_process():
    with pytest.raises(cache.NotCompiledError), cache.loading_only():
        compiles()
    assert compiles()
    with cache.loading_only():
        assert not compiles()


def test_two_processes_compile_once_and_generic_code_serves_any_processor(tmp_path):
    def start(**variables):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), **variables}
        command = [sys.executable, "-c", ELSEWHERE]
        child = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        assert child.stdout.readline() == "ready\n"
        return child

    (tmp_path / "demon_widget").mkdir(0o755)
    with folder_lock(tmp_path / "demon_widget"):
        both = [start(NUMBA_CPU_NAME="generic") for _ in range(2)]
    assert sorted(child.communicate()[0] for child in both) == ["compiled\n", "loaded\n"]
    assert start().communicate()[0] == "loaded\n"


class TestTheSolver:
    @pytest.fixture
    def places(self):
        """The real ones."""

    def test_nothing_is_compiled_or_loaded_once_the_clock_has_started(self):
        code = """
import time, types, demon_widget as demon
from demon_widget.solver import api, cache
ready = []
def clock():
    ready.append(len(cache.KEPT))
    return time.perf_counter()
api.time = types.SimpleNamespace(perf_counter=clock)
for solve in (api.decide, api.solve):
    ready.clear()
    assert solve(demon.start(2), max_seconds=60).moves and len(set(ready)) == 1, ready
"""
        subprocess.run([sys.executable, "-c", code], check=True)

    def test_warming_up_leaves_nothing_to_compile_under_any_rules(self):
        warm_up()
        for rules in (*PRESETS, "british, passes=3"):
            position = demon.start(2, rules)
            demon.solve(position, 1e4)
            demon.review(demon.Game(2, rules))
            demon.hint(position.view)
            api.play_out(position, position.heel, 2, seed=2**40)
        entry_points = filter(numba.extending.is_jitted, BACKEND)
        assert {len(function.signatures) for function in entry_points} == {1}
