"""Wheels for the browser's Python, packed from what is installed here.

Packing them, and not downloading them, keeps each widget's Python half at the version of the
JavaScript half that the site takes from this same environment.
"""

import zipfile
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..files import PACKAGE

NAME = "demon-widget"
# These hold compiled code, so only Pyodide's own builds run in a browser.
FROM_PYODIDE = frozenset({"matplotlib", "numpy", "pandas", "scipy"})
# The kernel brings its own stand-in for this.
_FROM_KERNEL = frozenset({"widgetsnbextension"})
_NOT_FOR_BROWSER = (".pyc", ".so", ".pyd")


def browser_requirements(name: str, python: str) -> list[Requirement]:
    """What an installed distribution needs under Pyodide with this version of Python."""
    browser = {
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "os_name": "posix",
        "python_version": python,
        "python_full_version": f"{python}.0",
        "extra": "",
    }
    needs = map(Requirement, distribution(name).requires or ())
    return [need for need in needs if not need.marker or need.marker.evaluate(browser)]


def pack_with_dependencies(names: Iterable[str], folder: Path, python: str) -> None:
    waiting, seen = list(names), set(FROM_PYODIDE | _FROM_KERNEL)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in seen:
            seen.add(name)
            _pack_installed(name, folder, python)
            waiting += [need.name for need in browser_requirements(name, python)]


def _pack_installed(name: str, folder: Path, python: str) -> Path:
    installed = distribution(name)
    files = {
        file.as_posix(): Path(str(file.locate()))
        for file in installed.files or ()
        if file.parts[0] != ".." and not file.parts[0].endswith((".dist-info", ".egg-info"))
    }
    if not installed.files:
        raise ValueError(
            f"{name} has no list of its files: build the site in a virtual environment"
        )
    return _write_wheel(installed, files, browser_requirements(name, python), folder)


def pack_this_package(needs: Iterable[Requirement], folder: Path) -> Path:
    # From its folder, since an editable install lists no files.
    files = {
        path.relative_to(PACKAGE.parent).as_posix(): path
        for path in sorted(PACKAGE.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    return _write_wheel(distribution(NAME), files, needs, folder)


def _write_wheel(
    installed: Distribution, files: Mapping[str, Path], needs: Iterable[Requirement], folder: Path
) -> Path:
    name = canonicalize_name(installed.name)
    stem = f"{name.replace('-', '_')}-{installed.version}"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {installed.version}"]
    metadata += [f"Requires-Dist: {need.name}{need.specifier}" for need in needs]
    wheel = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for inside, path in (*files.items(), *_licences(installed, f"{stem}.dist-info")):
            if not inside.endswith(_NOT_FOR_BROWSER):
                archive.write(path, inside)
        archive.writestr(f"{stem}.dist-info/METADATA", "\n".join(metadata) + "\n")
        archive.writestr(
            f"{stem}.dist-info/WHEEL",
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        )
        record = "".join(f"{inside},,\n" for inside in archive.namelist())
        archive.writestr(f"{stem}.dist-info/RECORD", record)
    return wheel


def _licences(installed: Distribution, info: str) -> Iterator[tuple[str, Path]]:
    for file in installed.files or ():
        is_licence = any(word in str(file).upper() for word in ("LICEN", "COPYING"))
        if file.parts[0].endswith(".dist-info") and is_licence:
            yield "/".join((info, *file.parts[1:])), Path(str(file.locate()))
