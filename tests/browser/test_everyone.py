"""Screen readers, colours, themes, sizes, and the page around the board."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from ..widget.positions import CHOICES, NEARLY_WON

STYLES_OUTSIDE = """() => [...document.styleSheets]
    .flatMap(sheet => [...sheet.cssRules])
    .filter(rule => rule.parentStyleSheet.ownerNode.textContent.includes("@generated from js/src"))
    .flatMap(rule => rule.selectorText || rule.name ? [rule] : [...rule.cssRules])
    .map(rule => rule.selectorText ?? `.${rule.name}`)"""


def serious_faults(page):
    found = Axe().run(page, context=".demon-board, .demon-plot").response["violations"]
    return [
        (fault["id"], [node["html"][:120] for node in fault["nodes"]])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


def colour(locator):
    return locator.evaluate("node => getComputedStyle(node).color")


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_no_serious_fault_in_either_theme(lab, theme):
    board = lab.show_game(CHOICES, "board.live_plot()")
    lab.set_theme(theme)
    for part in (board.root, lab.page.locator(".demon-plot")):
        expect(part).to_have_attribute("data-theme", theme.lower())
    board.drag("8C-1")
    expect(board.message).to_contain_text("needs a red nine")
    assert serious_faults(lab.page) == []
    lab.run("board.show_line('6D-F')")
    lab.page.mouse.click(*board.card_point("5H"))
    board.button("More").click()
    assert serious_faults(lab.page) == []
    lab.page.keyboard.press("Escape")
    board.choose("Rank the moves")
    expect(board.root.locator(".demon-ranking")).to_be_visible()
    assert serious_faults(lab.page) == []
    for dialog in ("Choose a game", "Help and keys"):
        board.choose(dialog)
        assert serious_faults(lab.page) == []
        lab.page.keyboard.press("Escape")


def test_piles_and_cards_have_names_and_each_move_is_announced(lab):
    board = lab.show_game(CHOICES)
    expect(board.card("6H")).to_have_accessible_name("six of hearts")
    expect(board.pile("heel")).to_have_accessible_name("Heel, 4 cards, six of hearts on top")
    expect(board.pile("column-3")).to_have_accessible_name(
        "Column 3, 2 cards, from the foot: eight of clubs, nine of diamonds"
    )
    # A screen reader clicks without a pointer.
    board.card("9D").dispatch_event("click")
    expect(board.announcer).to_have_text("Picked up the nine of diamonds. It can go to column 4.")
    board.pile("column-4").dispatch_event("click")
    expect(board.announcer).to_have_text(
        "nine of diamonds and the card on it from column 3 onto ten of spades. "
        "The heel fills the gap: six of hearts to column 3. The heel shows the jack of diamonds."
    )


def test_the_four_colour_pack_is_remembered(lab):
    def colours(board):
        return {colour(board.card(card)) for card in ("KC", "KD", "KH", "KS")}

    board = lab.show_game(NEARLY_WON)
    assert len(colours(board)) == 2
    board.choose("Four-colour pack")
    board = lab.show_game(NEARLY_WON)
    assert len(colours(board)) == 4
    board.choose("Four-colour pack")


def test_no_style_reaches_outside_and_nothing_is_fetched(lab):
    fetched = []

    def note(request):
        if not re.search("/api/|/favicons/|^blob:|^data:", request.url):
            fetched.append(request.url)

    lab.show_game(1, "board.live_plot()")
    lab.page.on("request", note)
    lab.show_game(2, "board.live_plot()").play("draw")
    lab.page.remove_listener("request", note)
    selectors = lab.page.evaluate(STYLES_OUTSIDE)
    assert len(selectors) > 50
    assert [each for each in selectors if not each.startswith(".demon-")] == []
    assert fetched == []


def test_cards_are_still_there_after_the_cell_has_scrolled_away(lab):
    board = lab.show_game(NEARLY_WON, *["\n" * 40] * 6)
    assert board.root.locator("[id], use").count() == 0
    before = board.card("KC").screenshot()
    lab.scroll_to(6)
    expect(board.root).not_to_be_in_viewport()
    lab.run("board.play('QH-F')")
    lab.scroll_to(0)
    board.wait_until_ready()
    assert board.cards("column-1") == ["KS"]
    assert len(board.card("KC").screenshot()) > len(before) / 2 > 1000


def test_the_board_is_played_inside_a_shadow_root(lab):
    board = lab.show_game(CHOICES)
    board.root.evaluate(
        """board => {
            const host = board.parentNode.appendChild(document.createElement("div"));
            const styles = [...document.querySelectorAll("style")]
                .filter(style => style.textContent.includes("@generated from js/src"));
            const copies = styles.map(style => style.cloneNode(true));
            host.attachShadow({ mode: "open" }).append(...copies, board);
        }"""
    )
    board.play("9D-4", by="drag")
    board.play("6D-F", by="click")
    board.play("6H-F", by="keys")
    assert lab.value("board.game.moves == ('9D-4', '6D-F', '6H-F')")
