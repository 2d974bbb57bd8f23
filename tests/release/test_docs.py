"""The README's and the manual's examples run, and their links lead somewhere."""

import re
import shlex

import nbformat
import pytest
from nbclient import NotebookClient

from demon_widget.cli import main

from .environments import CHECKOUT

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in CHECKOUT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def examples(page, language):
    blocks = BLOCK.findall((CHECKOUT / page).read_text(encoding="utf-8"))
    found = [code for name, code in blocks if name == language]
    assert found
    return found


def prose(path):
    return BLOCK.sub("", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", ["README.md", "docs/reference.md"])
def test_the_python_examples_run_in_order_in_a_notebook(page, tmp_path):
    cells = list(map(nbformat.v4.new_code_cell, examples(page, "python")))
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.execution_count for cell in notebook.cells)


def test_the_command_lines_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in "".join(examples("docs/cli.md", "sh")).splitlines():
        assert main(shlex.split(line)[1:]) == 0, line


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_file_and_a_heading(page):
    source = CHECKOUT / page
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(source)):
        target = source.parent / name if name else source
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
