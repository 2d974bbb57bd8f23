"""Each gesture does one thing, and what is under way yields to the next."""

import nbformat
import pytest
from playwright.sync_api import expect

from ..widget.positions import CHOICES, NEARLY_WON, STUCK

DRAWS = "board.show_line(['draw'] * 12)"
# As in Safari, where the focus goes to what holds the button.
NO_FOCUS_ON_BUTTONS = """board => board.addEventListener("mousedown", event => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    board.focus();
})"""


def double_click(button, until):
    """The second click comes once the first has had its effect."""
    box, mouse = button.bounding_box(), button.page.mouse
    mouse.click(box["x"] + 12, box["y"] + box["height"] / 2)
    expect(until).to_be_visible()
    mouse.down(click_count=2)
    mouse.up(click_count=2)


def is_save(response):
    return response.request.method == "PUT" and "/api/contents/" in response.url


def expect_at_rest(board, move_count):
    board.wait_for(move_count)
    board.page.wait_for_timeout(500)
    assert board.move_count == move_count


def test_a_double_click_on_a_button_is_one_action(lab):
    board = lab.show_game(3, rules="casino")
    board.button("Hint").click()
    expect(board.button("Show the move")).to_be_visible()
    double_click(board.button("Show the move"), until=board.button("Play it"))
    expect_at_rest(board, 0)

    double_click(board.button("casino · deal 3"), until=board.dialog)
    expect(board.dialog).to_be_visible()
    lab.page.keyboard.press("Escape")
    board.button("More").dblclick()
    expect(board.button("More")).to_have_attribute("aria-expanded", "true")

    board = lab.show_game(NEARLY_WON)
    double_click(board.button("Finish"), until=board.title)
    board.expect_status("won")


def test_undo_and_next_can_still_be_pressed_twice_quickly(lab):
    board = lab.show_game(1)
    board.play("draw draw draw")
    board.button("Undo").dblclick()
    board.wait_for(1)
    lab.run("board.show_line('draw draw draw')")
    board.button("Next").dblclick()
    board.wait_for(3)


def test_any_other_action_pauses_play(lab):
    board = lab.show_game(1)
    page = lab.page
    actions = [
        board.button("Hint").click,
        board.button("Undo").click,
        board.button("Restart").click,
        lambda: page.keyboard.press("b"),
        lambda: page.mouse.click(*board.card_point("7H")),
        board.button("More").click,
        lambda: lab.run("board.undo()"),
    ]
    # Play's timer is held back, so that each action is sure to come between two steps.
    page.evaluate(
        """() => {
            window.realTimeout = setTimeout;
            window.setTimeout = (run, ms, ...more) =>
                realTimeout(run, ms === 1800 ? 600_000 : ms, ...more);
        }"""
    )
    try:
        lab.run(DRAWS)
        board.root.get_by_label("Speed").select_option(label="Slow")
        for act in actions:
            lab.run(f"board.game.restart(); {DRAWS}")
            board.wait_for(0)
            board.button("Play").click()
            board.wait_for(1)
            expect(board.button("Pause")).to_be_visible()
            act()
            expect(board.root.get_by_text("Pause", exact=True)).to_have_count(0)
            expect(board.root).to_have_attribute("data-busy", "false")
    finally:
        page.evaluate("() => { window.setTimeout = realTimeout; }")


def test_the_notebooks_chords_never_move_a_card_or_replace_the_game(host):
    board = host.show("board = demon.DemonWidget(1)\nboard", "1 + 1")
    keyboard, active = host.page.keyboard, host.page.locator(".jp-Cell.jp-mod-active")
    board.play("draw")
    for chord in ("Control+Enter", "Alt+Enter", "Shift+Enter"):
        keyboard.press(chord)
    expect(active).to_contain_text("1 + 1")
    expect_at_rest(board, 1)
    assert (host.value("board.move_count"), host.cells.count()) == (1, 2)

    board = host.show("board = demon.DemonWidget(1)  # To be saved\nboard")
    board.play("draw")
    # The wait is far shorter than the time between autosaves.
    with host.page.expect_response(is_save, timeout=30_000):
        keyboard.press("Control+s")
    assert "To be saved" in nbformat.read(host.path, as_version=4).cells[0].source
    keyboard.press("d")
    board.wait_for(2)
    board.button("Undo").press("Shift+Enter")
    expect(host.cells).to_have_count(2)
    expect_at_rest(board, 2)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (STUCK, "The grace has been used"),
        (1, "This foundation starts with 2♣."),
    ],
)
def test_a_click_on_a_foundation_that_gives_nothing_says_why(lab, game, words):
    board = lab.show_game(game)
    lab.page.mouse.click(*board.pile_point("foundation-C"))
    expect(board.message).to_contain_text(words)


def test_the_menu_closes_on_a_click_outside_even_if_buttons_take_no_focus(lab):
    board = lab.show_game(CHOICES)
    board.root.evaluate(NO_FOCUS_ON_BUTTONS)
    menu = board.root.locator(".demon-menu")
    for outside in (board.message, board.button("Undo"), lab.page.locator("#jp-top-panel")):
        board.button("More").click()
        expect(menu).to_be_visible()
        outside.click(force=True)
        expect(menu).to_be_hidden()
    board.choose("Help and keys")
    expect(board.dialog).to_be_visible()
    lab.page.keyboard.press("Escape")
    expect(board.button("More")).to_be_focused()
