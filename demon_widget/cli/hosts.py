"""The commands that put the notebooks before their readers: lab, links and lite."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING

from ..hosting.lab import open_in_lab
from ..hosting.links import Repository, links_page
from ..hosting.notebooks import copy_notebooks, shipped_notebooks
from .options import UsageError, add_command, need_extra, path

if TYPE_CHECKING:
    from .options import Commands


def add_lab(commands: Commands) -> None:
    parser = add_command(commands, "lab", lab)
    parser.add_argument(
        "folder",
        nargs="?",
        type=path,
        default="~/demon-notebooks",
        metavar="FOLDER",
        help="your folder for the notebooks (default: %(default)s)",
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--no-browser", action="store_true", help="only print the address to open")
    parser.add_argument("--port", type=int, help="the port to serve on")
    parser.add_argument("--ip", help="the address to serve on (default: this computer only)")


def add_publishing(commands: Commands) -> None:
    parser = add_command(commands, "links", links)
    parser.add_argument(
        "repository", metavar="REPOSITORY_URL", help="where your copy of this project is published"
    )
    parser.add_argument("--ref", help="a branch or tag (default: HEAD on Binder, main on Colab)")

    parser = add_command(commands, "lite", lite)
    parser.add_argument("folder", type=path, metavar="FOLDER", help="where to build the site")
    parser.add_argument(
        "--pyodide",
        type=path,
        metavar="FOLDER",
        help="an unpacked Pyodide to serve with the site (default: browsers load it from its CDN)",
    )


def lab(options: Namespace) -> None:
    """Copy the notebooks to a folder of yours, and open the first in JupyterLab.

    No file of yours is overwritten. Settings such as --ServerApp.base_url=/x go to JupyterLab.
    """
    if options.port is not None and not 0 <= options.port < 2**16:
        raise UsageError("--port is from 0 to 65535")
    if not options.copy_only:
        need_extra("lab", "jupyterlab")
    folder = options.folder.resolve()
    copied, shipped = copy_notebooks(folder), shipped_notebooks()
    kept = len(shipped) - len(copied)
    print(
        f"Your notebooks are in {folder} ({len(copied)} new, {kept} left as they were)", flush=True
    )
    if options.copy_only:
        return
    address = {"port": options.port, "ip": options.ip}
    passed = [f"--{name}={value}" for name, value in address.items() if value is not None]
    if options.no_browser:
        passed.append("--no-browser")
    open_in_lab(folder / shipped[0].name, [*passed, *options.jupyter_options])


def links(options: Namespace) -> None:
    """Print Binder and Colab links and badges for each notebook, as Markdown."""
    print(links_page(Repository.parse(options.repository, options.ref)))


def lite(options: Namespace) -> None:
    """Build a JupyterLite site, which runs the notebooks in the browser with no server."""
    need_extra("lite", "jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "pip")

    from ..hosting.lite import START_PAGE, build_site

    build_site(options.folder, options.pyodide)
    print(f"Built the site in {options.folder}. Copy it to any web server, or try it with")
    print(f'    python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')
    print(f"and open http://127.0.0.1:8000/{START_PAGE}")
