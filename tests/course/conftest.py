import pytest

from demon_widget.course import best_games

from ..browser.fixtures import browser, server

__all__ = ["browser", "server"]


@pytest.fixture(autouse=True)
def no_earlier_games(monkeypatch):
    monkeypatch.setattr(best_games, "_kept", {})
