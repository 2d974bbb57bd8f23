"""The cards under the mouse, the finger and the keys."""

import random

import pytest
from playwright.sync_api import expect

import demon_widget as demon

from ..widget.positions import CHOICES, NEARLY_WON, ONLY_GRACE, STUCK

# Everything that the message says from now on, in order.
RECORD_WORDS = """message => {
    window.said = [];
    const note = () => said.push(message.textContent);
    new MutationObserver(note).observe(message, { childList: true });
}"""
COUNT_GLIDES = """board => {
    window.glides = 0;
    for (const card of board.querySelectorAll("[data-card]")) {
        card.animate = (...how) => (glides++, Element.prototype.animate.apply(card, how));
    }
}"""


def lit_piles(board):
    return board.root.locator(".demon-target").evaluate_all("all => all.map(p => p.dataset.pile)")


def test_the_table_shows_the_base_rank_the_counts_and_no_hidden_card(lab):
    board = lab.show_game(1)
    board.play("draw draw")
    assert board.pile("foundation-C").locator(".demon-base").inner_text() == "2"
    counts = [board.pile(name).locator(".demon-count") for name in ("heel", "hand", "waste")]
    assert [count.inner_text() for count in counts] == ["13", "28", "6"]
    assert board.cards("waste") == ["KC", "KH", "TH"]
    lefts = [board.card_point(card)[0] for card in board.cards("waste")]
    assert lefts[0] + 15 < lefts[1] < lefts[2] - 15
    assert board.root.locator("[data-card]").count() == 3 + 1 + 1 + 4
    board.button("Undo").click()
    board.wait_for(1)
    assert board.cards("waste") == ["2C", "AD", "6S"]


def test_targets_light_up_and_both_kinds_of_grace_are_played(lab):
    board = lab.show_game(CHOICES)
    lab.page.mouse.click(*board.card_point("6D"))
    assert lit_piles(board) == ["foundation-D"]
    lab.page.keyboard.press("Escape")
    assert lit_piles(board) == []
    for by in ("click", "drag", "keys"):
        for move, pile, cards in [
            ("5H-1", "column-1", ["6S", "5H"]),
            ("5H^2", "column-2", ["5H", "4C"]),
        ]:
            board.play(move, by)
            assert (board.cards(pile), board.figure("grace").inner_text()) == (cards, "used")
            lab.page.keyboard.press("u")
            board.wait_for(0)


def test_an_illegal_drop_slides_back_says_why_and_adds_no_undo_step(lab):
    board = lab.show_game(CHOICES)
    home = board.card("8C").bounding_box()
    board.lift("9D")
    assert board.card("8C").bounding_box()["x"] == pytest.approx(home["x"] + 10, abs=1)
    lab.page.mouse.move(*board.pile_point("column-1"))
    lab.page.mouse.up()
    expect(board.message).to_have_text("9♦ needs a black ten, not 6♠.")
    board.card("8C").evaluate("card => Promise.all(card.getAnimations().map(a => a.finished))")
    assert board.card("8C").bounding_box() == home
    expect(board.button("Undo")).to_be_disabled()


def test_a_double_click_sends_up_that_card_and_no_other(lab):
    board = lab.show_game(CHOICES)
    lab.page.mouse.dblclick(*board.card_point("6D"))
    board.wait_for(1)
    assert lab.value("board.game.moves == ('6D-F',)")
    assert board.cards("heel") == ["6H"], "it could go up, but the player may still need it"


def test_a_double_click_builds_and_a_card_that_cannot_take_the_held_one_is_picked_up(lab):
    board = lab.show_game(CHOICES)
    for card in ("4C", "9D"):
        lab.page.mouse.click(*board.card_point(card))
    assert lit_piles(board) == ["column-4"] and "needs" not in board.message.inner_text()
    lab.page.keyboard.press("Escape")
    lab.page.wait_for_timeout(500)
    lab.page.mouse.dblclick(*board.card_point("9D"))
    board.wait_for(1)
    assert lab.value("board.game.moves == ('9D-4',)")


def test_a_tap_on_a_card_and_then_on_its_place_is_one_move(lab):
    board = lab.show_game(CHOICES)
    for point in (board.card_point("9D"), board.card_point("TS")):
        lab.page.touchscreen.tap(*point)
    board.wait_for(1)
    expect(board.root.locator(".demon-picked")).to_have_count(0)


def test_show_solution_asks_once_before_it_spoils_a_game(lab):
    board = lab.show_game(86)
    board.button("Show solution").click()
    board.button("Keep playing").click()
    assert lab.value("board.game.solutions_used") == 0
    board.show_solution()
    board.button("Close").click()
    board.button("Show solution").click()
    expect(board.button("Next")).to_be_visible()


def test_a_finger_taps_and_drags(host):
    board = host.show_game(CHOICES)
    board.play("6D-F", by="tap")
    board.play("9D-4", by="swipe")
    board.play("draw", by="tap")
    assert host.value("board.game.moves == ('6D-F', '9D-4', 'draw')")


