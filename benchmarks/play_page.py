"""From a link to a game: seconds and megabytes, under Voilà and on the static site.

    demon lite site --pyodide FOLDER
    python benchmarks/play_page.py site [--visits 5]

The play page takes turns with the least that its host can do: an empty anywidget under Voilà, and
Pyodide alone on the site. A cold visit has a new browser profile, and a warm one repeats it. The
site is also visited at a school's speed. Then a move is timed with and without saving.
"""

import argparse
import math
import os
import shutil
import socket
import socketserver
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import nbformat
from board import EMPTY_WIDGET, time_click
from playwright.sync_api import sync_playwright

from demon_widget.hosting.notebooks import NOTEBOOKS, PLAY
from tests.browser.jupyter import FLAGS, Notebook, Server, new_page
from tests.hosts.play import LAPTOP, board_on
from tests.hosts.serving import serve

EMPTY = f"{EMPTY_WIDGET}\nempty"
WHEN_READY = """selector => new Promise(resolve => {
    const look = () => document.querySelector(selector)
        ? resolve([performance.getEntriesByName("first-contentful-paint")[0].startTime,
                   performance.now()])
        : setTimeout(look, 10);
    look();
})"""
PYODIDE_ALONE = """<!DOCTYPE html><p>Waiting</p><script>
new Worker("worker.js", { type: "module" }).onmessage = () => (document.body.id = "empty");
</script>"""
ALONE_WORKER = """import { loadPyodide } from "../static/pyodide/pyodide.mjs";
postMessage((await loadPyodide()).runPython("1"));"""
SCHOOL_BITS_A_SECOND = 10e6
READY = {"page": ".demon-board[data-busy=false]", "empty": "#empty"}


class Meter(socketserver.ThreadingTCPServer):
    """A relay that counts what a server sends, to workers and sockets too."""

    daemon_threads = True

    def __init__(self, url, speed):
        super().__init__(("127.0.0.1", 0), None)
        self.speed, self.line = speed, threading.Lock()
        self.port, self.sent = urlsplit(url).port, 0
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def finish_request(self, browser, _address):
        with socket.create_connection(("127.0.0.1", self.port)) as server:
            threading.Thread(target=self.relay, args=(browser, server, 0), daemon=True).start()
            self.relay(server, browser, 1)

    def relay(self, source, target, counted):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                self.sent += counted * len(data)
                with self.line:
                    time.sleep(counted * 8 * len(data) / self.speed)
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)


def visit(context, meter, path, ready):
    page, meter.sent = context.new_page(), 0
    page.goto(meter.url + path, wait_until="commit")
    painted, playable = page.evaluate(WHEN_READY, ready)
    megabytes = meter.sent / 1e6
    page.goto("about:blank")  # Voilà ends the kernel of a page that is left.
    page.wait_for_timeout(2000)
    page.close()
    return painted / 1000, playable / 1000, megabytes


def compare(host, playwright, url, paths, visits, speed=math.inf):
    meter, results = Meter(url, speed), {}
    for _ in range(visits):
        for name, path in paths.items():
            with tempfile.TemporaryDirectory() as profile:
                launch = playwright.chromium.launch_persistent_context
                with launch(profile, **browser_options(), viewport=LAPTOP) as context:
                    for state in ("cold", "warm"):
                        taken = visit(context, meter, path, READY[name])
                        results.setdefault((state, name), []).append(taken)
    for state in ("cold", "warm"):
        (painted, ours, size), (_, theirs, empty_size) = (
            map(median, zip(*results[state, name], strict=True)) for name in READY
        )
        print(
            f"{host}, {state}: picture {painted:.2f} s; playable {ours:.2f} s and {size:.2f} MB; "
            f"the least {theirs:.2f} s and {empty_size:.2f} MB; ratio {ours / theirs:.2f}",
            flush=True,
        )


def browser_options():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    return {"executable_path": path, "args": FLAGS}


def under_voila(playwright, folder, visits):
    with Server(folder) as server:
        notebook = nbformat.read(shutil.copy(NOTEBOOKS / PLAY, server.root), 4)
        notebook.cells[-1].source = EMPTY
        nbformat.write(notebook, server.root / "empty.ipynb")
        names = {"page": PLAY, "empty": "empty.ipynb"}
        query = f"deal=42&token={server.token}"
        paths = {key: f"voila/render/{name}?{query}" for key, name in names.items()}
        compare("Voilà", playwright, server.url, paths, visits)


def on_the_site(playwright, folder, site, visits):
    site = shutil.copytree(site, folder / "site")
    (site / "empty").mkdir()
    (site / "empty" / "index.html").write_text(PYODIDE_ALONE)
    (site / "empty" / "worker.js").write_text(ALONE_WORKER)
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", "--directory", site, 0]
    with serve(command, folder, os.environ) as url:
        paths = {"page": "play/?deal=42", "empty": "empty/"}
        compare("Site", playwright, url, paths, visits)
        compare("Site at 10 Mbit/s", playwright, url, paths, visits, SCHOOL_BITS_A_SECOND)
        with playwright.chromium.launch(**browser_options()) as browser:
            page = new_page(browser, viewport=LAPTOP)
            page.goto(f"{url}play/?deal=42")
            time_moves("the page", board_on(page))
            page.goto(f"{url}lab/index.html?path=demo.ipynb")
            notebook = Notebook(page, site / "files" / "demo.ipynb")
            start = "%pip install -q demon-widget\nimport demon_widget as demon"
            for options in ("", "autosave='games'"):
                board = notebook.show(start, f"demon.DemonWidget(42, {options})")
                time_moves(f"a notebook, {options or 'not saving'}", board)


def time_moves(label, board):
    """At every pace, so that some clicks come just as a save begins."""
    times = []
    for pause in range(0, 800, 20):
        times.append(time_click(board.page, board.root, board.pile_point("hand")))
        board.page.wait_for_timeout(pause)
    print(f"A move in {label}: median {median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--visits", type=int, default=5)
    options = parser.parse_args()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        under_voila(playwright, Path(scratch), options.visits)
        on_the_site(playwright, Path(scratch), options.site, options.visits)
