"""A line on show, as the game moves along it and about it."""

import pytest

from demon_widget import Game
from demon_widget.model.steps import grouped_steps
from demon_widget.widget.lines import Line

from .positions import CHOICES, TRAP, TRAP_MOVE


def shown(snapshot):
    return snapshot["line"] and snapshot["line"] | {"interruptions": None}


@pytest.mark.parametrize("away", ["undo", "restart", "redo"])
def test_a_better_line_outlasts_a_trip_along_the_timeline(show, away):
    board, page = show(TRAP)
    page.play(["draw", "draw", TRAP_MOVE, "draw"])
    page.do("review")
    line = shown(page.do("rewind"))
    assert (page.do(away)["line"] is None) == (away == "redo")
    assert shown(page.do("go_to", move_number=2)) == line
    while board.step():
        pass
    assert board.status == "won"


def test_before_its_start_next_leads_back_to_a_line_and_back_stays_put(show):
    board, page = show(CHOICES)
    page.play("6D-F 9D-4")
    board.show_line("draw")
    line = page.do("restart")["line"]
    assert (line["played"], line["next"]["text"]) == (0, "6D-F")
    assert "starts after move 2" in line["words"] and "6♦ from the waste" in line["words"]
    assert (board.step(), board.step_back(), board.move_count) == (True, False, 1)
    assert (board.step(), board.step(), board.step()) == (True, True, False)
    assert board.game.moves == ("6D-F", "9D-4", "draw")


def test_another_move_ends_a_line_for_good(show):
    board, page = show(CHOICES)
    board.show_line("draw")
    page.play("6D-F")
    assert page.do("undo")["line"] is None


def test_the_words_follow_a_run_of_draws_that_is_played_by_hand():
    game = Game(1).fork(["draw"] * 12)
    line = Line("", game, grouped_steps(game.position, ["redeal", "draw", "draw"]))
    game.subscribe(line.follow)
    assert line.next_step.words == "redeal, then draw until 10♥ shows"
    game.play("redeal")
    assert line.next_step.words == "draw until 10♥ shows"
    game.undo()
    assert line.next_step.words == "redeal, then draw until 10♥ shows"


@pytest.mark.parametrize("command", ["hint", "undo", "restart", "step_back", "code"])
def test_anything_but_next_interrupts_play(show, command):
    board, page = show(1)
    board.show_line("draw draw draw draw")
    before = page.snapshot["line"]["interruptions"]
    page.do("step")
    assert page.do("step")["line"]["interruptions"] == before
    board.play("draw") if command == "code" else page.do(command)
    assert page.snapshot["line"]["interruptions"] > before
