"""A plot whose board has been replaced says so."""

from types import SimpleNamespace

import pytest


@pytest.mark.parametrize("has_ids", [True, False])
def test_only_a_new_board_from_the_boards_own_cell_outdates_its_plot(show, has_ids):
    board, _ = show(1)
    plot = board.live_plot()

    def notice_after(cell, makes_board=False):
        if makes_board:
            show(1)
        info = SimpleNamespace(cell_id=cell if has_ids else None, raw_cell="" if has_ids else cell)
        board._after_cell(SimpleNamespace(info=info))
        return plot._snapshot["notice"]

    assert notice_after("own") is None
    assert notice_after("other", makes_board=True) is None
    assert notice_after("own") is None
    assert "an earlier board" in notice_after("own", makes_board=True)
    assert "Run this cell again" in notice_after("other")
