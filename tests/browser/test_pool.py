"""A teacher pools a class's codes in JupyterLab."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import demon_widget as demon

from ..classroom.one_deal import NAMES, form, mistyped, played

MARKUP = "<img src=x onerror=alert(1)> $x$"
# What a notebook leaves of a screen of 1366 by 768.
ROOM = 535


@pytest.fixture
def teacher(browser, server):
    notebook = server.write_notebook("from demon_widget import course\ncourse.pool('class')")
    with server.open(browser, notebook, viewport={"width": 1366, "height": 768}) as notebook:
        yield notebook


def test_thirty_codes_some_damaged_are_pooled(teacher, server):
    games = [played(name, seed) for seed, name in enumerate([MARKUP, *NAMES[1:]])]
    rows = [(game.player, game.to_code()) for game in games]
    rows[1] = (NAMES[1], mistyped(rows[1][1]))
    rows[2] = (NAMES[2], rows[2][1][:40])
    rows[3] = (NAMES[3], played(NAMES[3], deal=16).to_code())
    rows[4] = (NAMES[4], f"“{rows[4][1][:30]}\n {rows[4][1][30:].lower()}”")
    (server.root / "class").mkdir()
    (server.root / "class/form.csv").write_bytes(form(rows).encode())
    teacher.run_all()
    box, pool = (teacher.page.locator(name) for name in (".demon-pool-box", ".demon-pool"))

    def press(name):
        pool.get_by_role("button", name=name, exact=True).click()

    expect(pool.locator("tbody tr")).to_have_count(27)
    expect(pool.locator("g path")).to_have_count(27)
    expect(pool).to_have_attribute("data-searching", "false")
    lost = sum(demon.review(game).first_unwinnable == 51 for game in [games[0], *games[4:]])
    expect(pool.locator("strong")).to_have_text(f"Move 51 lost the win in {lost} of 27 games")
    expect(pool.locator("img")).to_have_count(0)
    assert box.bounding_box()["height"] <= ROOM

    press(MARKUP)
    board = teacher.board()
    expect(board.root).to_have_attribute("data-move-count", str(len(games[0].moves)))
    assert box.bounding_box()["height"] <= ROOM
    press("← The class")
    press("Show this move")
    expect(board.root).to_have_attribute("data-move-count", "50")
    press("← The class")

    for theme, view in (("Dark", ".demon-chart"), ("Light", ".demon-pool-notices")):
        teacher.set_theme(theme)
        expect(pool.locator(view)).to_be_visible()
        assert Axe().run(teacher.page, context=".demon-pool").response["violations"] == []
        if theme == "Dark":
            press("3 to check")
    expect(pool.get_by_role("listitem")).to_contain_text(NAMES[1:4])
    press("Hide names")
    expect(pool).to_contain_text("Player 1")
    assert [name for name in NAMES if name in pool.inner_html()] == []

    latecomer = demon.Game(15, "forced")
    (server.root / "class/late.txt").write_text(latecomer.to_code())
    expect(pool.locator("tbody tr")).to_have_count(28)
    expect(pool.locator("tbody tr").last).to_contain_text("Can still win")
