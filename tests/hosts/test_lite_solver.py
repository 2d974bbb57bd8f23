"""The solver as WebAssembly, in a real browser: its answers, its memory, the board and lessons."""

import re
from collections import Counter
from functools import partial

import pytest
from playwright.sync_api import expect

from demon_widget import review
from demon_widget.model import PRESETS

from ..classroom.one_deal import NAMES, played
from ..course.lessons import LESSONS, exercises_of
from . import workloads
from .lite_kernel import lite_notebook, solved_cells
from .workloads import HARD_DEAL, HARD_RULES

NEED_A_LARGE_LIBRARY = {"judge_bet", "gains", "pile_chart", "refit", "my_weights"}


@pytest.fixture(scope="module")
def lite(browser, site, tmp_path_factory):
    with lite_notebook(browser, site, tmp_path_factory.mktemp("lite")) as notebook:
        yield notebook


def same_in_both(lite, work, *arguments):
    here = work(*arguments)
    assert lite.call(work, *arguments) == here
    return here


def test_verdicts_state_counts_and_lines_are_the_desktops(lite):
    answers = [
        answer
        for rules in (*PRESETS, "british, passes=3, late_gaps=any, draw_count=1")
        for answer in same_in_both(lite, workloads.solutions, range(1, 9), rules, 300_000)
    ]
    answers += same_in_both(lite, workloads.solutions, [HARD_DEAL], HARD_RULES, 300_000)
    assert {verdict for verdict, _, _ in answers} == {"winnable", "unwinnable", "unknown"}


@pytest.mark.parametrize("rules", ["british", "forced", "casino"])
def test_hints_are_the_desktops(lite, rules):
    assert len(same_in_both(lite, workloads.hints, [2], rules, 6)) == 6


def test_a_search_that_would_pass_the_cap_on_memory_stops_and_says_so(lite):
    lite.run(f"""
import warnings
from demon_widget.solver import driver
usual, driver.BACKEND = driver.BACKEND, driver.BACKEND._replace(max_bytes=20e6)
with warnings.catch_warnings(record=True) as said:
    answer = demon.solve(demon.start({HARD_DEAL}, {HARD_RULES!r}), 32_000_000)
driver.BACKEND = usual""")
    verdict, states, words = lite.value("(answer.verdict, answer.states, str(said[0].message))")
    assert (verdict, lite.value("usual.max_bytes")) == ("unknown", 10**9)
    assert 100_000 < states < 20e6 / 56
    assert words == "The search stopped short of its budget: it may take only 20 MB here."


def test_a_long_search_shows_progress_and_the_board_answers_meanwhile(lite):
    # With this budget the search outlasts the test, on any machine.
    lite.run("from demon_widget.solver.backend import BUDGETS; BUDGETS.solve *= 4")
    board = lite.show_game(HARD_DEAL, rules=HARD_RULES)
    progress = board.root.get_by_text(re.compile(r"Positions searched: [\d,]{7,}"))
    for interrupt in (board.button("Stop").click, partial(board.play, "draw")):
        board.show_solution()
        expect(progress).not_to_have_text(progress.inner_text())
        lite.run("effort = board._help.search[1].effort")
        interrupt()
        expect(board.button("Stop")).to_be_hidden()
        states = lite.value("effort.states")
        lite.page.wait_for_timeout(300)
        assert lite.value("effort.states") == states < 8_000_000
        expect(board.silence).to_be_empty()
    assert lite.value("(board.move_count, board.game.solutions_used)") == (1, 0)
    lite.run("BUDGETS.solve //= 4")


def test_both_reviews_on_the_board_are_the_desktops_and_need_no_pandas(lite):
    with_hindsight, fair = workloads.reviews(3, "british", 30)
    lite.run("forget(); board = demon.DemonWidget(played_by_the_book(3, 'british', 30))")
    board = lite.show("board")
    board.choose("Review my play")
    expect(board.message).to_have_text(fair)
    board.button("Second opinion").click()
    board.button("Show it").press("Enter")
    expect(board.message).to_contain_text(with_hindsight)


def test_the_pool_finds_the_desktops_losing_moves(lite):
    games = [played(name, seed) for seed, name in enumerate(NAMES[:8])]
    lost_at = Counter(filter(None, (review(game).first_unwinnable for game in games)))
    ((move, count),) = lost_at.most_common(1)
    codes = " ".join(game.to_code() for game in games)
    lite.set_cells(f"course.pool({codes!r})")
    lite.run_all()
    headline = lite.page.locator(".demon-pool strong")
    expect(headline).to_have_text(f"Move {move} lost the win in {count} of 8 games")


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_solved_lesson_passes_each_check_that_needs_no_large_library(lite, lesson):
    passed = lite.call(workloads.lesson, solved_cells(lesson), lesson >= "03")
    assert set(passed) == {each.name for each in exercises_of(lesson)} - NEED_A_LARGE_LIBRARY


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True: view.legal_moves()",
        "split = lambda n: n and split(n - 1) + split(n - 1); split(99)",
        "while True:\n        try:\n            while True: pass\n        except: pass",
    ],
)
def test_a_strategy_that_never_returns_is_stopped(lite, body):
    lite.run(f"""
from demon_widget.execution.referee import play_episode
def endless(view):
    return book(view) if len(view.hand) > 30 else stuck(view)
def stuck(view):
    {body}
outcome = play_episode(endless, demon.start(1), 0, 0.2)""")
    assert lite.value("outcome.timed_out and outcome.move_count") > 0
