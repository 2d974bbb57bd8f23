import os
import tarfile

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION

from demon_widget.cli import main

from ..browser.fixtures import browser
from ..browser.jupyter import new_page
from ..release.environments import run

__all__ = ["browser"]


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page


@pytest.fixture(scope="session")
def pyodide(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pyodide")
    name = run("npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}", cwd=folder).strip()
    with tarfile.open(folder / name) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / os.path.basename(member.name)).write_bytes(archive.extractfile(member).read())
    (folder / name).unlink()
    return folder


@pytest.fixture(scope="session")
def site(tmp_path_factory, pyodide):
    folder = tmp_path_factory.mktemp("www") / "a class" / "site"
    assert main(["lite", str(folder), "--pyodide", str(pyodide)]) == 0
    return folder
