"""What a pupil does with a link to a game, which must work in every host."""

from playwright.sync_api import expect

from demon_widget import Game, solve, start

from ..browser.board import Board

DEAL, RULES = 15, "forced"
QUERY = f"deal={DEAL}&rules={RULES}&hints=no&undo=no"
LAPTOP = {"width": 1366, "height": 650}


def board_on(page):
    board = Board(page.locator(".demon-page .demon-board"))
    expect(board.root).to_have_attribute("data-busy", "false", timeout=120_000)
    return board


def win_from_the_link(page, link):
    """With no click but play, and a reload on the way. Returns the link that the board copies."""
    page.set_viewport_size(LAPTOP)
    page.goto(link, wait_until="commit")
    expect(page.get_by_role("img", name="A card table")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    board = board_on(page)
    for part in (board.root, board.panel, page.get_by_role("link", name="Lessons in Python")):
        expect(part).to_be_in_viewport(ratio=1)
    for name in ("Hint", "Undo"):
        expect(board.button(name)).to_be_hidden()

    moves = solve(start(DEAL, RULES)).moves
    board.play(moves[:5])
    page.reload()
    board = board_on(page)
    assert board.move_count == 5
    board.play(moves[5:])
    board.expect_status("won")

    board.root.locator(".demon-victory").get_by_role("button", name="Share").click()
    board.dialog.get_by_label("Your name").fill("Ann <b>Lee")
    board.button("Copy result code").click()
    expect(board.dialog).to_contain_text("Copied")
    game = Game.from_code(pasted(board))
    assert (game.player, game.status, list(game.moves)) == ("Ann <b>Lee", "won", list(moves))
    board.button("Copy link").click()
    expect(board.dialog).to_contain_text("Paste it into a message")
    return pasted(board)


def pasted(board):
    box = board.page.evaluate_handle(
        "() => document.body.appendChild(document.createElement('textarea'))"
    )
    box.focus()
    board.page.keyboard.press("ControlOrMeta+v")
    return box.evaluate("box => (box.remove(), box.value)")
