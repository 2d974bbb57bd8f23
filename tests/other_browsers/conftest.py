import pytest

from ..browser.fixtures import server
from .drivers import Firefox, WebKit
from .tab import Tab

__all__ = ["server"]


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def tab(request, server, tmp_path_factory):
    with request.param.start(tmp_path_factory.mktemp("browser")) as browser:
        yield Tab(browser, server)
