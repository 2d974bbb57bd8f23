"""An exercise played by clicking, in real JupyterLab."""

import nbformat
from playwright.sync_api import expect

from demon_widget import course

from .lessons import notebook


def test_a_clicked_win_survives_a_fresh_run(browser, server):
    nbformat.write(notebook("01-play", "student"), server.root / "01-play.ipynb")
    with server.open(browser, "01-play.ipynb") as lesson:
        text = lesson.page.locator(".jp-Notebook")
        lesson.run_all()
        expect(text).to_contain_text("Exercise 1.2 (first_win) is not done yet")
        board = lesson.board(1)
        # By element and not by place, since Run All may still be scrolling the page.
        for count, move in enumerate(course.puzzle("straight-2").line, start=1):
            if move.card:
                board.card(move.card).click()
            board.pile(f"foundation-{move.card.suit}" if move.card else "hand").click()
            board.wait_for(count)
        lesson.restart_kernel()
        lesson.run_all()
        expect(text).to_contain_text("Exercise 1.2 (first_win) is right")
