"""Second displays, reloads, restarts, busy kernels, and notebooks with no kernel at all."""

import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

from .jupyter import new_page

AUTOSAVED = "import demon_widget as demon\nboard = demon.DemonWidget(42, autosave={!r})\nboard"


def test_two_displays_and_two_boards_stay_in_step_and_one_click_is_one_move(lab):
    lab.show_game(1, "board", "other = demon.DemonWidget(board.game)\nother")
    for index in range(3):
        board = lab.board(index)
        board.play("draw")
        assert lab.value("(board.move_count, other.move_count)") == (index + 1, index + 1)
    for index in range(3):
        assert lab.board(index).cards("waste") == ["TS", "JS", "TD"]


def test_what_happened_before_the_board_was_displayed_is_shown(lab):
    board = lab.show(
        "board = demon.DemonWidget(1)\nboard.play('draw')\nboard.show_line('draw draw')\nboard"
    )
    assert board.cards("waste") == ["2C", "AD", "6S"]
    expect(board.title).to_have_text("A line of play · move 1 of 2")


def test_a_loop_of_moves_ends_with_the_board_and_plot_right_and_no_warning(lab):
    loop = "for _ in range(2000): board.play('draw' if board.position.hand else 'redeal')"
    board = lab.show_game(1, "board.live_plot()", loop)
    board.wait_for(2000)
    expect(lab.page.locator(".demon-plot")).to_have_attribute("data-move-count", "2000")
    assert lab.cells.nth(2).locator(".jp-OutputArea-output").count() == 0


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_a_game_survives_a_reload_and_a_kernel_restart(browser, server, app, tmp_path):
    name = server.write_notebook(AUTOSAVED.format(str(tmp_path)), "board.live_plot()")
    with server.open(browser, name, app) as notebook:
        notebook.run_all()
        notebook.board().play("draw 5S-F")
        notebook.reload()
        board = notebook.board()
        assert board.cards("foundation-S") == ["4S", "5S"]
        board.play("draw")
        expect(notebook.page.locator(".demon-plot")).to_have_attribute("data-move-count", "3")

        notebook.restart_kernel()
        expect(board.silence).to_contain_text("run this cell again")
        board.click("draw")
        notebook.run_all()
        expect(board.silence).to_be_empty()
        board = notebook.board()
        assert board.move_count == 3
        board.play("draw")
        assert len(list(tmp_path.iterdir())) == 1


def test_a_click_on_a_busy_kernel_is_never_played_later(lab):
    board = lab.show_game(42)
    # Some versions of Lab pass clicks to another thread while a cell runs: the lock holds those up.
    gate = lab.path.with_suffix(".gate")
    gate.touch()
    lab.start(
        "import os, time\n"
        "with board.game.lock:\n"
        f"    while os.path.exists({str(gate)!r}): time.sleep(0.05)"
    )
    try:
        lab.page.wait_for_timeout(300)
        board.click("5S-F")
        expect(board.silence).to_contain_text("Python is busy")
        assert board.cards("foundation-S") == ["4S"]
        board.click("draw")
        lab.page.wait_for_timeout(300)
    finally:
        gate.unlink()
    expect(board.silence).to_be_empty()
    assert lab.value("board.move_count") == 0
    board.play("5S-F")


def test_an_observers_error_and_a_failed_save_are_shown_and_play_goes_on(lab):
    board = lab.show_game(1, autosave=str(lab.path / "games"))
    lab.run("board.observe(lambda change: 1 / 0, 'move_count')")
    board.play("draw draw")
    problems = board.root.locator(".demon-problems")
    expect(problems).to_contain_text("An observer raised ZeroDivisionError")
    expect(problems).to_contain_text("This game is not being saved")
    board.button("Dismiss").click()
    expect(problems).to_be_hidden()


def test_a_search_leaves_nothing_in_any_cell(lab):
    board = lab.show_game(86, "print('mine')")
    outputs = lab.page.locator(".jp-OutputArea-output")
    expect(outputs).to_have_count(3)
    board.show_solution()
    expect(board.button("Next")).to_be_visible()
    assert (outputs.count(), outputs.last.inner_text().strip()) == (3, "mine")


def test_a_saved_notebook_shows_a_picture_wherever_the_board_cannot_run(browser, server, lab):
    board = lab.show_game(1)
    board.play("draw draw")
    still = lab.page.locator(".demon-still")
    expect(still).to_contain_text("move 2")
    expect(still).to_be_hidden()
    lab.save()
    saved = nbformat.read(lab.path, as_version=4)
    assert "widgets" not in saved.metadata, "GitHub cannot preview a notebook with widget state"

    def expect_picture(page):
        picture = page.get_by_role("img", name="deal 1: move 2")
        expect(picture).to_be_visible()
        assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 300

    copy = lab.path.with_name("reopened.ipynb")
    nbformat.write(saved, copy)
    with server.open(browser, copy.name) as reopened:
        expect_picture(reopened.page)

    export = [server.python, "-m", "nbconvert", "--to=html", "--stdout", copy]
    html = subprocess.run(export, capture_output=True, check=True, encoding="utf-8").stdout
    with new_page(browser, offline=True) as page:
        page.set_content(html)
        expect_picture(page)


def test_a_jupyter_without_anywidgets_front_end_shows_the_fix(browser, server):
    """As when the package is installed into a Jupyter that is already running."""
    name = server.write_notebook("import demon_widget as demon\ndemon.DemonWidget(1)")
    with server.open(browser, name, blocked="**/extensions/anywidget/**") as notebook:
        notebook.run_all()
        expect(notebook.page.get_by_text("restart Jupyter and reload the page")).to_be_visible()
        expect(notebook.page.locator(".jp-OutputArea")).to_contain_text("javascript error")
