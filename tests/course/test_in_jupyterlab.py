"""An exercise played by clicking in real JupyterLab, and then marked."""

import json

import nbformat
from playwright.sync_api import expect

from demon_widget import course
from demon_widget.course.recorded_games import recorded_in

from ..classroom.classroom import Pupil, canvas_files, zipped
from .lessons import notebook


def test_a_clicked_win_earns_its_mark_from_the_notebook_alone(browser, server, tmp_path):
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
        expect(text).to_contain_text("1 of 8 points")
        lesson.save()

    # On another computer the notebook is alone, and not trusted.
    moved = server.root / "elsewhere" / "mine.ipynb"
    moved.parent.mkdir()
    book = nbformat.read(server.root / "01-play.ipynb", as_version=4)
    book.cells[0].source += "\n"
    nbformat.write(book, moved)
    with server.open(browser, "elsewhere/mine.ipynb") as lesson:
        lesson.save()
        assert len(recorded_in(json.loads(moved.read_bytes()))) == 1
        lesson.run_all()
        text = lesson.page.locator(".jp-Notebook")
        expect(text).to_contain_text("An earlier game counts")
        expect(text).to_contain_text("1 of 8 points")
        lesson.save()
    files = canvas_files([Pupil("Ann", "Lee", 1, {"01-play.ipynb": moved.read_bytes()})])
    (tmp_path / "all.zip").write_bytes(zipped(files))
    table = course.mark(tmp_path / "all.zip", 1, output=tmp_path, progress=False).table
    assert table[["mark", "first_win", "needs_a_look"]].values.tolist() == [[1, 1, False]]
