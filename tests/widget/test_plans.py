"""A hint's plan on the board: its steps, its words, and the player's own moves beside it."""

import re

import pytest

import demon_widget as demon
from demon_widget.model import PRESETS
from demon_widget.model.position import hidden_cards
from demon_widget.players.judging import judge

from .positions import ONLY_GRACE, TRAP, TRAP_MOVE, turn_hand


def show_plan(page):
    page.do("hint")
    return page.do("hint")["line"]


def test_a_look_through_the_hand_is_one_step_that_shows_each_draw(show):
    board, page = show(319)
    line = show_plan(page)
    assert (line["length"], line["purpose"]) == (1, demon.hint(board.position.view).purpose)
    assert "watch for" in line["purpose"]
    sent = len(page.heard)
    after = page.do("step")
    assert (board.move_count, len(page.heard) - sent) == (12, 2), "one snapshot, and the reply"
    assert [stage["table"]["faceDown"]["hand"] for stage in after["stages"]][:3] == [31, 28, 25]
    assert after["line"]["next"] is None
    assert page.do("step_back")["moveCount"] == 0


@pytest.mark.parametrize("rules", PRESETS)
def test_a_plan_is_kept_to_the_end_and_names_no_card_that_is_hidden(show, rules):
    board, page = show(8, rules)
    for asked in range(1, 7):
        if board.status != "playing":
            break
        purpose, plan = show_plan(page)["purpose"], demon.hint(board.position.view).plan
        for move in plan:
            line = page.do("hint")["line"]
            assert (line["purpose"], line["next"]["text"]) == (purpose, str(move))
            hidden = hidden_cards(board.position.view)
            assert len(hidden) < 2 or not any(
                card.symbol in line["words"] + line["aside"] for card in hidden
            )
            assert page.play([move])["advice"] is None
        assert board.game.hints_used == asked


def test_a_plan_lies_over_another_line_and_gives_it_back(show):
    board, page = show(319)
    board.show_line("draw")
    assert show_plan(page)["purpose"]
    assert page.do("dismiss")["line"]["title"] == "A line of play"


@pytest.mark.parametrize(
    ("deal", "draws", "meaning"), [(319, 12, "The heel is"), (ONLY_GRACE, 0, "The grace lets")]
)
def test_a_term_is_explained_the_first_time_only(show, deal, draws, meaning):
    board, page = show(deal)
    turn_hand(board, draws)
    times = []
    for _ in range(2):
        told = [page.do("hint")["terms"] + page.do("hint")["terms"]]
        while board.step():
            told.append(page.snapshot["terms"])
        times.append(sum(meaning in each for each in told))
        page.do("go_to", move_number=draws)
        page.do("dismiss")
    assert times == [1, 0]


def test_a_players_own_move_is_compared_with_the_hint(show):
    told = {}
    for move in TRAP.legal_moves():
        _, page = show(TRAP)
        assert page.play([move])["advice"] is None, "no hint was asked for"
        page.do("undo")
        page.do("hint")
        advice = page.play([move])["advice"]
        if advice:
            told[judge(TRAP.view, move).judgement] = advice["words"]
    assert "You found it" in told["best"]
    assert all(re.search("as good|small risk", told[kind]) for kind in told.keys() & {"good"})
    assert all("That cuts" in told[kind] for kind in told.keys() - {"best", "good"})
    assert len(told) > 1


def test_a_hint_says_why_it_advises_the_move_that_the_solver_called_losing(show):
    for deal in range(1, 30):
        game = demon.Game(deal, "canfield")
        while move := demon.hint(game.position.view).move:
            game.play(move)
        if demon.review(game).losing_move:
            break
    board, page = show(game)
    assert "would have made that move too" in page.do("review")["advice"]["words"]
    page.do("rewind")
    line = show_plan(page)
    assert line["next"]["text"] == str(board.game.undone[0])
    assert "looked at the hidden cards" in line["aside"]


def test_a_stage_can_be_skipped_as_one(show):
    board, page = show(319)
    board.show_solution()
    headings = []
    while (line := page.snapshot["line"])["next"]:
        headings.append(line["aim"])
        assert page.do("skip_stage")["moveCount"] == line["aimAt"]
    assert board.status == "won" and "no stage" in page.send("skip_stage")["refusal"]
    assert headings[0].startswith(f"Stage 1 of {len(headings)}: Get ")


def test_a_player_can_ask_about_any_legal_move_without_making_it(show):
    board, page = show(TRAP)
    answers = {str(m): page.do("ask_about", move=str(m))["advice"] for m in TRAP.legal_moves()}
    assert answers[demon.hint(TRAP.view).move.notation]["words"].startswith("That is the hint")
    assert "9♠" in answers[TRAP_MOVE]["title"] and "That cuts" in answers[TRAP_MOVE]["words"]
    assert board.move_count == 0 and board.game.hints_used == len(answers)
    assert "refusal" in page.send("ask_about", move="KH-F")
    assert (
        "turned off" in show(TRAP, allow_hints=False)[1].send("ask_about", move="draw")["refusal"]
    )
