"""The board among other widgets, after a slow start, and in an exported page."""

import re
import subprocess
from pathlib import Path

import anywidget
import nbformat
import pytest
from playwright.sync_api import expect

from demon_widget import Game

from ..hosts.demo import CELLS as DEMO
from ..release.environments import run
from .board import Board
from .jupyter import new_page

SLOW_MODULES = """
const create = URL.createObjectURL;
URL.createObjectURL = blob => create(blob.type !== "text/javascript" ? blob : new Blob(
    ["await new Promise(go => setTimeout(go, 5000));", blob], { type: blob.type }));
"""
SHOWN_AND_BOXED = """
import time, ipywidgets, demon_widget as demon
def slow(view):
    time.sleep(0.2)
    return len(view.waste)
board, boxed, closed = demon.DemonWidget(1), demon.DemonWidget(2), demon.DemonWidget(3)
display(board, board.live_plot(measures=[slow]), closed)
ipywidgets.VBox([ipywidgets.HBox([boxed, boxed.live_plot()]), boxed.live_figure(demon.plots.table)])
"""
PLAY = "closed.close()\nfor each in (board, boxed, board, boxed): each.play('draw')"


def measure(page, name):
    return page.locator(f'.demon-plot [data-measure="{name}"] b')


def test_the_demos_dashboard_drives_the_board_and_plots_a_users_measure(lab):
    board, page = lab.show(*DEMO), lab.page
    game = Game(319)
    build = next(move for move in game.position.legal_moves() if move.column)
    board.play([build, "draw", "draw"])
    expect(measure(page, "longest_column")).to_have_text("2")
    expect(measure(page, "Chance")).to_have_text(re.compile(r"\d+%"))
    expect(page.locator(".widget-readout")).to_have_text("3")
    expect(page.locator(".progress-bar")).to_have_attribute("style", re.compile("width: 1.9"))

    page.get_by_role("slider").last.hover()
    page.mouse.down()
    page.mouse.move(0, 0)
    page.mouse.up()
    board.wait_for(0)
    expect(measure(page, "longest_column")).to_have_text("1")
    page.get_by_label("Rules").last.select_option("casino")
    expect(board.root).to_contain_text("casino · deal 319")


def test_a_play_button_in_the_page_steps_through_a_line(lab):
    board = lab.show(
        "import ipywidgets as w\nboard = demon.DemonWidget(1)\nboard.show_line('draw draw draw')\n"
        "play = w.Play(max=5)\nw.jsdlink((play, 'value'), (board, 'move_count'))\n"
        "w.VBox([play, board])"
    )
    lab.page.locator(".widget-play button").first.click()
    board.wait_for(3)


@pytest.mark.parametrize(
    ("box", "least", "most"),
    [
        ("w.HBox([board, board.live_plot()])", 0.6, 0.8),
        ("w.HBox([w.Button(), board])", 0.75, 0.9),
        ("w.HBox([w.VBox([board]), board.live_plot()])", 0.6, 0.8),
        ("w.VBox([board], layout={'align_items': 'center'})", 0.95, 1),
        ("w.Tab([board])", 0.9, 1),
    ],
)
def test_in_a_box_it_takes_the_spare_width(lab, box, least, most):
    board = lab.show(f"import ipywidgets as w\nboard = demon.DemonWidget(1)\n{box}")
    room = lab.page.locator(".jp-OutputArea-output").first.bounding_box()["width"]
    assert least <= board.root.bounding_box()["width"] / room <= most
    board.play("draw")


def test_its_layout_sets_its_size(lab):
    board = lab.show(
        "import ipywidgets as w\n"
        "board = demon.DemonWidget(1, layout=w.Layout(width='600px', height='440px'))\n"
        "w.HBox([board, board.live_plot()])"
    )
    size = board.root.bounding_box()
    assert size["width"] == 600 and 430 <= size["height"] <= 440


def test_the_player_chooses_the_panels_lines_and_a_figure_follows_the_clicks(lab):
    board = lab.show_game(1, "board.live_figure(lambda game, ax: ax.bar(0, len(game.moves)))")
    image = lab.page.locator(".demon-plot img")
    first = image.get_attribute("src")
    board.play("draw")
    expect(image).not_to_have_attribute("src", first)
    assert lab.page.locator(".jp-OutputArea img:visible").count() == 1
    if not board.panel.is_visible():
        board.button("Panel").click()
    line = board.panel.locator(".demon-chart > svg > .demon-chart-waste")
    for drawn in ("", re.compile("L")):
        expect(line).to_have_attribute("d", drawn)
        board.panel.get_by_role("button", name="Waste 3").click()


