"""A plot whose board has been replaced says so."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from .page import Page


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("has_ids", [True, False])
def test_only_a_new_board_from_the_boards_own_cell_outdates_its_plot(shell, show, has_ids):
    shell.user_ns["show"] = show

    def run(cell, code):
        shell.run_cell(f"{code}  # {cell}", cell_id=cell if has_ids else None).raise_error()

    own = "board = show(1)[0] if fresh else board"
    shell.user_ns["fresh"] = True
    run("own", own)
    plot = Page(shell.user_ns["board"].live_plot())
    run("other", "other = show(1)")
    shell.user_ns["fresh"] = False
    run("own", own)
    assert plot.snapshot["notice"] is None
    shell.user_ns["fresh"] = True
    run("own", own)
    run("other", "pass")
    assert "an earlier board" in plot.snapshot["notice"]
