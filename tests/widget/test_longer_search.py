"""Where the board has no answer, it offers a longer search. Tiny budgets make any deal hard."""

import psutil
import pytest

import demon_widget as demon
from demon_widget import solver
from demon_widget.solver.backend import BUDGETS
from demon_widget.widget.help import longer_search

from .positions import TRAP, TRAP_MOVE, WINNABLE


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    monkeypatch.setattr(BUDGETS, "solve", 2)
    monkeypatch.setattr(BUDGETS, "review_rounds", (1,))
    monkeypatch.setattr(BUDGETS, "solve_with_a_clock", 1_000_000)


def test_no_answer_offers_a_longer_search_that_states_its_memory_and_counts_once(show):
    board, page = show(WINNABLE["british"])
    assert page.send("take_offer")["refusal"] == "No further help is on offer."
    words = page.do("solve")["advice"]["words"]
    assert words.startswith("No answer") and page.snapshot["helpOnOffer"]
    assert words.endswith(f"1,000,000 positions, in up to {BUDGETS.bytes_per_state} MB of memory.")
    assert page.do("take_offer")["line"] and not page.snapshot["helpOnOffer"]
    while board.step():
        pass
    assert (board.status, board.game.solutions_used) == ("won", 1)


def test_a_longer_search_shows_its_limit_and_can_be_stopped(show, monkeypatch):
    _, page = show(WINNABLE["british"])
    page.do("solve")
    monkeypatch.setattr(solver, "solve", lambda position, *budget, stop: stop.wait(60))
    page.send("take_offer")
    assert page.snapshot["working"] and page.snapshot["searchLimit"] == 1_000_000
    stopped = page.do("dismiss")
    assert (stopped["working"], stopped["searchLimit"], stopped["problems"]) == (None, None, [])


@pytest.mark.parametrize(("command", "fields"), [("play", {"move": "draw"}), ("dismiss", {})])
def test_the_offer_goes_with_its_message(show, command, fields):
    _, page = show(WINNABLE["british"])
    page.do("solve")
    assert not page.do(command, **fields)["helpOnOffer"]


def test_the_longest_search_offers_no_other(show, monkeypatch):
    monkeypatch.setattr(BUDGETS, "solve_with_a_clock", 5)
    _, page = show(WINNABLE["british"])
    page.do("solve")
    assert "after 5 positions" in page.do("take_offer")["advice"]["words"]
    assert not page.snapshot["helpOnOffer"]


def test_an_undecided_review_can_search_longer(show, monkeypatch):
    _, page = show(TRAP)
    page.play(["draw", "draw", TRAP_MOVE, "draw"])
    assert "undecided" in page.do("review")["advice"]["words"]
    monkeypatch.setattr(BUDGETS, "solve", 100_000)
    assert page.do("take_offer")["verdicts"] == "wwwll"
    assert not page.snapshot["helpOnOffer"]


def test_a_review_refuses_a_budget_that_solve_would():
    with pytest.raises(ValueError, match="max_states is a whole number"):
        demon.review(demon.Game(2), max_states=0)


def test_a_fruitless_hunt_for_a_deal_can_go_on(show, monkeypatch):
    _, page = show(1, allow_hints=False)
    with monkeypatch.context() as patch:
        patch.setattr(BUDGETS, "deals_to_try", 0)
        assert page.deal(kind="winnable")["helpOnOffer"]
    assert "proved winnable" in page.do("take_offer")["advice"]["words"]


@pytest.mark.parametrize("limited_by", ["hub", "container"])
def test_the_offer_fits_the_hosts_limit_on_memory(monkeypatch, tmp_path, limited_by):
    def offer(spare):
        limit = str(int(psutil.Process().memory_info().rss + longer_search.RESERVE_BYTES + spare))
        (tmp_path / "limit").write_text(limit if limited_by == "container" else "max\n")
        monkeypatch.setenv("MEM_LIMIT", limit if limited_by == "hub" else "")
        return longer_search.longer_than(100_000)

    monkeypatch.setattr(longer_search, "LIMIT_FILES", [tmp_path / "limit"])
    assert offer(500_000 * BUDGETS.bytes_per_state).states == 500_000
    assert offer(-1e8) == (0, " There is too little memory here to search for longer.")
