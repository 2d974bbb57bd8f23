from .fixtures import browser, lab, notebook7, server

__all__ = ["browser", "lab", "notebook7", "server"]
