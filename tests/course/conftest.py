from ..browser.fixtures import browser, server

__all__ = ["browser", "server"]
