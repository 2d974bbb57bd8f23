"""The static site's play page, on a school's plain web server: http://, and not localhost."""

import os
import re
import sys

import pytest
from playwright.sync_api import expect

from demon_widget import course, solve, start

from ..browser.jupyter import FLAGS, Notebook, new_page
from .play import QUERY, board_on, pasted, win_from_the_link
from .serving import serve

SCHOOL = "school.test"


@pytest.fixture(scope="module")
def root(site, tmp_path_factory):
    folder = site.parents[1]
    command = [sys.executable, "-m", "http.server", "--bind=127.0.0.1", "--directory", folder, 0]
    with serve(command, tmp_path_factory.mktemp("server"), os.environ) as url:
        yield f"{url.replace('127.0.0.1', SCHOOL)}a%20class/site/"


@pytest.fixture
def page(browser):
    path = os.environ.get("DEMON_CHROMIUM") or os.environ.get("CHROMIUM") or None
    flags = [*FLAGS, "--no-proxy-server", f"--host-resolver-rules=MAP {SCHOOL} 127.0.0.1"]
    with browser.browser_type.launch(executable_path=path, args=flags) as on_the_school_network:
        yield new_page(on_the_school_network)


def test_a_cold_link_leads_to_a_won_game_with_no_other_site(page, root):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    link = f"{root}play/?{QUERY}"
    assert win_from_the_link(page, link) == link
    assert not page.evaluate("isSecureContext")
    assert [each for each in requests if not each.startswith((root, "blob:", "data:"))] == []


def test_a_bad_link_is_only_data_and_the_page_says_when_it_cannot_save(page, root, site):
    code = "import+js;js.fetch('ran')"
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.emulate_media(color_scheme="dark")
    page.goto(f"{root}play/?deal=<img>&name=ask&code={code}#code={code}")
    board = board_on(page)
    notes = page.locator(".demon-page-notes")
    expect(notes).to_contain_text("'deal=<img>' was left out")
    expect(board.root).to_have_attribute("data-theme", "dark")
    page.keyboard.type("Zoë\n")
    expect(page.get_by_role("button", name="Playing as Zoë")).to_be_visible()
    board.choose("Save or load")
    with page.expect_download() as download:
        board.button("Download this game").click()
    assert download.value.suggested_filename.endswith("-Zoë.json")
    page.keyboard.press("Escape")

    page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full'); }; }")
    board.play("draw")
    expect(notes).to_contain_text("not saving your game")
    assert not [each for each in requests if each.endswith("/ran")]
    assert not (site / "repl").exists()


def tour_words(board):
    words = []
    while board.button("Skip").is_visible():
        words.append(board.message.inner_text())
        board.button("Next").press("Enter")
    words.append(board.message.inner_text())
    board.button("Start playing").press("Enter")
    return " ".join(words)


def taught_on_a_phone(page, root, size):
    """The board, after its tour and a hint, both of which must fit the screen."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = page.context.browser.new_page(viewport=viewport, has_touch=True, is_mobile=True)
    page.goto(f"{root}play/?deal=71&rules=forced")
    board = board_on(page)
    words = tour_words(board)
    assert all(word in words for word in ("base", "K to A", "other colour", "third", "demon"))
    assert "Tap" in words and not re.search("click", words, re.IGNORECASE)

    for name in ("Hint", "Show the move"):
        board.button(name).tap()
    for part in (board.button("Play it"), board.figure("score"), board.pile("heel"), board.root):
        expect(part).to_be_in_viewport(ratio=0.99)
    text = board.root.locator(".demon-message-text")
    assert text.evaluate("text => text.scrollHeight <= text.clientHeight + 1")
    board.button("Close").tap()
    return board


def test_a_phone_on_its_side_teaches_the_game_and_takes_taps(page, root):
    board = taught_on_a_phone(page, root, (740, 360))
    board.play(solve(start(71, "forced")).moves[:15], by="tap")
    assert board.move_count == 15


def test_on_a_phone_a_cold_link_teaches_the_game_and_is_won_by_taps(page, root):
    board = taught_on_a_phone(page, root, (360, 740))
    board.play(solve(start(71, "forced")).moves, by="tap")
    board.expect_status("won")

    board.page.reload()
    board = board_on(board.page)
    board.button("Play this deal again").tap()
    expect(board.message).not_to_contain_text("foundations")
    expect(board.button("Skip")).to_be_hidden()


def test_three_pupils_share_a_browser_and_the_pool_has_the_best_game_of_each(page, root):
    win, codes = solve(start(71, "forced")).moves, []
    page.goto(f"{root}play/?deal=71&rules=forced&name=ask")
    board = board_on(page)

    def hand_in(name=None):
        board.choose("Share")
        if name:
            board.dialog.get_by_label("Your name").fill(name)
        board.button("Copy result code").click()
        expect(board.dialog).to_contain_text("Copied")
        codes.append(pasted(board))
        board.dialog.press("Escape")

    page.keyboard.type("Ann\n")
    board.play(win)
    board.button("Play this deal again").click()
    board.wait_for(0)
    board.button("New deal").click()
    hand_in()
    page.get_by_role("button", name="Not you?").click()
    page.keyboard.type("Bo\n")
    expect(board.root).to_contain_text("deal 71")
    board.play(win[:30])
    hand_in()
    hand_in("Cy")
    board.play(win[:10])
    hand_in()

    lengths = {name: len(game.moves) for name, game in course.pool("\n".join(codes)).games.items()}
    assert lengths == {"Ann": len(win), "Bo": 30, "Cy": 10}
    for item in ("Help and keys", "Save or load", "Earlier games", "Rules"):
        board.choose(item)
        assert not re.search(r"\bcell|notebook|allow_", board.root.inner_text())
        board.dialog.press("Escape")


def test_a_notebook_there_says_that_its_saves_will_not_last_and_links_to_the_page(page, root, site):
    page.goto(f"{root}lab/index.html?path=demo.ipynb")
    board = Notebook(page, site / "files" / "demo.ipynb").show(
        "%pip install -q demon-widget",
        'import demon_widget as demon\ndemon.DemonWidget(7, autosave="games")',
    )
    expect(board.root).to_contain_text("will be lost when the page is reloaded")
    board.choose("Share")
    board.button("Copy link").click()
    expect(board.dialog.get_by_label("Link to this deal")).to_have_value(f"{root}play/?deal=7")
