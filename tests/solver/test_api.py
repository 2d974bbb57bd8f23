import csv
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import reduce
from pathlib import Path

import pytest

from demon_widget import DemonWidget, Position, solve, start
from demon_widget.model import PRESETS
from demon_widget.solver import api, decide
from demon_widget.solver.api import probe
from demon_widget.solver.decode import decode

from .reference import random_rules, thorough_verdict

pytestmark = pytest.mark.slow

# It takes over a million states to decide.
HARD = start(100040, "british")


def played(position, moves):
    return reduce(Position.play, moves, position)


def known_verdicts(rules):
    with (Path(__file__).parents[1] / "data" / "verdicts.csv").open() as file:
        return [row for row in csv.DictReader(file) if row["rules"] == rules]


@pytest.mark.parametrize("rules", [name for name in PRESETS if name != "american"])
def test_no_verdict_contradicts_the_conformance_data_and_most_deals_are_decided(rules):
    rows = known_verdicts(rules)
    found = [decide(start(int(row["deal"]), rules), 200_000).verdict for row in rows]
    wrong = [
        row
        for row, verdict in zip(rows, found, strict=True)
        if {row["verdict"], verdict} == {"winnable", "unwinnable"}
    ]
    assert wrong == []
    assert len(rows) == 500
    assert found.count("unknown") <= 50


def test_american_wins_each_deal_that_whole_columns_alone_can():
    wins = [row["deal"] for row in known_verdicts("canfield-whole") if row["verdict"] == "winnable"]
    found = [decide(start(int(deal), "american"), 200_000).verdict for deal in wins]
    assert "unwinnable" not in found
    assert found.count("winnable") > 0.98 * len(wins) > 300


def test_a_line_wins_under_any_switches_from_any_point_of_a_game():
    rng, wins = random.Random(2), 0
    for deal in range(150):
        position = start(deal, random_rules(rng))
        for _ in range(rng.choice([0, 5, 20])):
            if moves := position.legal_moves():
                position = position.play(rng.choice(moves))
        found = solve(position, 20_000)
        assert played(position, found.moves).won == (found.verdict == "winnable")
        wins += found.verdict == "winnable"
    assert wins >= 30


def test_a_won_game_is_winnable_in_no_moves():
    won = played(start(2), solve(start(2)).moves)
    assert (solve(won).verdict, solve(won).moves) == ("winnable", ())
    assert probe(won, 10).verdict == "winnable"


def test_a_spurious_win_is_searched_for_again_in_exact_columns(monkeypatch):
    def refuse_abstract(position, path, *, abstract):
        return None if abstract else decode(position, path, abstract=abstract)

    monkeypatch.setattr(api, "decode", refuse_abstract)
    assert played(start(2), solve(start(2)).moves).won


def test_a_path_that_breaks_the_rules_or_falls_short_is_not_decoded():
    assert decode(start(2), [12], abstract=True) is None
    assert decode(start(2), [], abstract=True) is None


@pytest.mark.parametrize("budget", [1, 100, 32_768, 32_769, 70_000, 3e5])
def test_the_search_stops_at_its_budget(budget):
    found = solve(HARD, max_states=budget)
    assert (found.verdict, found.moves, found.states) == ("unknown", (), budget)


def test_the_clock_and_the_stop_event_end_a_search():
    stop = threading.Event()
    stop.set()
    for found in (solve(HARD, max_seconds=1e-6), solve(HARD, stop=stop)):
        assert found.verdict == "unknown"
        assert found.states < 100_000


def test_answers_repeat_whatever_came_before_and_in_any_thread():
    def outcome(deal):
        return replace(solve(start(deal), 60_000), seconds=0)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcome, range(24))) == [outcome(deal) for deal in range(24)]


def test_a_larger_budget_repeats_the_search_of_a_smaller_one():
    for deal in range(1, 30):
        small = decide(start(deal), 100_000)
        if small.verdict != "unknown":
            assert decide(start(deal), 2_000_000).states == small.states


def test_the_quick_order_changes_no_verdict_and_finds_more_wins_on_a_small_budget():
    deals = [start(deal, rules) for deal in range(1, 101) for rules in ("british", "canfield")]
    pairs = [(thorough_verdict(deal, 500), probe(deal, 500, quick=True).verdict) for deal in deals]
    assert all(one == other or "unknown" in (one, other) for one, other in pairs)
    usual, quick = (verdicts.count("winnable") for verdicts in zip(*pairs, strict=True))
    assert quick > usual


@pytest.mark.parametrize("states", [0, -5, 2.5, "many", 10**9, float("inf"), float("nan")])
def test_a_senseless_number_of_states_is_refused(states):
    with pytest.raises(ValueError, match="max_states is a whole number from 1 to 32,000,000"):
        solve(start(1), max_states=states)


@pytest.mark.parametrize("seconds", [0, -1, "2", float("nan")])
def test_a_senseless_time_is_refused(seconds):
    with pytest.raises(ValueError, match="max_seconds is a number above 0"):
        solve(start(1), max_seconds=seconds)


@pytest.mark.parametrize(
    ("wrong", "advice"), [(42, "start"), (None, "a game or a board"), (start(1).view, "sample")]
)
def test_what_cannot_be_solved_is_refused_with_advice(wrong, advice):
    with pytest.raises(TypeError, match=advice):
        solve(wrong)


def test_a_game_or_a_board_is_solved_from_where_it_stands():
    board = DemonWidget(2)
    board.game.play("draw")
    expected = solve(board.game.position).moves
    assert solve(board).moves == solve(board.game).moves == expected != solve(start(2)).moves


def test_deciding_gives_the_verdict_of_solving_and_a_line_that_wins():
    decided, solved = decide(start(2)), solve(start(2))
    assert (decided.verdict, decided.states) == (solved.verdict, solved.states)
    assert DemonWidget(2).game.fork(decided.moves).status == "won"
