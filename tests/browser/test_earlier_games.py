"""The list of games and the record, and the saved picture after a reload."""

import nbformat
import pytest
from playwright.sync_api import expect

from demon_widget import Game

from ..widget.positions import NEARLY_WON, NEARLY_WON_LINE


def open_page(board, name):
    board.choose("Choose a game")
    board.dialog.get_by_role("button", name=name).click()
    return board.dialog.get_by_role("list", name="Games").get_by_role("button")


def test_any_game_in_a_full_folder_is_found_and_opened(lab, tmp_path):
    old = Game(40, "casino").fork(["draw", "draw"])
    old.player = "<i>Ann</i>"
    old.save(tmp_path / "0.json")
    for number in range(100, 220):
        Game(number).fork(["draw"]).save(tmp_path / f"{number}.json")
    (tmp_path / "<b>cut.json").write_text("{")
    board = lab.show_game(1, autosave=str(tmp_path))
    games = open_page(board, "Earlier games")
    expect(board.dialog).to_contain_text("122 games")
    expect(board.dialog.get_by_text("<b>cut.json: This is damaged")).to_be_visible()
    expect(games).to_have_count(50)
    board.button("Show more").click()
    expect(games).to_have_count(122)
    expect(games.nth(50)).to_be_focused()

    board.dialog.get_by_role("searchbox").press_sequentially("Casino 40")
    expect(games).to_have_count(1)
    expect(games).to_contain_text("Deal 40 casino · <i>Ann</i> Unfinished move 2")
    games.click()
    board.wait_for(2)
    expect(board.dialog).to_have_count(0)
    assert lab.value("board.game.id") == old.id


def test_the_game_that_is_clicked_opens_although_the_list_is_out_of_date(lab):
    board = lab.show_game(1)
    board.play("draw")
    board.button("New deal").click()
    board.wait_for(0)
    board.play("draw draw")
    games = open_page(board, "Earlier games")
    expect(games).to_have_count(2)
    board.button("New deal").click()
    board.wait_for(0)
    games.last.click()
    board.wait_for(1)
    assert lab.value("board.game.deal") == 1


def test_the_record_counts_and_plots_each_deal(lab, tmp_path):
    won = Game(NEARLY_WON).fork(NEARLY_WON_LINE.split())
    won.count_solution()
    won.save(tmp_path / "won.json")
    board = lab.show_game(1, autosave=str(tmp_path))
    board.play("draw")
    open_page(board, "Your record")
    expect(board.dialog).to_contain_text("british Won 1 of 2 deals, 1 of them with the solver's")
    marks = board.dialog.get_by_role("img", name="scores of 2 deals").locator("circle")
    expect(marks).to_have_class(["demon-hollow", ""])
    assert marks.first.bounding_box()["y"] < marks.last.bounding_box()["y"]


def test_running_the_cell_again_offers_the_game_played_last(lab, tmp_path):
    board = lab.show_game(2, autosave=str(tmp_path))
    board.button("New deal").click()
    expect(board.button("Back to the last game")).to_be_visible()
    board.play("draw")
    deal = lab.value("board.game.deal")
    board = lab.show_game(2, autosave=str(tmp_path))
    expect(board.message).to_contain_text(f"deal {deal}, to move 1")
    board.button("Back to that game").click()
    board.wait_for(1)


@pytest.mark.parametrize("app", ["lab", "notebook"])
def test_the_saved_picture_follows_the_game_after_a_reload(browser, server, app):
    name = server.write_notebook("import demon_widget as demon\ndemon.DemonWidget(1)")
    with server.open(browser, name, app) as notebook:
        notebook.run_all()
        notebook.board().play("draw")
        notebook.reload()
        notebook.board().play("draw draw")
        still = notebook.page.locator(".demon-still")
        expect(still).to_contain_text("move 3")
        expect(still).to_be_hidden()
        notebook.board().play("draw")
        expect(still).to_contain_text("move 4")
        notebook.save()
        _, picture = nbformat.read(notebook.path, as_version=4).cells[0].outputs
        assert "move 4" in picture.data["text/plain"] and "move 4" in picture.data["text/html"]
