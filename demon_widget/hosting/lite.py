"""Building a JupyterLite site: the notebooks, the play page and this package, as static files."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path
from string import Template

import nbformat
from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_LOCK,
    PYODIDE_MJS,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.utils import canonicalize_name

from ..files import PACKAGE
from . import wheels
from .notebooks import DEMO, shipped_notebooks

# Only these: an extension that expects a server, such as nbgrader's, would break the site.
_EXTENSIONS = (PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget")
_KERNEL_NEEDS = ("comm", "ipython", "jedi")
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_INSTALL_CELL = "# Run this first: it loads the game into your browser.\n%pip install -q {}"
# These need none of Pyodide's large libraries, so they start sooner without them.
LIGHT_NOTEBOOKS = (DEMO, "01-play.ipynb", "02-cards.ipynb")
_MARK = ".demon-site"
START_PAGE = f"lab/index.html?path={DEMO}"
TEMPLATES = Path(__file__).with_name("page")
# This package, and the libraries that a board imports. They are among the notebooks' wheels.
WHEELS = ("demon_widget", "lazy_loader", "beautifulsoup4", "soupsieve", "typing_extensions", "tqdm")


def build_site(
    folder: Path, pyodide: Path | None = None, own: Mapping[str, str] | None = None
) -> None:
    """Build the site, as `demon lite` does.

    Args:
        folder: A new or empty folder, or a site built before.
        pyodide: An unpacked Pyodide to serve with the site. Without it, browsers load Pyodide from
            its makers' CDN.
        own: The text of each notebook of a teacher's own, by its file's name.
    """
    if folder.exists() and not (folder / _MARK).exists() and any(folder.iterdir()):
        raise ValueError(f"{folder} holds other files: give a new or empty folder for the site")
    with tempfile.TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        source.mkdir()
        offered = _copy_pyodide(pyodide, source) if pyodide else wheels.FROM_PYODIDE
        _write_wheels(source / "pypi")
        _write_notebooks(source / "files", wheels.FROM_PYODIDE.intersection(offered), own or {})
        _write_settings(source)
        _run("jupyterlite_core", ["build", f"--output-dir={site}"], source)
        _write_play_page(site)
        (site / _MARK).touch()
        (site / ".nojekyll").touch()  # GitHub Pages would drop files that start with "_".
        shutil.copytree(site, folder, dirs_exist_ok=True)


def _copy_pyodide(pyodide: Path, source: Path) -> Collection[str]:
    """Returns the names of the packages that came with it."""
    if not all((pyodide / name).is_file() for name in (PYODIDE_MJS, PYODIDE_LOCK)):
        raise ValueError(
            f"{pyodide} is not an unpacked Pyodide {PYODIDE_VERSION}: no {PYODIDE_MJS}"
        )
    lock = json.loads((pyodide / PYODIDE_LOCK).read_bytes())
    if not lock["info"]["python"].startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise ValueError(f"{pyodide} is another version of Pyodide: this needs {PYODIDE_VERSION}")
    copy = shutil.copytree(pyodide, source / "static" / "pyodide")
    # The small distribution lists every package of the full one, but holds none.
    packages = {
        name: entry
        for name, entry in lock["packages"].items()
        if (copy / entry["file_name"]).is_file()
    }
    if "micropip" not in packages:
        packages["micropip"] = _fetch_micropip(lock["packages"]["micropip"], copy)
    _write_json(copy / PYODIDE_LOCK, lock | {"packages": packages})
    return packages.keys()


def _fetch_micropip(entry: dict[str, str], folder: Path) -> dict[str, str]:
    """The kernel cannot start without Pyodide's installer. Returns its entry in the lock file."""
    only_this = ["--no-deps", "--only-binary=:all:", f"--python-version={PYODIDE_PYTHON_VERSION}"]
    _run("pip", ["download", *only_this, f"micropip=={entry['version']}"], folder)
    return entry | {
        "sha256": hashlib.sha256((folder / entry["file_name"]).read_bytes()).hexdigest()
    }


def _write_wheels(folder: Path) -> None:
    folder.mkdir()
    needs = [
        need
        for need in wheels.browser_requirements(wheels.NAME, PYODIDE_PYTHON_VERSION)
        if canonicalize_name(need.name) not in wheels.FROM_PYODIDE
    ]
    wheels.pack_this_package(needs, folder)
    names = (*_KERNEL_NEEDS, *(need.name for need in needs))
    wheels.pack_with_dependencies(names, folder, PYODIDE_PYTHON_VERSION)


def _write_notebooks(folder: Path, libraries: Collection[str], own: Mapping[str, str]) -> None:
    folder.mkdir()
    ours = {path.name: path.read_text(encoding="utf-8") for path in shipped_notebooks()}
    for name, text in {**ours, **own}.items():
        notebook = nbformat.reads(text, as_version=4)
        notebook.metadata["kernelspec"] = _KERNEL
        first_code = [cell.cell_type for cell in notebook.cells].index("code")
        names = (wheels.NAME, *(() if name in LIGHT_NOTEBOOKS else sorted(libraries)))
        install = nbformat.v4.new_code_cell(_INSTALL_CELL.format(" ".join(names)), id="install")
        notebook.cells.insert(first_code, install)
        nbformat.write(notebook, folder / name)


def _write_settings(source: Path) -> None:
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(_find_extension(name)) for name in _EXTENSIONS],
    }
    _write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    page = {
        "appName": "Demon",
        "exposeAppInBrowser": True,
        "demonSiteUrl": "./",
        # The site holds all it needs, and a package of our name elsewhere would not be ours.
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: {"disablePyPIFallback": True}},
    }
    _write_json(
        source / "jupyter-lite.json",
        {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
    )


def _find_extension(name: str) -> Path:
    for folder in jupyter_path("labextensions", name):
        if Path(folder).is_dir():
            return Path(folder)
    raise FileNotFoundError(f"The JupyterLab extension {name} is not installed")


def _run(module: str, arguments: list[str], folder: Path) -> None:
    command = [sys.executable, "-m", module, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_words = " ".join(done.stderr.strip().splitlines()[-3:])
        raise ChildProcessError(f"The site was not built, because {module} failed: {last_words}")


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")


def _write_play_page(site: Path) -> None:
    """Our own front end, and Pyodide in a worker, with no Jupyter."""
    play = site / "play"
    play.mkdir()

    def address(path: Path) -> str:
        """It changes with the file, so that a browser never mixes two releases."""
        version = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
        return f"../{path.relative_to(site).as_posix()}?v={version}"

    static = {
        name.replace(".", "_"): address(Path(shutil.copy(PACKAGE / "widget/static" / name, play)))
        for name in ("page.js", "page.css", "worker.js")
    }
    own = f"static/pyodide/{PYODIDE_MJS}"
    sources = {
        "pyodide": f"../{own}" if (site / own).exists() else f"{PYODIDE_CDN_URL}/{PYODIDE_MJS}",
        "wheels": [address(next(site.glob(f"pypi/{name}-*.whl"))) for name in WHEELS],
    }
    page = Template((TEMPLATES / "site.html").read_text(encoding="utf-8")).substitute(
        static,
        splash=(TEMPLATES / "splash.html").read_text(encoding="utf-8"),
        sources=json.dumps(sources),
    )
    (play / "index.html").write_text(page, encoding="utf-8")
