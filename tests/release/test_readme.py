"""Each ```python block of the README, run in order as the cells of a notebook."""

import re

import nbformat
from nbclient import NotebookClient

from .environments import CHECKOUT

EXAMPLE = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def test_the_readmes_examples_run(tmp_path):
    examples = EXAMPLE.findall((CHECKOUT / "README.md").read_text(encoding="utf-8"))
    assert examples
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, examples)))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert all(cell.execution_count for cell in notebook.cells)
