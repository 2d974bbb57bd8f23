"""How quickly a board opens and lists its games when the autosave folder is full.

    python benchmarks/earlier_games.py [--files 2000]

Each file is a game of the greedy strategy, played to its end. Times are the kernel's CPU time.
"""

import argparse
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

import demon_widget as demon
from demon_widget.widget.saves.autosave import Autosave
from tests.widget.page import Page


@contextmanager
def timed(job):
    began = time.process_time()
    yield
    print(f"{job:40}{(time.process_time() - began) * 1000:8,.0f} ms")


def main(folder, files):
    results = demon.simulate(["greedy"], range(1, files + 1))
    autosave = Autosave(folder)
    for row in results.itertuples():
        game = demon.analysis.replay(row)
        autosave.path(game).write_text(game.to_json(), encoding="utf-8")
    print(f"{files:,} files, with {results.move_count.mean():.0f} moves on average")
    demon.DemonWidget().close()

    with timed("Open a board"):
        page = Page(demon.DemonWidget(files + 1, autosave=folder))
    with timed("List every game by name"):
        first = page.send("list_games", start=0)["games"]
    assert len(first["rows"] + first["unread"]) == files + 1
    with timed("Open the oldest game"):
        page.do("open_game", key=(first["rows"] + first["unread"])[-1]["key"])
    with timed("Every result, and the record"):
        page.games()
    with timed("The same again"):
        page.games()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=2000)
    with tempfile.TemporaryDirectory() as folder:
        main(folder, parser.parse_args().files)
