"""The board fits its window, early and late in a game, and nothing in it jumps."""

from contextlib import contextmanager
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from ..widget.positions import CHOICES, LONG_COLUMN
from .late_game import DEAL, play_on_to_move_104

LAPTOP, DESKTOP, PHONE, TALL_FRAME = (1366, 650), (1920, 970), (360, 740), (1366, 14_000)
WIDE_FONT = ".demon-board { font-family: 'DejaVu Sans', Verdana !important }"

NOTEBOOK_AREA = "node => node.closest('.jp-WindowedPanel-outer').getBoundingClientRect().toJSON()"
BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
# Parts that leave the board, and words that leave their own box or are too small to read.
FAULTS = """board => {
    const faults = [], edge = board.getBoundingClientRect();
    const leaves = (inner, outer) => inner.left < outer.left - 1 || inner.right > outer.right + 1;
    const parts = "[data-pile], [data-card], button, select, input, [data-figure], .demon-under";
    for (const part of board.querySelectorAll(parts)) {
        const box = part.getBoundingClientRect();
        const scrolls = part.closest(".demon-dialog, .demon-ranking");
        const tooTall = !scrolls && (box.top < edge.top || box.bottom > edge.bottom);
        if (box.width && (leaves(box, edge) || tooTall)) faults.push(part.outerHTML.slice(0, 90));
    }
    const boxes = "button, kbd, dd, .demon-under, .demon-dialog, .demon-desk, .demon-board";
    const texts = document.createTreeWalker(board, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const range = new Range(), parent = text.parentElement;
        range.selectNode(text);
        const box = range.getBoundingClientRect();
        if (!box.width || parent.closest(".demon-announcer")) continue;
        if (leaves(box, parent.closest(boxes).getBoundingClientRect()))
            faults.push(`clipped: ${text.data}`);
        if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push(`tiny: ${text.data}`);
    }
    const captions = [...board.querySelectorAll(".demon-caption")].map(caption => {
        const range = new Range();
        range.selectNodeContents(caption);
        return range.getBoundingClientRect();
    });
    for (const a of captions) for (const b of captions)
        if (a.top === b.top && a.left < b.left && a.right > b.left) faults.push("captions overlap");
    return faults;
}"""


@contextmanager
def window(notebook, size):
    """A window of that size, with the widest font that the board is likely to meet."""
    page, usual = notebook.page, notebook.page.viewport_size
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    style = page.add_style_tag(content=WIDE_FONT)
    try:
        yield
    finally:
        style.evaluate("style => style.remove()")
        page.set_viewport_size(usual)


def scroll_to_top_of(board):
    board.root.evaluate("board => board.scrollIntoView({ block: 'start' })")


def settle(board):
    board.root.evaluate(
        "board => Promise.allSettled(board.getAnimations({ subtree: true }).map(a => a.finished))"
    )


def expect_in_sight(*parts):
    area = parts[0].evaluate(NOTEBOOK_AREA)
    for part in parts:
        (box,) = part.evaluate_all(BOXES)
        assert area["top"] - 1 <= box["top"] < box["bottom"] <= area["bottom"]
        assert area["left"] <= box["left"] < box["right"] <= area["right"]


def places(board):
    """Where the board and each of its piles lie."""
    return board.root.or_(board.root.locator("[data-pile]")).evaluate_all(BOXES)


def narrowest_strip(board):
    """How much shows of a covered card in column 1, where its rank and suit must fit."""
    column = board.pile("column-1")
    cards = column.locator("[data-card]").evaluate_all(BOXES)
    indices = column.locator("[data-card] .demon-index:last-child svg").evaluate_all(BOXES)
    for index, next_card in zip(indices, cards[1:], strict=False):
        assert index["height"] > 0 and index["bottom"] <= next_card["top"] + 0.5
    return min(below["top"] - above["top"] for above, below in pairwise(cards))