def test_everything_works_after_a_slow_start(browser, server, tmp_path):
    code = Game(1).fork(["draw"]).to_code()
    name = server.write_notebook(
        "import demon_widget as demon\nboard = demon.DemonWidget(1)\nboard",
        "board.live_plot(measures=[lambda view: len(view.waste)])",
        "board.play('draw')",
        f"demon.course.pool({code!r})",
    )
    with server.open(browser, name) as notebook:
        page = notebook.page
        page.evaluate(f"() => {{ {SLOW_MODULES} }}")
        notebook.run_all()
        board = notebook.board()
        board.wait_for(1)
        board.play("draw")
        expect(measure(page, "lambda")).to_have_text("6")
        page.get_by_role("button", name="Hide names").click()
        expect(page.get_by_role("button", name="Show names")).to_be_visible()
        notebook.set_cells("from demon_widget.widget.jupyter.play_page import *\nPlayPage()")
        notebook.run_all()
        Board(page.locator(".demon-page .demon-board")).wait_until_ready()


def test_a_click_that_python_was_too_slow_for_is_named(lab):
    board = lab.show_game(1)
    # Sleeping in the handler holds up the reply in every version of JupyterLab.
    lab.run("import time; board.observe(lambda c: c.new == 1 and time.sleep(3), 'move_count')")
    lab.page.mouse.click(*board.pile_point("hand"))
    expect(board.silence).not_to_be_empty()
    board.button("Undo").click()
    expect(board.message).to_contain_text("Python was slow, so this was not played: Undo.")
    assert lab.value("board.move_count") == 1


@pytest.fixture(scope="module")
def executed(server):
    notebook = server.root / server.write_notebook(SHOWN_AND_BOXED, PLAY)
    command = [server.python, "-m", "nbconvert", "--execute", "--inplace", notebook]
    subprocess.run(command, capture_output=True, check=True)
    return notebook


def exported(server, notebook):
    command = [server.python, "-m", "nbconvert", "--to=html", "--stdout", notebook]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


@pytest.mark.parametrize("with_state", [True, False])
def test_an_export_that_is_offline_shows_each_last_picture(browser, server, executed, with_state):
    notebook = nbformat.read(executed, as_version=4)
    if not with_state:
        del notebook.metadata["widgets"]
    nbformat.write(notebook, copy := Path(executed).with_stem("copy"))
    with new_page(browser, offline=True) as page:
        page.set_content(exported(server, copy))
        pictures = page.locator(".demon-still img:visible")
        assert [each.get_attribute("alt").count("move 2") for each in pictures.all()] == [1] * 5
        svg = pictures.nth(1).evaluate("async image => (await fetch(image.src)).text()")
        assert "slow 6" in svg


def test_an_export_that_is_online_draws_each_widget_as_it_was_left(
    browser, server, executed, tmp_path
):
    """The page's libraries are served from here: Jupyter's from npm, and anywidget's own."""
    for package in ("@jupyter-widgets/html-manager@1", "requirejs@2"):
        (folder := tmp_path / package[1:4]).mkdir()
        archive = run("npm", "pack", "--silent", package, cwd=folder).split()[-1]
        run("tar", "xzf", archive, cwd=folder)
    files = {
        "require.min.js": tmp_path / "equ/package/require.js",
        "embed-amd.js": tmp_path / "jup/package/dist/embed-amd.js",
        "index.js": Path(anywidget.__file__).parent / "nbextension/index.js",
    }
    (tmp_path / "export.html").write_text(exported(server, executed), encoding="utf-8")
    files["export.html"] = tmp_path / "export.html"

    def serve(route):
        file = files.get(route.request.url.rpartition("/")[2])
        route.fulfill(path=file) if file else route.abort()

    with new_page(browser) as page:
        page.route(re.compile("^http"), serve)
        page.goto("http://localhost/export.html")
        expect(page.locator('.demon-board[data-move-count="2"]')).to_have_count(2)
        expect(page.locator('.demon-plot[data-move-count="2"]')).to_have_count(3)
        expect(measure(page, "slow")).to_have_text("6")
        page.wait_for_timeout(2500)  # A live board would by now have given up on Python.
        assert page.locator(".demon-silent, .demon-still:visible").count() == 0
