"""The notebooks that come with the package."""

from pathlib import Path

from ..files import PACKAGE

DEMO, PLAY = "demo.ipynb", "play.ipynb"
# A wheel carries them inside the package; a checkout keeps them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def shipped_notebooks() -> list[Path]:
    """The lessons in order, then the demo. The play page's notebook is not one to work in."""
    notebooks = sorted(path for path in NOTEBOOKS.glob("*.ipynb") if path.name != PLAY)
    if not notebooks:
        raise FileNotFoundError(f"{NOTEBOOKS} has no notebooks: install the package again")
    return notebooks
