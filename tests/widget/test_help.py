"""Hints, rankings, solutions, reviews and winnable deals, as the board shows them."""

import threading
import time
from typing import get_args

import pytest

import demon_widget as demon
from demon_widget import solver
from demon_widget.players import CHANCE_LABEL
from demon_widget.solver.winnable import DIFFICULTIES
from demon_widget.widget.protocol import DealKind

from .page import Page
from .positions import CHOICES, NEARLY_WON, STUCK, TRAP, TRAP_MOVE, WINNABLE


@pytest.fixture
def endless_search(monkeypatch):
    """A search that ends only when it is told to stop. The event is set once it has."""
    stopped = threading.Event()

    def solve(position, *budget, stop):
        if stop.wait(60):
            stopped.set()

    monkeypatch.setattr(solver, "solve", solve)
    return stopped


def test_a_hint_names_a_pile_and_then_the_move_and_counts_once(show):
    board, page = show(CHOICES)
    expected = demon.hint(CHOICES.view)
    first = page.do("hint")["advice"]
    assert (first["pile"], first["words"]) == (expected.pile, expected.nudge)
    assert page.snapshot["line"] is None
    assert board.hint() == expected
    assert page.snapshot["line"]["next"]["text"] == str(expected.move)
    assert board.game.hints_used == 1
    while board.step():
        pass
    board.hint()
    assert page.snapshot["advice"]["pile"] and board.game.hints_used == 2


def test_a_hint_in_a_stuck_game_says_so_and_is_not_counted(show):
    board, page = show(STUCK)
    assert "stuck" in page.do("hint")["advice"]["words"]
    assert board.game.hints_used == 0


def test_every_legal_move_is_ranked_under_the_estimates_label(show):
    board, page = show(CHOICES)
    advice = page.do("rank")["advice"]
    ranked = [(row["move"]["text"], row["chance"]) for row in advice["ranking"]]
    assert advice["title"] == CHANCE_LABEL
    assert sorted(move for move, _ in ranked) == CHOICES.legal_moves()
    assert ranked == board.rank_moves()


def test_a_solution_says_that_it_peeks_and_steps_to_a_win(show):
    board, page = show(WINNABLE["british"])
    answer = board.show_solution()
    line = page.snapshot["line"]
    assert "hidden cards" in line["title"] and line["length"] == len(answer.moves)
    stops = [0]
    while board.step():
        stops.append(board.move_count)
    assert (board.status, board.game.moves) == ("won", tuple(answer.moves))
    assert len(stops) < len(answer.moves), "a run of draws is one step"
    while board.step_back():
        stops.pop()
        assert board.move_count == stops[-1]
    assert (stops, board.game.solutions_used) == ([0], 1)


def test_no_win_and_no_answer_are_told_apart(show):
    _, page = show(STUCK)
    assert "proved" in page.do("solve")["advice"]["words"]
    board, page = show(WINNABLE["british"])
    assert board.show_solution(max_states=1).verdict == "unknown"
    assert page.snapshot["advice"]["words"].startswith("No answer")
    assert page.snapshot["advice"]["further"] is None


@pytest.mark.parametrize(("command", "fields"), [("play", {"move": "draw"}), ("dismiss", {})])
def test_the_board_answers_during_a_search_and_stops_it(show, endless_search, command, fields):
    board, page = show(1)
    page.send("solve")
    assert "hidden cards" in page.snapshot["working"]
    assert page.do(command, **fields)["working"] is None
    assert endless_search.wait(30)
    assert (page.do("sync")["advice"], board.game.solutions_used) == (None, 0)


def test_a_search_shows_how_many_positions_it_has_searched(show):
    _, page = show(100040)
    page.send("solve")
    while not page.snapshot["searched"]:
        assert page.snapshot["working"]
        time.sleep(0.01)
        page.send("sync")
    assert page.do("dismiss")["searched"] == 0


def test_an_error_in_a_search_is_shown(show, monkeypatch):
    def solve(position, *budget, stop):
        raise MemoryError("no room")

    monkeypatch.setattr(solver, "solve", solve)
    assert show(1)[1].do("solve")["problems"] == ["The board raised MemoryError: no room"]


def test_a_review_shades_the_plot_and_rewinds_to_a_better_line(show):
    board, page = show(TRAP)
    plot = Page(board.live_plot())
    page.play(["draw", "draw", TRAP_MOVE, "draw"])
    advice = page.do("review")["advice"]
    assert (advice["rewindTo"], plot.snapshot["progress"]["verdicts"]) == (2, "wwwll")
    assert advice["words"].startswith(board.review().summary)
    assert page.do("rewind")["moveCount"] == 2
    while board.step():
        pass
    assert (board.status, plot.snapshot["progress"]["verdicts"]) == ("won", "")


def test_a_game_that_can_still_be_won_has_nowhere_to_rewind_to(show):
    _, page = show(NEARLY_WON)
    page.play("QH-F")
    assert page.do("review")["advice"]["rewindTo"] is None


@pytest.mark.parametrize("kind", ["winnable", "easy"])
def test_a_new_deal_can_be_proved_winnable(show, kind):
    board, page = show(1, allow_hints=False)
    assert "proved winnable" in page.deal(rules="canfield", kind=kind)["advice"]["words"]
    assert board.game.rules.name == "canfield"
    assert demon.solve(board.position).verdict == "winnable"


def test_a_fruitless_hunt_for_a_deal_says_so_and_keeps_the_game(show, monkeypatch):
    monkeypatch.setattr("demon_widget.solver.backend.BUDGETS.deals_to_try", 0)
    board, page = show(1)
    assert "No winnable deal" in page.deal(kind="winnable")["advice"]["words"]
    assert (board.game.deal, page.snapshot["problems"]) == (1, [])


def test_the_board_offers_each_of_the_solvers_difficulties():
    assert ("any", "winnable", *DIFFICULTIES) == get_args(DealKind)


def test_a_hint_that_was_dropped_unseen_was_not_the_first_press(show):
    _, page = show(319)
    page.send("hint")
    was_dropped = page.snapshot["working"]
    page.do("rank")
    assert (page.do("hint")["line"] is None) == bool(was_dropped)


def test_a_game_of_one_pass_ranks_by_the_score_to_expect(show):
    board, page = show(1, "casino")
    best = page.do("rank")["advice"]["ranking"][0]
    assert best["figure"] == f"{board.rank_moves()[0][1]:.1f}" and float(best["figure"]) > 1


def test_a_hint_that_was_closed_starts_again_with_its_nudge(show):
    _, page = show(319)
    nudge = page.do("hint")["advice"]
    page.do("dismiss")
    assert page.do("hint")["advice"] == nudge
