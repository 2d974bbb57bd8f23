"""How quickly the board answers, in real JupyterLab and Chromium.

    python benchmarks/board.py [--clicks 60] [--moves 2000]

Times are taken in the page, from the click to the first frame that shows Python's answer. The
board and an empty anywidget take turns, so that both meet the same load.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

sys.path.insert(0, str(Path(__file__).parents[1]))

from demon_widget.widget.jupyter.snapshot_widget import STATIC
from tests.browser.jupyter import Server, chromium

EMPTY_WIDGET = '''
import anywidget, traitlets

class Empty(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        const button = el.appendChild(document.createElement("button"));
        button.id = "empty";
        const show = () => button.dataset.moveCount = button.textContent = model.get("count");
        button.onpointerup = () => model.send({});
        model.on("change:count", show);
        show();
    } }"""
    count = traitlets.Int().tag(sync=True)

empty = Empty()
empty.on_msg(lambda *_: setattr(empty, "count", empty.count + 1))
'''
BOARD = "import demon_widget as demon\nboard = demon.DemonWidget(42)\nboard"
TWO_PLOTS = "display(board.live_plot(), board.live_plot(measures=[lambda view: len(view.waste)]))"
FIGURE = "display(board.live_plot(), board.live_figure(lambda game, ax: ax.plot([game.score])))"

# A move ends the board's own search, so the solver is kept at work on other deals.
START_SOLVER = """
import itertools, threading
demon.solve(demon.start(1))
stop = threading.Event()

def keep_solving():
    positions = map(demon.start, itertools.count(1))
    position = next(p for p in positions if demon.solve(p, 300_000).verdict == "unknown")
    searching.set()
    while not stop.is_set():
        demon.solve(position, stop=stop)

searching = threading.Event()
solver = threading.Thread(target=keep_solving)
solver.start()
searching.wait()
"""

# A message posted during a frame arrives once that frame has been painted.
TIME_NEXT_CLICK = """node => {
    window.timed = new Promise((resolve, reject) => {
        let clicked;
        setTimeout(reject, 20000, Error("A click was not answered"));
        addEventListener("pointerup", e => clicked = e.timeStamp, { once: true, capture: true });
        const observer = new MutationObserver(() => {
            observer.disconnect();
            const { port1, port2 } = new MessageChannel();
            port1.onmessage = () => resolve(performance.now() - clicked);
            requestAnimationFrame(() => port2.postMessage(0));
        });
        observer.observe(node, { attributeFilter: ["data-move-count"] });
    });
}"""
COUNT_FRAMES_TO_MOVE = """card => {
    const pile = card.parentNode;
    window.timed = new Promise(resolve => addEventListener("pointerup", event => {
        const look = frames => requestAnimationFrame(() => card.parentNode === pile
            ? look(frames + 1) : resolve([frames, performance.now() - event.timeStamp]));
        look(1);
    }, { once: true, capture: true }));
}"""
PLAY_QUICKLY = """async (board, moves) => {
    const goal = Number(board.dataset.moveCount) + moves;
    while (Number(board.dataset.moveCount) < goal) {
        if (board.dataset.busy === "false") board.querySelector("[data-pile=hand]").click();
        await new Promise(resolve => setTimeout(resolve, 2));
    }
}"""
VIEWPORT = {"width": 1366, "height": 1000}  # Any taller, and larger text shuts the side panel.
PAUSE_MS = 230  # A quick player's pace.


def time_click(page, node, point):
    node.evaluate(TIME_NEXT_CLICK)
    page.mouse.click(*point)
    milliseconds = page.evaluate("timed")
    page.wait_for_timeout(PAUSE_MS)
    return milliseconds


def compare(label, board, clicks):
    page, empty = board.page, board.page.locator("#empty")
    empty.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = empty.bounding_box()
    points = [(empty, (box["x"] + 5, box["y"] + 5)), (board.root, board.pile_point("hand"))]
    pairs = [[time_click(page, *point) for point in points] for _ in range(clicks)]
    theirs, ours = zip(*pairs, strict=True)
    print(
        f"{label:<32}{median(theirs):>8.1f}{median(ours):>8.1f}{quantiles(ours, n=20)[-1]:>8.1f}"
        f"{median(ours) / median(theirs):>8.2f}",
        flush=True,
    )


def time_picked_card(board, clicks):
    page, samples = board.page, []
    for _ in range(clicks):
        page.mouse.click(*board.card_point("5S"))
        board.card("5S").evaluate(COUNT_FRAMES_TO_MOVE)
        page.mouse.click(*board.pile_point("foundation-S"))
        samples.append(page.evaluate("timed"))
        board.wait_for(1)
        page.keyboard.press("u")
        board.wait_for(0)
        page.wait_for_timeout(PAUSE_MS)
    frames, milliseconds = zip(*samples, strict=True)
    print(
        f"The picked card moves in frame {max(frames)} at the latest (target: 1), "
        f"a median {median(milliseconds):.1f} ms after the click"
    )


def count_nodes(notebook, board):
    """Counted at the same point in a pass, so that the same cards show."""
    notebook.run(
        "while board.game.moves[-1] != 'redeal':\n"
        "    board.play('draw' if board.position.hand else 'redeal')"
    )
    board.wait_for(notebook.value("board.move_count"))
    board.page.wait_for_timeout(1000)
    return board.page.evaluate("document.querySelectorAll('*').length")


def measure(notebook, clicks, moves):
    notebook.run(EMPTY_WIDGET)
    board = notebook.show("empty", BOARD)
    assert board.panel.is_visible()
    time_picked_card(board, 20)
    print(f"\n{'Click to confirmed move, ms':<32}{'empty':>8}{'board':>8}{'95%':>8}{'ratio':>8}")
    compare("Board and its side panel", board, clicks)

    board = notebook.show("empty", BOARD, FIGURE)
    compare("With a plot and a figure", board, clicks)
    board = notebook.show("empty", BOARD, TWO_PLOTS)
    compare("With two live plots", board, clicks)
    notebook.run(START_SOLVER)
    compare("With those and the solver", board, clicks)
    notebook.run("stop.set(); solver.join()")

    before = count_nodes(notebook, board)
    board.root.evaluate(PLAY_QUICKLY, moves)
    compare(f"With those, after {moves:,} more", board, clicks)
    print("Target: a ratio of at most 1.1")
    print(f"\nElements in the page: {before:,} before, {count_nodes(notebook, board):,} after")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clicks", type=int, default=60, help="timed clicks for each row")
    parser.add_argument("--moves", type=int, default=2000, help="the length of the long game")
    options = parser.parse_args()
    size = sum(path.stat().st_size for path in STATIC.iterdir() if path.stem in ("board", "plot"))
    print(f"Bundle, board and plot, uncompressed: {size / 1000:.0f} kB (target: under 150)")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        chromium() as browser,
        server.open(browser, server.write_notebook(""), viewport=VIEWPORT) as notebook,
    ):
        measure(notebook, options.clicks, options.moves)


if __name__ == "__main__":
    main()
