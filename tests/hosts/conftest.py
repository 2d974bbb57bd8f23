import pytest

from ..browser.fixtures import browser
from ..browser.jupyter import new_page

__all__ = ["browser"]


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page
