"""A real Jupyter server, and a notebook open on it in Chromium."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from .board import Board

# Generous, for a loaded machine: a passing test never waits this long.
TIMEOUT_MS = 90_000
expect.set_options(timeout=TIMEOUT_MS / 2)

# With no graphics card, imitating one takes more time than everything else together.
FLAGS = ["--disable-gpu", "--disable-software-rasterizer"]

PANEL = "jupyterapp.shell.currentWidget"
KERNEL_READY = f"""() => {{
    const panel = window.jupyterapp && {PANEL};
    const kernel = panel?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected"
        && panel.context.isReady && !document.querySelector("#jupyterlab-splash");
}}"""
EXECUTE = f"""async ([code, expression]) => {{
    const {{ kernel }} = {PANEL}.sessionContext.session;
    const user_expressions = {{ value: expression }};
    return (await kernel.requestExecute({{ code, user_expressions }}).done).content;
}}"""
SCROLL_TO_CELL = f"""node => {{
    const {{ content }} = {PANEL};
    return content.scrollToCell(content.widgets.find(cell => cell.node.contains(node)), "start");
}}"""


@contextmanager
def chromium():
    path = (
        os.environ.get("DEMON_CHROMIUM") or os.environ.get("CHROMIUM") or shutil.which("chromium")
    )
    with sync_playwright() as playwright:
        # With no path, Playwright uses its own download, or says how to get it.
        browser = playwright.chromium.launch(executable_path=path or None, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, **options):
    page = browser.new_page(**{"viewport": {"width": 1280, "height": 1000}} | options)
    page.set_default_timeout(TIMEOUT_MS)
    page.on("dialog", lambda dialog: dialog.accept())
    return page


class Server:
    """JupyterLab and Notebook 7 on loopback, with all their files under `folder`."""

    def __init__(self, folder, python=None, root=None):
        self.folder = Path(folder)
        self.root = Path(root or self.folder / "root")
        self.python = str(python or os.environ.get("DEMON_TEST_PYTHON") or sys.executable)
        self.token = secrets.token_hex(16)

    def __enter__(self):
        self.root.mkdir(parents=True, exist_ok=True)
        places = (
            "JUPYTER_CONFIG_DIR JUPYTER_DATA_DIR JUPYTER_RUNTIME_DIR IPYTHONDIR "
            "JUPYTERLAB_SETTINGS_DIR JUPYTERLAB_WORKSPACES_DIR"
        )
        environment = os.environ | {name: str(self.folder / name) for name in places.split()}
        self._decline_news()
        self.log = self.folder / "server.log"
        command = [
            *(self.python, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={self.token}"),
            f"--ServerApp.root_dir={self.root}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                command, env=environment, cwd=self.root, stdout=log, stderr=log
            )
        try:
            self.url = self._wait_for_url()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()  # The server shuts its kernels down.
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.process.kill()

    def _decline_news(self):
        """The question would cover a corner of the page."""
        folder = self.folder / "JUPYTERLAB_SETTINGS_DIR/@jupyterlab/apputils-extension"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')

    def _wait_for_url(self):
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while time.monotonic() < deadline and self.process.poll() is None:
            if "is running at" in self.log.read_text(errors="replace"):
                (info,) = (self.folder / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json")
                return json.loads(info.read_text())["url"]
            time.sleep(0.1)
        raise RuntimeError(f"Jupyter did not start:\n{self.log.read_text(errors='replace')}")

    def write_notebook(self, *cells):
        """Returns the name of a new notebook with these code cells."""
        name = f"{uuid.uuid4().hex[:8]}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.root / name)
        return name

    @contextmanager
    def open(self, browser, name, app="lab", blocked=None, **page_options):
        """The notebook `name`, relative to the root, in "lab" or "notebook".

        The page cannot fetch addresses that match the pattern `blocked`.
        """
        page = new_page(browser, **page_options)
        if blocked:
            page.route(blocked, lambda request: request.abort())
        route = f"lab/workspaces/{uuid.uuid4().hex[:8]}/tree" if app == "lab" else "notebooks"
        try:
            page.goto(f"{self.url}{route}/{name}?token={self.token}")
            notebook = Notebook(page, self.root / name)
            yield notebook
            page.evaluate(f"{PANEL}.sessionContext.shutdown()")
        finally:
            page.close()


class Notebook:
    def __init__(self, page, path):
        self.page, self.path = page, path
        self.cells = page.locator(".jp-Notebook .jp-Cell")
        self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_READY)

    def command(self, name, **arguments):
        """Run one of Jupyter's own commands, to its end."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def scroll_to(self, cell):
        self.page.evaluate(f"cell => {PANEL}.content.scrollToItem(cell, 'start')", cell)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def set_cells(self, *sources):
        """Replace the notebook's cells. The kernel carries on."""
        cells = [
            {"cell_type": "code", "source": source, "metadata": {"trusted": True}}
            for source in sources
        ]
        script = f"""cells => {{
            const {{ sharedModel }} = {PANEL}.content.model;
            const old = sharedModel.cells.length;
            sharedModel.insertCells(old, cells);
            sharedModel.deleteCellRange(0, old);
        }}"""
        self.page.evaluate(script, cells)

    def show(self, *sources):
        """Replace the cells, run them, and return the first board."""
        self.set_cells(*sources)
        self.run_all()
        return self.board()

    def show_game(self, deal, *more_cells, **options):
        """Show `board`, a DemonWidget of a deal's number or text, or of a position."""
        code = repr(deal) if isinstance(deal, int | str) else f"demon.Position.parse({str(deal)!r})"
        self.run(f"board = demon.DemonWidget({code}, **{options!r})")
        return self.show("board", *more_cells)

    def board(self, index=0):
        board = Board(self.page.locator(".demon-board").nth(index))
        errors = self.page.locator(".jp-OutputArea-output", has_text="Traceback")
        expect(board.root.or_(errors).first).to_be_attached()
        assert errors.all_inner_texts() == []
        if not board.root.is_visible():  # JupyterLab 4.4 hides the cells that are out of sight.
            board.root.evaluate(SCROLL_TO_CELL)
        board.wait_until_ready()
        return board

    def run(self, code="", expression="None"):
        """Run code in the kernel, outside any cell, then return a literal expression's value."""
        reply = self.page.evaluate(EXECUTE, [code, expression])
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        assert result["status"] == "ok", "\n".join(result.get("traceback", [str(result)]))
        return ast.literal_eval(result["data"]["text/plain"])

    def value(self, expression):
        return ast.literal_eval(self.run(expression=f"repr({expression})"))

    def start(self, code):
        """Set the kernel to work, without waiting for it."""
        script = f"code => {{ {PANEL}.sessionContext.session.kernel.requestExecute({{ code }}); }}"
        self.page.evaluate(script, code)

    def save(self):
        self.page.evaluate(f"{PANEL}.context.save()")

    def reload(self):
        self.save()
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def set_theme(self, theme):
        """ "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        body = self.page.locator("body")
        expect(body).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
