"""Fixtures for any package of tests that needs Jupyter in a browser: import them in its conftest.

They last for the package, because Playwright can be started only once at a time.
"""

import pytest

from .jupyter import Server, chromium

SET_UP = "import demon_widget as demon"


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(scope="package")
def lab(browser, server):
    """One page and kernel for many tests, each of which calls `lab.show(...)`."""
    with server.open(browser, server.write_notebook(""), has_touch=True) as notebook:
        notebook.run(SET_UP)
        yield notebook


@pytest.fixture(scope="package")
def notebook7(browser, server):
    """Its tests repeat JupyterLab's, so here they are without animation, which is slow to draw."""
    options = {"has_touch": True, "reduced_motion": "reduce"}
    with server.open(browser, server.write_notebook(""), "notebook", **options) as notebook:
        notebook.run(SET_UP)
        yield notebook
