"""Games played to the end, by each means."""

from playwright.sync_api import expect

import demon_widget as demon
from demon_widget.model.steps import grouped_steps

from ..widget.positions import WINNABLE

PLOT = "board.live_plot()"


# A whole deal, stacked to be quickly won once a card and then a run have changed columns.
SHORT_DEAL = (
    "4D 4C 3S 3H 3D 3C 2S 2H 2D 2C AS AH AD | AC | KS QH JC TD | "
    "5C 4S 4H 5S 5H 5D 6H 6D 6C 7D 7C 6S 8C 7S 7H 8S 8H 8D 9H 9D 9C TH TC 9S JH JD TS "
    "QD QC JS KD KC QS KH"
)


def short_win():
    game = demon.Game(SHORT_DEAL)
    game.play("JC-2")
    game.play("QH-1")
    while not game.position.won:
        going_up = (move for move in game.position.legal_moves() if move.target == "foundation")
        game.play(next(going_up, "draw"))
    return game.moves


def winning_line(rules):
    return demon.solve(demon.start(WINNABLE[rules], rules)).moves


def expect_a_win(notebook, board, words="You beat the Demon!"):
    board.expect_status("won")
    expect(board.root.get_by_text(words)).to_be_visible()
    assert notebook.value("board.score") == 52


def test_a_british_game_is_won_by_clicks_and_the_plot_follows(lab):
    board = lab.show_game(WINNABLE["british"], PLOT)
    plot = lab.page.locator(".demon-plot")
    line = winning_line("british")
    board.play(line[:30])
    expect(plot).to_have_attribute("data-move-count", "30")
    board.play(line[30:])
    expect_a_win(lab, board)
    expect(plot).to_have_attribute("data-score", "52")


def test_a_forced_game_is_won_with_next_and_the_plot_follows(lab):
    board = lab.show_game(WINNABLE["forced"], PLOT, rules="forced")
    line = winning_line("forced")
    board.show_solution()
    expect(board.title).to_contain_text("The solver looks at hidden cards. Stage 1 of")
    played = 0
    for step in grouped_steps(demon.start(WINNABLE["forced"], "forced"), line):
        board.button("Next").click()
        played += len(step.moves)
        expect(board.root).to_have_attribute("data-move-count", str(played))
    expect_a_win(lab, board, "You won with the solver's help")
    expect(lab.page.locator(".demon-plot")).to_have_attribute("data-score", "52")


def test_a_game_is_won_by_dragging(host):
    board = host.show_game(SHORT_DEAL)
    board.play(short_win(), by="drag")
    expect_a_win(host, board)


def test_a_game_is_won_by_keyboard_alone(host):
    board = host.show_game(SHORT_DEAL)
    host.cells.first.focus()
    for _ in range(30):
        host.page.keyboard.press("Tab")
        if board.root.evaluate("board => board.contains(document.activeElement)"):
            break
    board.play(short_win(), by="keys")
    expect_a_win(host, board)


def test_following_the_hints_ends_a_game(lab):
    board = lab.show_game(WINNABLE["forced"], rules="forced")
    # Each hint takes the page a second, and tests/players has whole games of them.
    opening = list(map(str, winning_line("forced")[:-20]))
    lab.run(f"for move in {opening}: board.play(move)")
    board.wait_for(len(opening))
    board.button("Hint").click()
    expect(board.message).to_contain_text("Look at")
    while board.root.get_attribute("data-status") == "playing":
        lab.page.keyboard.type("hh")
        board.step("Play it")
    assert lab.value("board.status") in ("won", "stuck")
    assert 0 < lab.value("board.game.hints_used") < board.move_count - len(opening)
