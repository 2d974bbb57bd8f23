"""The static site's play page: our own front end, and Pyodide in a worker, with no Jupyter."""

import hashlib
import json
import shutil
from pathlib import Path
from string import Template

from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL, PYODIDE_MJS

from .notebooks import PACKAGE

TEMPLATES = Path(__file__).with_name("page")
# This package, and the libraries that a board imports. They are among the notebooks' wheels.
WHEELS = ("demon_widget", "lazy_loader", "beautifulsoup4", "soupsieve", "typing_extensions", "tqdm")


def write_play_page(site: Path) -> None:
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
