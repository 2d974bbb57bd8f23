"""The board from Python: its arguments, traits and snapshot."""

import random
import re
import threading
from itertools import cycle

import pytest

import demon_widget as demon
from demon_widget.model import PRESETS
from demon_widget.widget.jupyter import snapshot_widget

from .page import Page
from .positions import CHOICES, NEARLY_WON, ONLY_GRACE, STUCK, position, turn_hand


def test_a_board_takes_a_number_a_position_a_game_or_nothing(show):
    game = demon.Game(7, "forced")
    assert show(42, rules="canfield")[0].position == demon.start(42, "canfield")
    assert show(CHOICES)[0].position == CHOICES
    assert show(game)[0].game is game
    assert len({show()[0].game.deal for _ in range(4)}) > 1


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"rule": "forced"}, TypeError, "rule"),
        ({"rules": "klondike"}, demon.NotationError, "choose from british"),
        ({"allow_hints": "no"}, TypeError, "True or False"),
        ({"autosave": True}, TypeError, "names a folder"),
        ({"deal": demon.Game(1), "rules": "forced"}, ValueError, "its own rules"),
    ],
)
def test_a_wrong_argument_is_named(options, error, words):
    with pytest.raises(error, match=words):
        demon.DemonWidget(**options)


def test_traits_follow_clicks_code_and_the_game_itself(show):
    board, page = show(NEARLY_WON)
    seen = []
    board.observe(lambda change: seen.append((change.new, board.move_count)), "score")
    page.play("QH-F")
    board.play("q♠-f")
    board.game.play("KC-F")
    board.undo()
    assert seen == [(47, 1), (48, 2), (49, 3), (48, 2)]
    assert (board.position, page.snapshot["score"]) == (board.game.position, 48)
    page.play("KC-F KD-F KH-F KS-F")
    assert board.status == page.snapshot["status"] == "won"


def test_an_observers_error_is_shown_and_the_game_goes_on(show):
    board, page = show(1)
    board.observe(lambda _: 1 / 0, "move_count")
    positions = []
    board.observe(lambda change: positions.append(change.new), "position")
    page.play("draw draw")
    assert page.snapshot["problems"] == ["An observer raised ZeroDivisionError: division by zero"]
    assert positions == list(board.game.positions[1:])
    assert page.do("clear_problems")["problems"] == []


def test_a_subscribers_error_is_not_taken_for_a_refusal(show):
    board, page = show(1)
    board.game.subscribe(lambda game: game.play("nonsense"))
    assert page.play("draw")["moveCount"] == 1
    assert "An observer raised NotationError" in page.snapshot["problems"][0]


def test_an_observer_may_play(show):
    board, page = show(1)
    counts = []
    board.observe(lambda change: change.new < 4 and board.play("draw"), "move_count")
    board.observe(lambda change: counts.append(change.new), "move_count")
    assert page.play("draw")["moveCount"] == 4
    assert counts == [1, 2, 3, 4]


def test_two_boards_on_one_game_stay_in_step_until_one_is_closed(show):
    first, first_page = show(1)
    second, second_page = show(first.game)
    first_page.play("draw")
    second_page.play("draw")
    assert first_page.snapshot["table"] == second_page.snapshot["table"]
    assert first.move_count == second.move_count == 2
    second.close()
    first.play("draw")
    assert (first.move_count, second.move_count) == (3, 2)


def test_clicks_and_code_on_different_threads_keep_one_game(show):
    board, page = show(1)

    def play_by_code():
        for _ in range(100):
            with board.game.lock:
                turn_hand(board)

    thread = threading.Thread(target=play_by_code)
    thread.start()
    for _ in range(100):
        page.send("play", move="draw")
    thread.join()
    assert page.do("sync")["moveCount"] == board.move_count == len(board.game.moves) >= 100
    assert page.snapshot["problems"] == []


def test_fast_code_is_not_all_sent_but_the_page_and_plot_catch_up(show, monkeypatch):
    monkeypatch.setattr(snapshot_widget, "SENDS_A_SECOND", 0)
    board, page = show(1)
    plot = Page(board.live_plot())
    turn_hand(board, 300)
    assert len(page.heard) == snapshot_widget.BURST
    assert page.do("sync")["moveCount"] == 300
    assert len(plot.snapshot["progress"]["series"][0]["values"]) == 301


@pytest.mark.parametrize("rules", PRESETS)
def test_no_hidden_card_reaches_the_page(show, rules):
    """Two games that differ only in unseen cards send the same messages."""
    rng = random.Random(1)
    game = demon.Game(3, rules)
    for _ in range(25):
        view, heard = game.position.view, []
        for twin in (game.position, view.sample(rng)):
            board, page = show(twin)
            plot = board.live_plot()
            for move in ("7H-F", "AS-1", "2C^2"):
                if move not in view.legal_moves():
                    page.send("play", move=move)
            if len(game.moves) % 8 == 0:
                page.do("hint")
                page.do("hint")
                page.heard.clear()  # How many were sent depends on how long the hint took.
            states = [widget.get_state(widget._together) for widget in (board, plot)]
            sent = f"{states} {page.heard} {board!r} {page.send('picture')['pictures']}"
            heard.append(re.sub(r'[0-9a-f]{32}(-\w{8})?|"clock": [0-9.]+|.serial.: \d+', "", sent))
        assert heard[0] == heard[1]
        if not view.legal_moves():
            break
        game.play(rng.choice(view.legal_moves()))


