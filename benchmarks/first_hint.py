"""Clicks while the solver compiles, and the first help at 20 s, in JupyterLab with an empty cache.

    python benchmarks/first_hint.py

A second kernel, which has already given help on another deal, shows how quick help can ever be.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.board import VIEWPORT, time_click
from tests.browser.jupyter import Server, chromium

WAIT_SECONDS = 20
BOARD = "import demon_widget as demon\nboard = demon.DemonWidget(27)\nboard"
NOTE_WHEN_READY = """
import threading, time
from demon_widget.widget.help.solver_loading import SOLVER_PREPARATION as preparation
ready = []
threading.Thread(target=lambda: preparation.done.wait() and ready.append(time.time())).start()
"""
GIVE_HELP = "other = demon.DemonWidget(2); other.hint(); other.show_solution()"
TIME_HELP = """(button, title) => new Promise(resolve => {
    const shown = button.closest(".demon-board").querySelector(".demon-message-title");
    const clicked = performance.now();
    const look = () => shown.textContent.includes(title)
        ? resolve(performance.now() - clicked) : requestAnimationFrame(look);
    button.click();
    const all = [...button.closest(".demon-board").querySelectorAll("button:not([hidden])")];
    all.find(each => each.textContent === "Show it")?.click();
    look();
})"""


def click_until(board, end):
    """When each click on the hand was made, and how many milliseconds it took."""
    clicks, hand = [], board.pile_point("hand")
    while time.time() < end:
        clicks.append((time.time(), time_click(board.page, board.root, hand)))
    return clicks


def time_help(label, notebook, board):
    notebook.run("board.game.restart()")
    board.wait_for(0)
    board.page.wait_for_timeout(500)
    hint = board.button("Hint").evaluate(TIME_HELP, "Hint")
    solution = board.button("Show solution").evaluate(TIME_HELP, "The solver")
    print(f"{label:<28}{hint:>8.0f}{solution:>10.0f}")


def from_an_empty_cache(notebook):
    notebook.run(NOTE_WHEN_READY)
    board = notebook.show(BOARD)
    shown = time.time()
    clicks = click_until(board, shown + WAIT_SECONDS - 0.5)
    (ready,) = notebook.value("ready") or [float("inf")]
    print(f"The solver was ready {ready - shown:.1f} s after the board showed (target: 20)\n")
    print(f"{'Click to confirmed move, ms':<28}{'clicks':>8}{'median':>8}{'95%':>8}{'most':>8}")
    for label, is_ready in (("While it got ready", False), ("Afterwards", True)):
        times = [took for made, took in clicks if (made > ready) == is_ready]
        if len(times) > 1:
            figures = median(times), quantiles(times, n=20, method="inclusive")[-1], max(times)
            print(f"{label:<28}{len(times):>8}", *(f"{each:>7.0f}" for each in figures))
    print(f"\n{'Click to help, ms':<28}{'hint':>8}{'solution':>10}")
    time_help(f"The first, at {WAIT_SECONDS} s", notebook, board)


def at_its_quickest(notebook):
    board = notebook.show(BOARD)
    notebook.run(GIVE_HELP)
    time_help("After other help", notebook, board)


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = str(Path(folder, "cache"))
        with Server(folder) as server, chromium() as browser:
            for measure in (from_an_empty_cache, at_its_quickest):
                with server.open(browser, server.write_notebook(""), viewport=VIEWPORT) as notebook:
                    measure(notebook)


if __name__ == "__main__":
    main()
