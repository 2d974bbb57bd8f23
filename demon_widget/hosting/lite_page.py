"""The static site's play page: JupyterLite's smallest app, the REPL, with our page over it."""

import hashlib
import json
import shutil
from pathlib import Path
from string import Template

import nbformat

from .wheels import NAME

TEMPLATES = Path(__file__).with_name("page")

_LEFT_OUT = (
    # These would run any code that a link carries, or rewrite the link.
    *("@jupyterlite/repl-extension:" + name for name in ("console", "router", "share")),
    # The page keeps its games by itself, and files kept through a service worker are slow.
    "@jupyterlite/application-extension:service-worker-manager",
)


def write_play_page(site: Path, notebook: Path) -> None:
    """Turn the site's `repl` folder into `play`, which runs the notebook's code."""
    config = json.loads((site / "repl" / "jupyter-lite.json").read_bytes())
    config["jupyter-config-data"]["disabledExtensions"] = _LEFT_OUT
    cells = nbformat.read(notebook, as_version=4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    install = f"import piplite; await piplite.install({NAME!r})"
    page = Template((TEMPLATES / "site.html").read_text(encoding="utf-8")).substitute(
        splash=(TEMPLATES / "splash.html").read_text(encoding="utf-8"),
        code=json.dumps("\n".join([install, *code])),
        version=hashlib.sha256((site / "build/repl/bundle.js").read_bytes()).hexdigest()[:8],
    )
    play = shutil.move(site / "repl", site / "play")
    Path(play, "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
    Path(play, "index.html").write_text(page, encoding="utf-8")
