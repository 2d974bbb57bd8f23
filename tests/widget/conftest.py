import pytest

from demon_widget import DemonWidget
from demon_widget.widget.help.solver_loading import SOLVER_PREPARATION

from .page import Page


@pytest.fixture
def show():
    """Makes a board, and returns it with its page. The solver is ready, whichever test is first."""
    SOLVER_PREPARATION.begin()
    SOLVER_PREPARATION.done.wait()
    boards = []

    def show(*arguments, **options):
        boards.append(DemonWidget(*arguments, **options))
        return boards[-1], Page(boards[-1])

    yield show
    for board in boards:
        board.close()