def test_a_refill_and_forced_moves_come_a_card_at_a_time(show):
    up = "4C 4D 4H 4S"
    _, page = show(position("9D", "TS", "KH", "KD", up=up, heel="QC 6H 5H", rules="british"))
    assert [stage["words"] for stage in page.play("9D-2")["stages"]] == [
        "9♦ from column 1 onto 10♠.",
        "The heel fills the gap: 5♥ to column 1.",
    ]
    _, page = show(position("9D", "TS", "KH", "KD", up=up, heel="QC 6H 5H 8C", rules="forced"))
    stages = page.play("9D-2")["stages"]
    assert [stage["table"]["faceUp"]["foundation-H"][-1] for stage in stages] == [
        *("4H", "4H", "5H", "6H")
    ]
    assert stages[-1]["words"] == "6♥ can go to its foundation, so it must."


def test_the_figures_follow_the_rules(show):
    board, page = show(1, "casino")
    assert [page.snapshot[name] for name in ("money", "passNumber", "passLimit", "graceLeft")] == [
        *(-47, 1, 1, None)
    ]
    board, page = show(1)
    turn_hand(board, 13)
    assert [page.snapshot[name] for name in ("money", "passNumber", "graceLeft")] == [None, 2, True]


def test_stuck_is_not_said_while_the_grace_is_left(show):
    assert show(STUCK)[1].snapshot["status"] == "stuck"
    snapshot = show(ONLY_GRACE)[1].snapshot
    assert (snapshot["status"], snapshot["onlyGraceLeft"]) == ("playing", True)


def test_finishing_is_offered_only_when_the_win_is_certain_from_the_view(show):
    board, page = show(NEARLY_WON)
    assert page.snapshot["canFinish"]
    page.do("finish")
    while board.step():
        pass
    assert board.status == "won"
    assert board.game.hints_used == board.game.solutions_used == 0
    # These hidden cards happen to lie in the right order, but the player cannot know that.
    _, page = show(position("KS", "KH", "KD", "QD", up="9C JD QH QS", heel="KC QC JC TC"))
    assert not page.snapshot["canFinish"]
    assert "not certain" in page.send("finish")["refusal"]


def test_a_line_is_stepped_through_and_dropped_by_any_other_move(show):
    board, page = show(CHOICES)
    board.show_line("6d - f, 9♦-4 draw")
    assert (page.snapshot["line"]["played"], page.snapshot["line"]["length"]) == (0, 3)
    assert board.step() and board.step() and board.step_back()
    assert board.game.moves == ("6D-F",)
    assert page.snapshot["line"]["words"] == "9♦ and the card on it from column 3 onto 10♠."
    assert page.play("9D-4")["line"]["played"] == 2
    assert page.play("5H-1")["line"] is None
    assert not board.step() and not board.step_back()


def test_back_stops_at_the_start_of_the_line(show):
    board, _ = show(1)
    board.play("draw")
    board.show_line(["draw"])
    assert not board.step_back()
    assert board.move_count == 1


def test_a_bad_line_names_its_fault(show, monkeypatch):
    board, page = show(1)
    with pytest.raises(demon.IllegalMoveError, match="Move 2 of this line"):
        board.show_line(["draw", "redeal"])
    with pytest.raises(TypeError, match="A line is a list of moves"):
        board.show_line(None)
    monkeypatch.setattr("demon_widget.model.steps.MAX_MOVES", 50)
    with pytest.raises(ValueError, match="at most 50 moves"):
        board.show_line(cycle(["draw"] * 12 + ["redeal"]))
    assert page.snapshot["line"] is None


def test_a_row_of_simulate_opens_as_a_line(show):
    results = demon.simulate(["greedy"], deals=[5], rules="canfield")
    for row in (results.iloc[0], results, next(results.itertuples())):
        board, page = show(row)
        assert page.snapshot["line"]["title"].startswith("As greedy played it (")
        while board.step():
            pass
        assert (board.score, board.move_count) == (results.score[0], results.move_count[0])


def test_the_live_plot_holds_what_stats_does_through_undo_and_a_new_deal(show):
    board, page = show(CHOICES)
    plot = Page(board.live_plot())

    def agrees():
        table = demon.stats(board.game)[["foundations", "heel", "columns"]]
        series = plot.snapshot["progress"]["series"]
        return [each["values"] for each in series] == table.values.T.tolist()

    page.play("9D-4 6D-F")
    board.undo()
    board.play("5H^2")
    assert agrees() and plot.snapshot["progress"]["graces"] == [2]
    page.deal(9)
    turn_hand(board, 13)
    assert agrees() and plot.snapshot["progress"]["redeals"] == [13]


def test_the_rule_that_keeps_a_card_on_its_foundation_is_named(show):
    assert "have no grace" in show(1, "canfield")[1].snapshot["foundationRule"]
    _, page = show(CHOICES)
    assert "fits neither" in page.snapshot["foundationRule"]
    assert "has been used" in page.play("5H-1")["foundationRule"]


def test_only_the_casinos_sheet_gives_stakes_and_they_are_the_boards(show):
    for rules in PRESETS:
        snapshot = show(1, rules)[1].snapshot
        stakes = [words for words in snapshot["rules"]["sentences"] if "$" in words]
        assert len(stakes) == (rules == "casino") == (snapshot["money"] is not None)
    snapshot = show(1, "casino")[1].snapshot
    assert snapshot["money"] == 5 - 52
    assert re.findall(r"\$?\d+", snapshot["rules"]["sentences"][-1]) == ["$52", "$5", "11", "$208"]
