"""The side panel: its plot, its list of moves and its tabs."""

from playwright.sync_api import expect

from .late_game import DEAL, play_on_to_move_104


def chart(board):
    return board.panel.get_by_role("img")


def click_the_chart_at(board, move):
    tick = chart(board).locator("text", has_text=str(move)).bounding_box()
    board.page.mouse.click(tick["x"] + tick["width"] / 2, tick["y"] - 40)


def test_the_plot_and_the_list_follow_the_game_and_go_to_any_move(notebook7):
    board = notebook7.show_game(DEAL)
    board.tab("Moves").click()
    play_on_to_move_104(notebook7, board)
    expect(chart(board)).to_have_accessible_name(
        "The game, move by move. At move 104: Foundations 5, Heel 4, Columns 31."
    )
    expect(board.move_row(104)).to_contain_text("4♥ from the heel onto 5♠")
    expect(board.move_row(104)).to_be_in_viewport(ratio=0.9)
    board.move_row(102).click()
    board.wait_for(102)
    for key, move in [("ArrowUp", 101), ("PageUp", 91), ("Home", 0), ("End", 104)]:
        notebook7.page.keyboard.press(key)
        board.wait_for(move)
        expect(board.move_row(move)).to_have_attribute("aria-selected", "true")
    for move in (30, 90):
        click_the_chart_at(board, move)
        board.wait_for(move)
        expect(board.move_row(move)).to_be_in_viewport(ratio=0.9)

    board.button("Restart").click()
    board.wait_for(0)
    board.play("draw draw draw draw draw")
    expect(board.panel.get_by_role("option")).to_have_count(6)


def test_a_long_game_has_few_rows_in_the_page_and_scrolls_to_all(notebook7):
    board = notebook7.show(
        "board = demon.DemonWidget(1)\n"
        "for _ in range(600): board.play('draw' if board.position.hand else 'redeal')\n"
        "board"
    )
    board.tab("Moves").click()
    expect(board.move_row(600)).to_be_in_viewport(ratio=0.9)
    assert board.panel.get_by_role("option").count() < 40
    board.panel.get_by_role("listbox").evaluate("list => list.scrollTo(0, 0)")
    board.move_row(1).click()
    board.wait_for(1)


def test_without_undo_the_panel_goes_nowhere(notebook7):
    board = notebook7.show_game(1, allow_undo=False)
    board.tab("Moves").click()
    board.play("draw draw")
    board.move_row(1).click()
    notebook7.page.keyboard.press("Home")
    chart(board).click(position={"x": 36, "y": 50})
    board.play("draw")
    assert notebook7.value("board.move_count") == 3
    expect(board.panel.get_by_role("listitem")).to_have_count(4)


def test_the_tabs_are_worked_by_keys_and_a_closed_panel_stays_closed(notebook7):
    board = notebook7.show_game(1, rules="casino")
    board.tab("Hand").press("ArrowLeft")
    expect(board.panel.get_by_role("tabpanel")).to_contain_text("through the hand only once")
    board.button("Panel").click()
    expect(board.panel).to_be_hidden()
    board = notebook7.show_game(1)
    board.play("draw")
    expect(board.button("Panel")).to_have_attribute("aria-expanded", "false")
    board.button("Panel").click()
    board.tab("Moves").click()
    expect(board.move_row(1)).to_contain_text("Drew 2♣, A♦, 6♠")
    expect(board.button("Panel")).to_have_attribute("aria-expanded", "true")
