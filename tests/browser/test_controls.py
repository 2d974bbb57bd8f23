"""Choosing games, moving through them, and asking for help."""

import json

from playwright.sync_api import expect

from ..widget.positions import CHOICES, NEARLY_WON, STUCK, TRAP, TRAP_MOVE, position


def test_rules_and_a_deal_number_are_chosen_with_a_way_back(lab):
    board = lab.show_game(1)
    board.play("draw")
    board.button("british · deal 1").click()
    expect(board.dialog.locator(".demon-preset")).to_have_count(7)
    board.dialog.get_by_text("$52 a pack").click()
    number = board.dialog.get_by_label("Deal number")
    number.fill("dd")
    number.press("Enter")
    expect(board.dialog.get_by_role("status").last).to_contain_text("dd", ignore_case=True)
    number.fill(" 42 ")
    number.press("Enter")
    expect(board.figure("money")).to_have_text("−$47")
    expect(board.figure("pass")).to_have_text("1 of 1")
    assert lab.value("(board.game.deal, board.game.rules.name)") == (42, "casino")

    board.choose("Rules")
    expect(board.dialog).to_contain_text("You may go through the hand only once.")
    lab.page.keyboard.press("Escape")
    board.button("Back to the last game").click()
    board.wait_for(1)
    assert lab.value("board.game.deal") == 1


def test_any_switch_is_changed_and_the_rules_are_read_before_the_deal(lab):
    board = lab.show_game(1)
    board.choose("Choose a game")
    board.dialog.get_by_text("As PySolFC plays").click()
    board.dialog.get_by_text("Change any rule").click()
    expect(board.dialog).to_contain_text("its last card, or all of itself, but nothing between")
    board.dialog.get_by_label("Cards in the heel").select_option("7")
    expect(board.dialog).to_contain_text("The heel starts with 7 cards")
    forced = board.dialog.get_by_role("combobox", name="Cards go up by themselves")
    forced.select_option("yes")
    board.dialog.get_by_label("There is a grace").select_option("yes")
    expect(board.dialog).to_contain_text("turn one of them off")
    forced.select_option("no")
    board.button("Deal").click()
    expect(board.dialog).to_be_hidden()
    facts = lab.value("(board.game.deal, board.game.rules.name, len(board.position.heel))")
    assert facts == (1, "american, grace=yes, heel_size=7", 7)


def test_new_deal_keeps_to_winnable_deals_once_they_are_chosen(lab):
    board = lab.show_game(1)
    board.choose("Choose a game")
    board.dialog.get_by_label("Kind of deal").select_option("winnable")
    board.button("Deal").click()
    expect(board.message).to_contain_text("is proved winnable")
    board.play("draw")
    board.button("New deal").click()
    expect(board.message).to_contain_text("is proved winnable")


def test_the_timeline_and_the_buttons_move_through_the_game_and_the_plot_follows(lab):
    board = lab.show_game(1, "board.live_plot()")
    plot = lab.page.locator(".demon-plot")
    parts = plot.locator("*").element_handles()
    lab.run("for move in ['draw'] * 12 + ['redeal']: board.play(move)")
    expect(plot).to_have_attribute("data-move-count", "13")
    for button, move_count in [("Undo", 12), ("Restart", 0), ("Redo", 1)]:
        board.button(button).click()
        board.wait_for(move_count)
        expect(plot).to_have_attribute("data-move-count", str(move_count))
    slider = board.root.get_by_role("slider").bounding_box()
    y = slider["y"] + slider["height"] / 2
    lab.page.mouse.move(slider["x"] + 5, y)
    lab.page.mouse.down()
    lab.page.mouse.move(slider["x"] + slider["width"], y, steps=8)
    lab.page.mouse.up()
    board.wait_for(13)
    # Nothing was replaced or added, so nothing can flicker or pile up.
    assert plot.locator("*").count() == len(parts)
    assert lab.page.evaluate("parts => parts.every(part => part.isConnected)", parts)


def test_a_line_is_highlighted_on_the_cards_and_plays_itself_with_a_pause(lab):
    board = lab.show_game(NEARLY_WON)
    lab.run("board.show_line('QH-F QS-F KC-F KD-F KH-F KS-F')")
    expect(board.message).to_have_text("Q♥ from column 1 to its foundation.")
    expect(board.card("QH")).to_contain_class("demon-advised")
    expect(board.pile("foundation-H")).to_contain_class("demon-advised")
    speed = board.root.get_by_label("Speed")
    speed.select_option(label="Slow")
    board.button("Play").evaluate("button => { button.click(); button.click(); }")
    board.wait_for(1)
    lab.page.wait_for_timeout(2000)
    expect(board.title).to_have_text("A line of play · move 2 of 6")
    board.button("Back").click()
    board.wait_for(0)
    speed.select_option(label="Fast")
    board.button("Play").click()
    board.expect_status("won")


