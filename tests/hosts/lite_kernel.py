"""A notebook of the static site, open in a browser, with `workloads.py` loaded in its kernel."""

import ast
import os
import sys
from contextlib import contextmanager
from pathlib import Path

from ..browser.jupyter import PANEL, Notebook, new_page
from ..course import lessons
from . import workloads
from .serving import serve

EXECUTE = f"""async code => {{
    const future = {PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
    let printed = "";
    future.onIOPub = ({{ content }}) => {{ printed += content.text ?? ""; }};
    return [(await future.done).content, printed];
}}"""


class LiteNotebook(Notebook):
    """This kernel evaluates no `user_expressions`, so values are printed."""

    def run(self, code):
        reply, printed = self.page.evaluate(EXECUTE, code)
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", [str(reply)]))
        return printed

    def value(self, expression):
        return ast.literal_eval(self.run(f"print(repr({expression}))").splitlines()[-1])

    def call(self, work, *arguments):
        """What a function of `workloads` returns here."""
        return self.value(f"{work.__name__}(*{arguments!r})")


@contextmanager
def lite_notebook(browser, site, scratch):
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", "--directory", site, 0]
    laptop = {"width": 1366, "height": 768}
    with serve(command, scratch, os.environ) as url, new_page(browser, viewport=laptop) as page:
        page.goto(f"{url}lab/index.html?path=demo.ipynb")
        notebook = LiteNotebook(page, site / "files" / "demo.ipynb")
        notebook.run("%pip install -q demon-widget")
        notebook.run(Path(workloads.__file__).read_text(encoding="utf-8"))
        yield notebook


def solved_cells(lesson):
    cells = lessons.notebook(lesson, "solution").cells
    return [cell.source for cell in cells if cell.cell_type == "code"]
