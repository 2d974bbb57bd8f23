"""The commands that put the notebooks before their readers: lab, compile, links and lite."""

import re
from argparse import Namespace
from urllib.parse import quote

from .. import solver
from ..files import write_new
from ..hosting.lab import open_in_lab
from ..hosting.links import Repository, links_page, site_links_page, site_root
from ..hosting.notebooks import shipped_notebooks
from ..widget.link import Link, read_value
from .declaring import ONE_LESSON, RULES_HELP, UsageError, command, lesson, option
from .values import need_extra


@command(
    "lab",
    option("folder FOLDER", "your folder of notebooks", nargs="?", default="~/demon-notebooks"),
    ONE_LESSON,
    option("--copy-only", "do not start JupyterLab"),
    option("--no-browser", "only print the address to open"),
    option("--port PORT", "the port to serve on", type=int),
    option("--ip IP", "the address to serve on (default: this computer only)"),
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
    if options.lesson is None:
        texts = {path.name: path.read_text("utf-8") for path in shipped_notebooks()}
    else:
        from ..classroom.lessons.editions import students_copies

        texts = students_copies([options.lesson])
    new, first = len(write_new(folder, texts)), next(iter(texts))
    if options.lesson is not None and not new:
        print(f"{first} is there already. For the lesson as it is now, first move it away.")
    kept = len(texts) - new
    print(f"Your notebooks are in {folder} ({new} new, {kept} left as they were)", flush=True)
    if options.copy_only:
        return
    address = {"port": options.port, "ip": options.ip}
    passed = [f"--{name}={value}" for name, value in address.items() if value is not None]
    if options.no_browser:
        passed.append("--no-browser")
    open_in_lab(folder / first, [*passed, *options.jupyter_options])


@command("compile")
def compile_solver(_options: Namespace) -> None:
    """Compile the solver now, and say where it is kept.

    Run it as the owner of a shared installation, and no other user need compile.
    """
    if not solver.COMPILED:
        raise ValueError("numba is missing or turned off, so the solver runs as plain Python")
    from ..solver.cache import KEPT
    from ..solver.cache_folders import INSTALL

    solver.warm_up()
    if None in KEPT.values():
        raise ValueError("The solver was compiled, but could not be kept")
    for folder in sorted({file.parent for file in KEPT.values() if file}):
        whom = (
            "every user of this installation" if folder == INSTALL else "whoever uses that folder"
        )
        print(f"The compiled solver is in {folder}, for {whom}.")


@command(
    "links",
    option("repository REPOSITORY_URL", "where your copy of this project is published"),
    option("--site", "the address is that of a site from `demon lite`"),
    option("--deal DEAL", "a number, today, or a date such as 2027-01-31"),
    option("--rules RULES", RULES_HELP),
    option("--no-hints", "turn off every kind of help"),
    option("--no-undo", "let no move be taken back"),
    option("--ask-name", "ask for the player's name"),
    option("--ref REF", "a branch or tag (default: HEAD on Binder, main on Colab)"),
)
def links(options: Namespace) -> None:
    """Print a link to a game, and one for each notebook, for Binder and Colab or for a site."""
    deal, rules = (
        None if text is None else read_value(key, text)
        for key, text in (("deal", options.deal), ("rules", options.rules))
    )
    game = Link(deal, rules, not options.no_hints, not options.no_undo, options.ask_name)
    if options.site or re.search(r"\.git(hub|lab)\.io\b", options.repository):
        if options.ref:
            raise UsageError("--ref is for a repository, and this is a site")
        print(site_links_page(site_root(options.repository), game))
    else:
        repository = Repository.parse(options.repository, options.ref)
        print(f"Play: {game.on_binder(repository.binder_launch)}\n\n{links_page(repository)}")


@command(
    "lite",
    option("folder FOLDER", "where to build the site"),
    lesson("add the lesson in this folder; may be repeated", action="append"),
    option("--pyodide FOLDER", "an unpacked Pyodide to serve, in place of its makers' CDN"),
)
def lite(options: Namespace) -> None:
    """Build a JupyterLite site, which runs the notebooks in the browser with no server."""
    from ..classroom.lessons.editions import students_copies

    own = students_copies(options.lesson or [])
    need_extra("lite", "jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "pip")

    from ..hosting.lite import START_PAGE, build_site

    build_site(options.folder, options.pyodide, own)
    print(f"Built the site in {options.folder}. Copy it to any web server, or try it with")
    print(f'    python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')
    print("and open http://127.0.0.1:8000/play/ to play,")
    print(f"or http://127.0.0.1:8000/{START_PAGE} for the notebooks.")
    for name in own:
        print(f"Your lesson is at http://127.0.0.1:8000/lab/index.html?path={quote(name)}")
