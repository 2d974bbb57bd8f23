import os
import sys

from playwright.sync_api import expect

from .demo import DEAL, play_the_demo
from .serving import free_port, serve

NOTEBOOK = f"""
import marimo

app = marimo.App()

@app.cell
def _():
    import demon_widget as demon

    import marimo as mo

    board = demon.DemonWidget({DEAL})
    watched = mo.ui.anywidget(board)
    watched
    return (board, watched)

@app.cell
def _(board):
    board.live_plot()

@app.cell
def _(watched):
    f"Python sees move {{watched.move_count}}"
"""


def test_the_demo_plays_under_marimo(page, tmp_path):
    (tmp_path / "demo.py").write_text(NOTEBOOK)
    command = [
        sys.executable,
        "-m",
        "marimo",
        "run",
        "demo.py",
        "--headless",
        "--port",
        free_port(),
    ]
    with serve(command, tmp_path, os.environ | {"MARIMO_SKIP_UPDATE_CHECK": "1"}) as url:
        page.goto(url)
        board = play_the_demo(page)
        expect(page.get_by_text(f"Python sees move {board.move_count}")).to_be_visible()
