"""The static site, on a plain web server, with Pyodide from npm in place of its CDN."""

import json
import os
import sys
import zipfile
from email import message_from_bytes

import nbformat
import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_LOCK
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from demon_widget.cli import main
from demon_widget.hosting.lite import LIGHT_NOTEBOOKS, START_PAGE
from demon_widget.hosting.notebooks import shipped_notebooks

from ..browser.jupyter import Notebook
from ..release.environments import run
from .demo import play_the_demo
from .serving import serve

INSTALL = "%pip install -q demon-widget"
# What outlasts a reload is what JupyterLite's own store holds.
SAVED_MOVES = """count => {
    const { contents } = jupyterapp.serviceManager;
    const read = path => contents.get(path, { content: true, format: "text" });
    read("games").then(folder => read(folder.content[0].path))
        .then(({ content }) => window.saved = content.split('"draw"').length - 1, () => {});
    return window.saved === count;
}"""


def test_the_demo_plays_with_no_kernel_server_and_no_other_site(page, site, tmp_path):
    root = site.parents[1]
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", "--directory", root, 0]
    with serve(command, tmp_path, os.environ) as url:
        requests = []
        page.context.on("request", lambda request: requests.append(request.url))
        page.goto(f"{url}a class/site/{START_PAGE}")
        notebook = Notebook(page, site / "files" / "demo.ipynb")
        notebook.run_all()
        notebook.board()
        play_the_demo(page)

        saving = (INSTALL, 'import demon_widget as demon\ndemon.DemonWidget(7, autosave="games")')
        board = notebook.show(*saving)
        for count in (1, 2):  # The first save makes the file, and the second writes over it.
            board.play("draw")
            page.wait_for_function(SAVED_MOVES, arg=count, polling=200)
        assert "will be lost" not in board.root.inner_text()
    assert [each for each in requests if not each.startswith((url, "blob:", "data:"))] == []


def test_every_notebook_is_there_and_first_loads_the_game(site):
    for shipped in shipped_notebooks():
        notebook = nbformat.read(site / "files" / shipped.name, 4)
        first = next(cell for cell in notebook.cells if cell.cell_type == "code")
        assert "%pip install -q demon-widget" in first.source


def test_our_wheels_accept_the_versions_that_the_full_pyodide_would_load(site, pyodide):
    offered = json.loads((pyodide / PYODIDE_LOCK).read_bytes())["packages"]
    needs = []
    for wheel in (site / "pypi").glob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            (name,) = (name for name in archive.namelist() if name.endswith("-info/METADATA"))
            metadata = message_from_bytes(archive.read(name))
        if metadata["Name"] not in offered:
            needs += map(Requirement, metadata.get_all("Requires-Dist", []))
    shared = [need for need in needs if canonicalize_name(need.name) in offered]
    assert "traitlets" in [need.name for need in shared]
    for need in shared:
        assert offered[canonicalize_name(need.name)]["version"] in need.specifier, need


def test_the_usual_site_leaves_pyodide_to_its_cdn_and_the_lessons_load_its_libraries(tmp_path):
    assert main(["lite", str(tmp_path)]) == 0
    assert not (tmp_path / "static" / "pyodide").exists()
    lesson, demo = (
        (tmp_path / "files" / f"{name}.ipynb").read_text() for name in ("03-chance", "demo")
    )
    assert "demon-widget matplotlib numpy pandas scipy" in lesson
    assert "pandas" not in demo


@pytest.mark.parametrize("name", LIGHT_NOTEBOOKS)
def test_a_notebook_that_loads_no_large_library_needs_none(name, site, tmp_path):
    cells = nbformat.read(site / "files" / name, 4).cells
    _install, *code = (cell.source for cell in cells if cell.cell_type == "code")
    absent = "import sys; sys.modules.update(numpy=None)"
    script = "\n".join([absent, *code, "print('The end')"])
    assert run(sys.executable, "-c", script, cwd=tmp_path).endswith("The end\n")


def test_a_folder_of_other_files_and_a_wrong_pyodide_are_refused(tmp_path, capsys):
    (tmp_path / "essay.txt").write_text("mine")
    assert main(["lite", str(tmp_path)]) == 1
    assert main(["lite", str(tmp_path / "site"), "--pyodide", str(tmp_path)]) == 1
    occupied, wrong = capsys.readouterr().err.splitlines()
    assert "holds other files" in occupied and "not an unpacked Pyodide" in wrong
    assert [path.name for path in tmp_path.iterdir()] == ["essay.txt"]
