import pytest

from demon_widget import DemonWidget

from .page import Page


@pytest.fixture
def show():
    """Makes a board, and returns it with its page."""
    boards = []

    def show(*arguments, **options):
        boards.append(DemonWidget(*arguments, **options))
        return boards[-1], Page(boards[-1])

    yield show
    for board in boards:
        board.close()
