import os
import sys

from .demo import DEAL, play_the_demo
from .serving import free_port, serve

NOTEBOOK = f"""
import marimo

app = marimo.App()

@app.cell
def _():
    import demon_widget as demon

    board = demon.DemonWidget({DEAL})
    board
    return (board,)

@app.cell
def _(board):
    board.live_plot()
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
        play_the_demo(page)
