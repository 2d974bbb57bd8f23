"""The examples in the README, the manual and the docstrings run, and the links lead somewhere."""

import doctest
import os
import re
import sys
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from matplotlib import pyplot
from nbclient import NotebookClient

import demon_widget as demon
from demon_widget.course import feedback

from ..classroom.classroom import Pupil, moodle_files, moodle_worksheet, solved, zipped
from .environments import CHECKOUT, run

PAGES = sorted(
    page.relative_to(CHECKOUT).as_posix()
    for page in (*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md"))
)
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
MODULES_WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(CHECKOUT).with_suffix("").parts).removesuffix(".__init__")
    for path in CHECKOUT.glob("demon_widget/**/*.py")
    if ">>> " in path.read_text(encoding="utf-8")
)
# Commands that install, serve or run the tests. Each has a test of its own, which is named here.
TESTED_ELSEWHERE = (
    "scripts/test",
    "scripts/play",  # test_matrix.py
    *("python -m venv", ". .venv/bin/activate", "python -m pip install"),  # test_installs.py
    *("demon lab", "python -m demon_widget lab"),  # test_installs.py
    *("demon lite", "python -m http.server"),  # hosts/test_lite.py
)


def text_of(path):
    """Without the files of a lesson, between tildes, which course/test_own_lessons.py tries."""
    return re.sub(r"(?ms)^~~~.*?^~~~$", "", path.read_text(encoding="utf-8"))


def examples(page, language):
    blocks = BLOCK.findall(text_of(CHECKOUT / page))
    return [code for name, code in blocks if name == language]


def shell_scripts(page):
    scripts = (
        "\n".join(line for line in block.splitlines() if not line.startswith(TESTED_ELSEWHERE))
        for block in examples(page, "sh")
    )
    return list(filter(None, scripts))


def prose(path):
    return BLOCK.sub("", text_of(path))


@pytest.fixture
def teachers_folder(tmp_path):
    """The files that the manual's commands suppose a teacher to have."""
    (tmp_path / "class.txt").write_text("Ann Lee\n")
    for folder in ("entries", "submitted/ann", "demon-course/submitted/ann/01-play"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "entries/ann.py").write_text("def my_strategy(view):\n    return None\n")
    demon.Game(1).save(tmp_path / "submitted/ann/game.json")
    lesson = (CHECKOUT / "notebooks/01-play.ipynb").read_bytes()
    (tmp_path / "demon-course/submitted/ann/01-play/01-play.ipynb").write_bytes(lesson)
    pupils = [Pupil("Ann", "Lee", 1, {"02-cards.ipynb": solved("a")})]
    (tmp_path / "hand-ins.zip").write_bytes(zipped(moodle_files(pupils)))
    (tmp_path / "roster.csv").write_bytes(moodle_worksheet(pupils))
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page, "python")])
def test_a_pages_python_examples_run_in_order_in_a_notebook(page, tmp_path):
    (tmp_path / "responses.csv").write_text(f"Name,Code\nAnn,{demon.Game(1).to_code()}\n")
    cells = list(map(nbformat.v4.new_code_cell, examples(page, "python")))
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.execution_count for cell in notebook.cells)


@pytest.mark.parametrize("page", [page for page in PAGES if shell_scripts(page)])
def test_a_pages_commands_run_in_order_in_a_shell(page, teachers_folder):
    variables = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "JUPYTER_CONFIG_DIR": str(teachers_folder / ".jupyter"),
    }
    for script in shell_scripts(page):
        script = script.replace("REPOSITORY_URL", "https://github.com/OWNER/NAME")
        run("bash", "-e", "-c", script, cwd=teachers_folder, env=variables)


@pytest.mark.parametrize("page", PAGES)
def test_no_example_escapes_by_its_label(page):
    labels = re.findall(r"^( *```.*)\n(?s:.*?)^ *```$", text_of(CHECKOUT / page), re.M)
    assert set(labels) <= {"```python", "```sh", "```text", "```ts", "```json"}


@pytest.mark.parametrize("module", MODULES_WITH_EXAMPLES)
def test_a_modules_docstring_examples_run_with_no_names_given(module, tmp_path, monkeypatch):
    monkeypatch.setattr(feedback, "_outcomes", {})  # Other tests have checked exercises.
    monkeypatch.chdir(tmp_path)
    pyplot.switch_backend("agg")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.testmod(import_module(module), globs={}, optionflags=flags)
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    source = CHECKOUT / page
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(source)):
        target = source.parent / name if name else source
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
