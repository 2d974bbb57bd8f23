import pytest

from .fixtures import browser, lab, notebook7, server

__all__ = ["browser", "lab", "notebook7", "server"]


@pytest.fixture(params=["lab", "notebook7"])
def host(request):
    """JupyterLab, and then Notebook 7."""
    return request.getfixturevalue(request.param)