def test_a_hint_comes_in_two_steps_and_can_say_draw(lab):
    board = lab.show_game(3, rules="casino")
    board.button("Hint").click()
    expect(board.message).to_contain_text("Look at")
    expect(board.root.locator(".demon-pile.demon-advised")).to_have_count(1)
    board.button("Show the move").click()
    expect(board.button("Play it")).to_be_visible()
    assert board.message.inner_text() == lab.value("demon.hint(board.position.view).reason")

    only_the_hand = position("KC", "KD", "KH", "KS", up="9C 9D 9H 9S", more="grace left: no")
    board = lab.show_game(only_the_hand)
    board.root.press("h")
    expect(board.message).to_have_text("Look at the hand.")
    board.root.press("h")
    board.step("Play it")
    assert set(lab.value("list(map(str, board.game.moves))")) == {"draw"}


def test_a_ranked_move_is_previewed_and_played(lab):
    board = lab.show_game(CHOICES)
    board.choose("Rank the moves")
    rows = board.root.locator(".demon-ranked")
    expect(rows).to_have_count(len(CHOICES.legal_moves()))
    row = rows.filter(has_text="6♦ from the waste")
    row.hover()
    expect(board.card("6D")).to_contain_class("demon-advised")
    row.click()
    board.wait_for(1)
    assert board.cards("foundation-D")[-1] == "6D"


def test_where_did_i_go_wrong_shades_the_plot_and_rewinds(lab):
    board = lab.show_game(TRAP, "board.live_plot()")
    board.play(["draw", TRAP_MOVE, "draw"])
    board.show_solution()
    expect(board.message).to_contain_text("no win from here")
    board.button("Where did I go wrong?").click()
    expect(board.message).to_contain_text("Move 2 (9♠")
    expect(lab.page.locator(".demon-plot").get_by_text("Lost")).to_be_visible()
    board.button("Rewind to move 1").click()
    board.wait_for(1)
    expect(board.title).to_contain_text("A better way")
    expect(lab.show_game(STUCK).button("Where did I go wrong?")).to_be_hidden()


def test_a_board_without_hints_or_undo_offers_neither(lab):
    board = lab.show_game(1, allow_hints=False, allow_undo=False)
    board.play("draw")
    for name in ("Hint", "Show solution", "Undo", "Restart"):
        expect(board.button(name)).to_have_count(0)
    for key, words in [("u", "cannot be taken back"), ("h", "Hints are turned off")]:
        lab.page.keyboard.press(key)
        expect(board.message).to_contain_text(words)


def test_a_game_is_downloaded_loaded_and_copied_as_code(lab, tmp_path):
    board = lab.show_game(42)
    board.play("draw")
    board.choose("Save or load")
    with lab.page.expect_download() as download:
        board.button("Download this game").click()
    text = download.value.path().read_text()
    assert json.loads(text)["moves"] == ["draw"]
    board.button("Copy as code").click()
    expect(board.dialog.get_by_role("status")).to_contain_text("into a cell")
    code = board.dialog.get_by_role("textbox", name="Code that rebuilds").input_value()
    assert lab.show(code).move_count == 1

    board = lab.show_game(1)
    board.choose("Save or load")
    for contents, words in [("<b>notes</b>", "not a saved game"), (" " * 5_000_001, "over 5 MB")]:
        (tmp_path / "wrong.json").write_text(contents)
        board.dialog.locator("[type=file]").set_input_files(tmp_path / "wrong.json")
        expect(board.dialog.get_by_role("status")).to_contain_text(words)
    (tmp_path / "notepad.json").write_text(text, encoding="utf-16", newline="\r\n")
    board.dialog.locator("[type=file]").set_input_files(tmp_path / "notepad.json")
    expect(board.button("british · deal 42")).to_be_visible()


def test_a_row_of_simulate_is_stepped_through_with_its_message_as_text(lab):
    board = lab.show(
        "def clumsy(view):\n"
        "    if view.waste: raise ValueError('<img src=x>')\n"
        "    return 'draw'\n"
        "demon.DemonWidget(demon.simulate([clumsy], deals=[1], progress=False).iloc[0])"
    )
    expect(board.title).to_contain_text("As clumsy played it (error")
    expect(board.title).to_contain_text("<img src=x>")
    board.button("Next").click()
    board.wait_for(1)


def test_a_lost_deal_shows_the_cards_in_the_way_or_else_the_best_line(lab):
    board = lab.show("demon.DemonWidget(4)")
    board.show_solution()
    expect(board.message).to_contain_text("6♠ can never leave the heel")
    expect(lab.page.locator(".demon-obstacles .demon-card")).to_have_count(4)
    expect(board.button("Another deal")).to_be_visible()
    board = lab.show("demon.DemonWidget(20)")
    board.show_solution()
    board.button("Show that line").press("Enter")
    board.button("Next").click()
    expect(board.button("Back")).to_be_enabled()
