"""The static site's play page, on a school's plain web server: http://, and not localhost."""

import os
import sys

import pytest
from playwright.sync_api import expect

from ..browser.jupyter import FLAGS, Notebook, new_page
from .play import QUERY, board_on, win_from_the_link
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
