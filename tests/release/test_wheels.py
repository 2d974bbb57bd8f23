"""pip takes the newest release that we allow, and tries to build it if it has no wheel."""

from importlib.metadata import requires, version

import pytest
from packaging.requirements import Requirement

from .environments import CHECKOUT, UV, run

# The solver's cache uses numba's private names, so no release that we have not run is allowed.
TESTED = f"<={version('numba')},>=0.60"


@pytest.mark.parametrize(
    ("system", "machine", "python", "allowed"),
    [
        ("linux", "x86_64", "3.15", [TESTED]),
        ("linux", "x86_64", "3.16", []),
        ("linux", "aarch64", "3.10", [TESTED]),
        ("linux", "armv7l", "3.11", []),
        ("darwin", "arm64", "3.15", [TESTED]),
        ("darwin", "x86_64", "3.13", ["<=0.62.1,>=0.60"]),
        ("darwin", "x86_64", "3.14", []),
        ("win32", "AMD64", "3.10", [TESTED]),
        ("win32", "ARM64", "3.11", []),
        ("win32", "ARM64", "3.14", [TESTED]),
        ("freebsd14", "amd64", "3.12", []),
        ("emscripten", "wasm32", "3.13", []),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, python, allowed):
    host = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    host["python_full_version"] = f"{python}.0"
    numba = (need for need in map(Requirement, requires("demon-widget")) if need.name == "numba")
    assert [str(need.specifier) for need in numba if need.marker.evaluate(host)] == allowed


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("platform", "python"),
    [
        *(("x86_64-apple-darwin", f"3.{minor}") for minor in range(10, 16)),
        *(("aarch64-pc-windows-msvc", f"3.{minor}") for minor in range(12, 16)),
    ],
)
def test_the_newest_release_of_every_library_has_a_wheel(platform, python):
    target = (f"--python-platform={platform}", f"--python-version={python}")
    resolve = (*UV, "pip", "compile", "--no-header", *target, "--extra=lab", "pyproject.toml")
    newest = run(*resolve, cwd=CHECKOUT)
    assert "jupyterlab==" in newest
    assert newest == run(*resolve, "--only-binary=:all:", cwd=CHECKOUT)
