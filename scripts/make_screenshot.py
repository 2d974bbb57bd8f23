"""Photograph the board in JupyterLab on a laptop's screen, into docs/images/board.png."""

import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
sys.path.insert(0, str(CHECKOUT))

from tests.browser.jupyter import Server, chromium  # noqa: E402

TARGET = CHECKOUT / "docs" / "images" / "board.png"
CELL = "import demon_widget as demon\nboard = demon.DemonWidget(27)\nboard"
FOLLOW_HINTS = """
while board.move_count < 40 or not demon.hint(board.position.view).move.column:
    board.play(demon.hint(board.position.view).move)
board.hint()
board.hint()
"""


def main() -> None:
    viewport = {"width": 1366, "height": 768}
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        chromium() as browser,
        server.open(browser, server.write_notebook(CELL), viewport=viewport) as notebook,
    ):
        notebook.run_all()
        board = notebook.board()
        notebook.run(FOLLOW_HINTS)
        board.panel.locator('[data-reach="top"]').first.wait_for()
        board.root.locator(".demon-arrow path").wait_for()  # It comes once the cards have settled.
        notebook.page.wait_for_timeout(1000)
        notebook.cells.first.screenshot(path=TARGET, animations="disabled")


if __name__ == "__main__":
    main()
