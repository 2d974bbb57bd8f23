"""What a visitor does with the demo, which must work in every host."""

import re

import nbformat
from playwright.sync_api import expect

from demon_widget import Game

from ..browser.board import Board
from ..release.environments import CHECKOUT

DEMO = CHECKOUT / "notebooks" / "demo.ipynb"
CELLS = [cell.source for cell in nbformat.read(DEMO, 4).cells if cell.cell_type == "code"]
DEAL = int(re.search(r"DemonWidget\((\d+)\)", CELLS[0])[1])


def play_the_demo(page):
    """Click, drag, follow a hint and step the solver's line, while the plot follows."""
    board = Board(page.locator(".demon-board"))
    board.wait_until_ready()
    start = Game(DEAL).position
    move = next(move for move in start.legal_moves() if move.column)
    for by in ("click", "drag"):
        board.play([move], by=by)
        shown = [board.cards(f"column-{number}") for number in (1, 2, 3, 4)]
        assert shown == [list(map(str, column)) for column in start.play(move).columns]
        board.button("Undo").click()
        board.wait_for(0)

    for name in ("Hint", "Show the move"):
        board.button(name).click()
    board.step("Play it")
    expect(plot_in(page)).to_have_attribute("data-move-count", str(board.move_count))

    board.button("Restart").click()
    board.wait_for(0)
    board.show_solution()
    expect(board.title).to_contain_text(re.compile(r"hidden cards.*Stage 1 of \d+"))
    board.step()
    expect(plot_in(page)).to_have_attribute("data-move-count", str(board.move_count))
    # JupyterLite sends Python's None as undefined, where the others send null.
    assert not re.search("NaN|undefined|Money", board.root.inner_text())
    return board


def plot_in(page):
    return page.locator(".demon-plot")