def test_a_refill_is_shown_as_a_stage_of_its_own(lab):
    board = lab.show_game(CHOICES)
    board.message.evaluate(RECORD_WORDS)
    board.play("9D-4")
    assert lab.page.evaluate("said") == [
        "9♦ and the card on it from column 3 onto 10♠.",
        "The heel fills the gap: 6♥ to column 3.",
    ]


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_motion_is_reduced(lab, motion, glides):
    board = lab.show_game(CHOICES)
    board.root.evaluate(COUNT_GLIDES)
    lab.page.emulate_media(reduced_motion=motion)
    board.play("6D-F")
    lab.page.emulate_media(reduced_motion="no-preference")
    assert (lab.page.evaluate("glides") > 0) == glides


def test_input_during_an_animation_is_neither_lost_nor_misapplied(lab):
    board = lab.show_game(CHOICES)
    places = [
        *(board.card_point("9D"), board.pile_point("column-4")),
        *(board.card_point("6S"), board.pile_point("foundation-S")),
        *[board.pile_point("hand")] * 3,
    ]
    for place in places:
        lab.page.mouse.click(*place)
    lab.page.keyboard.type("ddud")
    moves = ("9D-4", "6S-F", *["draw"] * 5)
    expect(board.figure("moves")).to_have_text("7")
    board.wait_for(7)
    game = demon.Game(CHOICES)
    for move in moves:
        game.play(move)
    assert lab.value("str(board.position)") == str(game.position)
    for number, column in enumerate(game.position.columns, start=1):
        assert board.cards(f"column-{number}") == list(map(str, column))


def test_random_hasty_input_leaves_the_page_showing_the_game(lab):
    board = lab.show_game(CHOICES, allow_hints=False)
    rng, mouse, errors = random.Random(1), lab.page.mouse, []
    lab.page.once("pageerror", lambda error: errors.append(error))
    piles = board.root.locator("[data-pile]").evaluate_all("all => all.map(p => p.dataset.pile)")
    points = [board.pile_point(pile) for pile in piles]

    def drag():
        mouse.move(*rng.choice(points))
        mouse.down()
        mouse.move(*rng.choice(points))
        lab.page.keyboard.press(rng.choice(["d", "u", "Shift"]))
        mouse.up()

    keys = [*"dfur1234", "Enter", "ArrowUp", "ArrowLeft"]
    inputs = [
        drag,
        lambda: mouse.click(*rng.choice(points)),
        lambda: mouse.dblclick(*rng.choice(points)),
        lambda: lab.page.keyboard.press(rng.choice(keys)),
    ]
    mouse.click(*points[0])
    for _ in range(40):
        rng.choice(inputs)()
    expect(board.root).to_have_attribute("data-busy", "false")
    position = demon.Position.parse(lab.value("str(board.position)"))
    shown = {"waste": position.waste[-3:], "heel": position.heel[-1:]}
    shown |= {f"column-{number}": cards for number, cards in enumerate(position.columns, start=1)}
    shown |= {f"foundation-{suit}": cards[-2:] for suit, cards in position.foundations.items()}
    for pile, cards in shown.items():
        assert board.cards(pile) == list(map(str, cards))
    assert (errors, board.root.locator(".demon-dragged").count()) == ([], 0)


def test_a_certain_win_can_be_finished_and_is_celebrated(lab):
    board = lab.show_game(NEARLY_WON)
    board.button("Finish").click()
    expect(board.root.locator(".demon-fountain")).to_be_attached()
    expect(board.message).to_have_text("You won in 6 moves.")
    expect(board.root.locator(".demon-actions button:visible")).to_have_count(0)
    expect(board.root.locator(".demon-victory")).to_contain_text("Review my playShare")
    board.button("Play this deal again").click()
    board.wait_for(0)
    expect(board.title).to_be_empty()
    assert board.cards("column-1") == ["KS", "QH"]


def test_stuck_is_said_only_once_the_grace_cannot_help(lab):
    expect(lab.show_game(ONLY_GRACE).message).to_contain_text("Only the grace is left")
    board = lab.show_game(STUCK)
    expect(board.message).to_contain_text("Stuck on 36 of 52")
    board.button("Another deal").click()
    board.expect_status("playing")


def test_keys_stay_on_the_board_until_escape(host):
    board = host.show_game(1, "1 + 1")
    for place in (board.message, board.figure("score"), board.card("7H"), board.button("Redo")):
        place.click(force=True)
        host.page.keyboard.type("dd00abxm")
    board.wait_for(8)
    assert host.cells.count() == host.page.locator(".jp-Notebook .jp-CodeCell").count() == 2
    assert host.page.locator(".jp-Dialog").count() == 0

    host.page.keyboard.press("Control+z")
    board.wait_for(7)
    host.page.keyboard.press("?")
    expect(board.dialog).to_contain_text("back to the notebook")
    host.page.keyboard.press("Escape")
    expect(board.dialog).to_have_count(0)
    host.page.keyboard.press("Escape")
    host.page.keyboard.press("b")
    expect(host.cells).to_have_count(3)


def test_the_keys_stay_when_the_focused_card_or_button_goes(host):
    board = host.show_game(CHOICES)
    board.play("9D-4", by="click")
    board.button("Hint").click()
    board.button("Close").click()
    expect(board.button("Close")).to_be_hidden()
    host.page.keyboard.type("dd")
    board.wait_for(3)