@pytest.mark.parametrize(
    ("app", "size", "least_card", "least_strip"),
    [
        ("lab", LAPTOP, 72, 18),
        ("notebook7", LAPTOP, 80, 17),
        ("lab", DESKTOP, 98, 18),
        ("notebook7", PHONE, 48, 11),
        ("lab", TALL_FRAME, 72, 18),
    ],
)
def test_the_whole_board_is_in_sight_early_and_late(request, app, size, least_card, least_strip):
    notebook = request.getfixturevalue(app)
    with window(notebook, size):
        board = notebook.show_game(DEAL, "board.live_plot()")
        scroll_to_top_of(board)
        early = places(board)
        assert board.root.evaluate(FAULTS) == []
        assert board.card("KD").bounding_box()["width"] >= least_card

        play_on_to_move_104(notebook, board)
        board.drag("3D-1")
        expect(board.message).to_contain_text("3♦ needs a black four")
        settle(board)
        assert places(board) == early
        assert board.root.evaluate(FAULTS) == []
        expect_in_sight(board.root, board.message)
        assert len(board.cards("column-1")) == 20 and narrowest_strip(board) >= least_strip
        assert board.panel.is_visible() == (size != PHONE)
        if size == DESKTOP:
            expect_in_sight(notebook.page.locator(".demon-plot"))
        if size == TALL_FRAME:
            assert board.root.bounding_box()["height"] <= 535
        board.play("3S-1", by="drag")


@pytest.mark.parametrize("size", [LAPTOP, PHONE, (700, 650)])
def test_no_message_moves_anything_or_is_clipped(notebook7, size):
    with window(notebook7, size):
        board = notebook7.show_game(CHOICES)
        scroll_to_top_of(board)
        before = places(board)

        def check(part):
            expect(part).to_be_visible()
            assert (places(board), board.root.evaluate(FAULTS)) == (before, [])

        notebook7.page.mouse.click(*board.card_point("5H"))
        check(board.pile("column-2").locator(".demon-under"))
        notebook7.run("board.show_line('9D-4 6D-F')")
        check(board.button("Next"))
        notebook7.run("board.rank_moves()")
        check(board.root.locator(".demon-ranking"))
        notebook7.run("board.observe(lambda _: 1 / 0, 'move_count'); board.play('draw')")
        check(board.root.locator(".demon-problems"))
        for dialog in ("Help and keys", "Choose a game"):
            board.choose(dialog)
            check(board.dialog)
            notebook7.page.keyboard.press("Escape")


def test_a_column_of_thirty_cards_fits_a_laptop_and_shows_every_rank(lab):
    with window(lab, LAPTOP):
        board = lab.show_game(LONG_COLUMN)
        scroll_to_top_of(board)
        expect_in_sight(board.root)
        assert len(board.cards("column-1")) == 30 and narrowest_strip(board) >= 12
        assert board.root.evaluate(FAULTS) == []


def test_full_screen_shows_everything(lab):
    with window(lab, (1366, 768)):
        board = lab.show_game(DEAL)
        play_on_to_move_104(lab, board)
        board.choose("Full screen")
        lab.page.wait_for_function("document.fullscreenElement")
        try:
            settle(board)
            assert board.root.evaluate("board => board.scrollHeight <= innerHeight")
            assert board.root.evaluate(FAULTS) == []
            assert board.card("3S").bounding_box()["width"] >= 100
            expect(board.panel).to_be_in_viewport(ratio=0.99)
        finally:
            lab.page.evaluate("document.exitFullscreen()")


def test_on_a_phone_the_panel_opens_under_the_cards(notebook7):
    with window(notebook7, PHONE):
        board = notebook7.show_game(CHOICES)
        board.play("9D-4", by="tap")
        board.button("Panel").tap()
        board.tab("Moves").tap()
        board.move_row(0).tap()
        board.wait_for(0)
        assert board.panel.bounding_box()["y"] > board.pile("heel").bounding_box()["y"]
        assert board.root.evaluate(FAULTS) == []
