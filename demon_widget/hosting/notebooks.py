"""The notebooks that come with the package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
DEMO = "demo.ipynb"


def shipped_notebooks() -> list[Path]:
    """The lessons in order, then the demo."""
    # A wheel carries them inside the package; a checkout keeps them beside it.
    inside = PACKAGE / "notebooks"
    folder = inside if inside.is_dir() else PACKAGE.parent / "notebooks"
    notebooks = sorted(folder.glob("*.ipynb"))
    if not notebooks:
        raise FileNotFoundError(f"There are no notebooks in {folder}: install the package again")
    return notebooks


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy those that `folder` lacks, and return the copies. No file there is ever changed."""
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for notebook in shipped_notebooks():
        copy = folder / notebook.name
        try:
            with copy.open("xb") as file:
                file.write(notebook.read_bytes())
        except FileExistsError:
            continue
        except OSError:
            # Half a notebook would pass for the user's own work next time.
            copy.unlink(missing_ok=True)
            raise
        copies.append(copy)
    return copies
