"""The coach in the page: a plan, the map of the hand, and the fair review."""

from playwright.sync_api import expect

HASTY_GAME = """
board = demon.DemonWidget(8)
while move := demon.players.book(board.position.view):
    board.play(move)
board
"""


def in_map(board, card):
    return board.panel.locator(f'[data-seen="{card}"]')


def test_a_plan_says_what_it_is_for_and_is_stepped_through(lab):
    board = lab.show_game(319)
    board.root.press("h")
    board.button("Show the move").click()
    expect(board.title).to_contain_text("Look through the hand")
    board.step("Play it")
    assert board.move_count == 12
    board.button("Next hint").click()
    board.button("Show the move").click()
    expect(board.title).to_contain_text(lab.value("demon.hint(board.position.view).purpose"))
    expect(board.root.locator(".demon-terms")).to_contain_text("The heel is")
    plan = lab.value("list(map(str, demon.hint(board.position.view).plan))")
    while board.move_count < 12 + len(plan):
        board.step("Play it")
    assert lab.value("list(map(str, board.game.moves[12:]))") == plan


def test_the_map_draws_to_a_card_by_mouse_and_keys_and_previews_a_play(notebook7):
    board = notebook7.show_game(1)
    expect(board.panel.get_by_role("button", name="not seen")).to_have_count(0)
    board.play(["draw"] * 12)
    expect(in_map(board, "AD")).to_have_accessible_name("ace of diamonds, out of reach")
    in_map(board, "TH").click()
    board.wait_for(15)
    for key in ("ArrowLeft", "Enter"):
        notebook7.page.keyboard.press(key)
    board.wait_for(27)
    assert board.cards("waste")[-1] == "6S"
    board.button("Undo").click()
    board.wait_for(15)

    notebook7.page.mouse.click(*board.card_point("TH"))
    expect(board.panel).to_contain_text("Playing 10♥ brings")
    expect(in_map(board, "TH")).to_have_count(0)
    after_the_gap = notebook7.value("str(board.position.hand[-1])")
    expect(in_map(board, after_the_gap)).to_have_attribute("data-reach", "gained")


def test_the_player_can_switch_the_map_off_for_every_board(notebook7):
    notebook7.show_game(1).choose("Map of the hand")
    board = notebook7.show_game(2)
    expect(board.tab("Moves")).to_have_attribute("aria-selected", "true")
    expect(board.tab("Hand")).to_have_count(0)
    board.choose("Map of the hand")
    expect(board.tab("Hand")).to_have_attribute("aria-selected", "true")


def test_a_review_is_charted_and_a_fault_is_tried_again(lab):
    board = lab.show(HASTY_GAME)
    board.choose("Review my play")
    expect(board.title).to_contain_text("A fair review")
    expect(board.panel.get_by_role("img")).to_have_accessible_name(
        "Chance of a win, %, move by move"
    )
    number, move = lab.value(
        "next((int(row.move_number), row.move) for row in board.annotate().itertuples()"
        " if row.judgement not in ('best', 'good'))"
    )
    board.button(f"Try again at move {number}").click()
    board.wait_for(number - 1)
    expect(board.root.locator(".demon-advised")).to_have_count(0)
    board.play([move])
    expect(board.message).to_contain_text("That cuts")
    board.button("Try again").click()
    board.button("Show the move").click()
    expect(board.button("Play it")).to_be_visible()


def test_no_answer_offers_to_search_longer(lab):
    board = lab.show_game(2)
    expect(board.button("Search longer")).to_be_hidden()
    lab.run("board.show_solution(max_states=1)")
    expect(board.message).to_contain_text("MB of memory")
    board.button("Search longer").click()
    board.step()
    expect(board.button("Search longer")).to_be_hidden()


def test_a_solution_is_played_and_skipped_by_stages_and_a_move_is_asked_about(lab):
    board = lab.show_game(319)
    board.choose("Rank the moves")
    board.root.get_by_role("button", name="Ask about").first.click()
    expect(board.title).to_contain_text("What if you")
    lab.run("board.show_solution()")
    expect(board.title).to_contain_text("Stage 1 of")
    board.button("Play stage").click()
    expect(board.title).to_contain_text("Stage 2 of")
    board.button("Skip stage").click()
    expect(board.title).to_contain_text("Stage 3 of")
    expect(board.button("Pause")).to_be_hidden()
