"""How long the pool takes to show 300 games: `python benchmarks/pool.py`.

Each figure is from running the cell, in a new kernel in JupyterLab, to the last row in Chromium.
"""

import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.jupyter import Server, chromium
from tests.classroom.one_deal import form, played

GAMES, RUNS, TARGET = 300, 5, 5


def timed(server, browser, source):
    """The seconds until the games show, and until their searches end."""
    name = server.write_notebook(f"from demon_widget import course\ncourse.pool({source!r})")
    with server.open(browser, name, viewport={"width": 1366, "height": 768}) as notebook:
        began = time.perf_counter()
        notebook.run_all()
        notebook.page.wait_for_function(
            f"document.querySelectorAll('.demon-pool tbody tr').length === {GAMES}"
        )
        shown = time.perf_counter() - began
        expect(notebook.page.locator(".demon-pool")).to_have_attribute("data-searching", "false")
        return shown, time.perf_counter() - began


if __name__ == "__main__":
    games = [played(f"Pupil {seed}", seed, 319, "british") for seed in range(GAMES)]
    print(f"{GAMES} games, {sum(len(game.moves) for game in games):,} moves")
    with TemporaryDirectory() as scratch, Server(scratch) as server, chromium() as browser:
        (server.root / "form.csv").write_bytes(form(("", g.to_code()) for g in games).encode())
        (server.root / "saves").mkdir()
        for game in games:
            game.save(server.root / "saves" / f"{game.player}.json")
        for source in ("form.csv", "saves"):
            shown, ended = zip(*(timed(server, browser, source) for _ in range(RUNS)), strict=True)
            print(
                f"{source}: shown in {statistics.median(shown):.1f} s (median; {min(shown):.1f} to "
                f"{max(shown):.1f}; target {TARGET}), searched by {statistics.median(ended):.1f} s"
            )
