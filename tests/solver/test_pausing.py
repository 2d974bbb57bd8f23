"""Work that is paused at every chance gives the same answers, and repeats no search."""

import math
from functools import partial

import pytest

import demon_widget as demon
from demon_widget.analysis.annotation import judge_moves
from demon_widget.players.monte_carlo.memory import forget
from demon_widget.solver import driver, pausing, warm_up
from demon_widget.solver.pausing import Effort, Paused

from ..hosts.workloads import HARD_DEAL, HARD_RULES, played_by_the_book

HARD = demon.start(HARD_DEAL, HARD_RULES)


def line_and_states(position, budget):
    answer = demon.solve(position, budget)
    return answer.verdict, answer.states, answer.moves


WORK = {
    "a long search": partial(line_and_states, HARD, 300_000),
    "a win": partial(line_and_states, demon.start(2), None),
    "a review": lambda: demon.review(played_by_the_book(3, "british")),
    "a hunt": partial(demon.winnable_deal, "forced", "hard", seed=1),
    "a hint": lambda: demon.hint(played_by_the_book(3, "british", 20).position.view),
    "a fair review": lambda: judge_moves(played_by_the_book(3, "forced", 4), False, None),
    "playouts": lambda: judge_moves(played_by_the_book(3, "casino", 9), False, None),
}


@pytest.mark.parametrize("name", WORK)
def test_pausing_changes_neither_the_answer_nor_the_states_searched(name, monkeypatch):
    warm_up()
    forget()
    unpaused = Effort()
    expected = unpaused.take_turn(WORK[name], math.inf)
    forget()
    effort, turns = Effort(), 0
    # On this clock, a turn is over as soon as it has made any progress.
    monkeypatch.setattr(pausing, "perf_counter", lambda: 0 if effort.deadline == math.inf else 1)
    while True:
        turns += 1
        assert turns < 5000
        try:
            found = effort.take_turn(WORK[name], 0)
            break
        except Paused:
            effort.deadline = math.inf
            demon.solve(demon.start(4), 50)  # A cell may use the solver between turns.
    assert (found, effort.states) == (expected, unpaused.states)
    assert turns > 2


def test_dropped_work_ends_although_it_takes_no_stop_event():
    forget()
    with pytest.raises(Paused):
        Effort(is_dropped=lambda: True).take_turn(WORK["a hint"], math.inf)


def test_a_search_that_is_refused_memory_is_undecided_and_says_why(monkeypatch):
    def refuse(_size, _bits):
        raise MemoryError

    warm_up()
    monkeypatch.setattr(driver, "BACKEND", driver.BACKEND._replace(zeros=refuse))
    with pytest.warns(RuntimeWarning, match="short of its budget: there is no more memory"):
        assert demon.solve(HARD).verdict == "unknown"
