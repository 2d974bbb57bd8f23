import random

import numpy
import pandas
import pytest

from demon_widget import NotationError, Rules, View, simulate, start
from demon_widget.analysis import compare, replay, write_csv
from demon_widget.model import PRESETS

from .samples import recorded_game


def quietly(*given, **options):
    return simulate(*given, progress=False, **options)


def following(game):
    moves = iter(game.moves)
    return lambda view: next(moves)


def test_every_strategy_plays_the_same_deals():
    def first(view):
        assert type(view) is View
        return view.legal_moves()[0]

    results = quietly([first, " Greedy"], range(1, 4), "canfield")
    assert list(results["strategy"]) == ["first"] * 3 + ["greedy"] * 3
    assert list(results["deal"]) == [1, 2, 3] * 2
    assert set(results["rules"]) == {"canfield"}
    assert set(results["ended"]) <= {"won", "stuck", "stalled", "resigned"}
    assert compare(results, first, "greedy").games == 3


@pytest.mark.parametrize(("deal", "ended", "score"), [(52, "won", 52), (1, "stuck", 7)])
def test_a_row_records_how_the_game_ended(deal, ended, score):
    game = recorded_game(deal)
    (row,) = quietly(following(game), [deal]).itertuples()
    assert (row.ended, row.score, row.won, row.message) == (ended, score, score == 52, "")
    assert row.move_count == [position.status for position in game.positions].index(ended)


@pytest.mark.parametrize("rules", [*PRESETS, "british, passes=2", "forced, draw_count=1"])
def test_a_game_ends_exactly_where_the_model_and_the_rules_say(rules):
    def tally(position):
        return position.score, len(position.heel), len(position.hand + position.waste)

    for row in quietly("random", range(1, 9), rules).itertuples():
        *earlier, last = positions = replay(row).positions
        assert {position.status for position in earlier} == {"playing"}
        assert last.status == ("playing" if row.ended == "stalled" else row.ended)
        if row.ended == "stalled":
            assert [tally(position) for position in positions].count(tally(last)) >= 101
            assert len(positions) == 101 or tally(positions[-102]) != tally(last)


def test_names_come_from_a_mapping_and_are_never_shared():
    named = quietly({"mine": lambda view: None, "theirs": "greedy"}, [1])
    assert list(named["strategy"]) == ["mine", "theirs"]
    twins = quietly([lambda view: None, lambda view: 3], [1])
    assert twins[["strategy", "ended"]].values.tolist() == [
        ["lambda", "resigned"],
        ["lambda (2)", "illegal"],
    ]


def test_the_seed_fixes_each_game_whatever_else_is_in_the_run():
    def by_numpy(view):
        return view.legal_moves()[numpy.random.randint(len(view.legal_moves()))]

    for strategy in ("random", lambda view: random.choice(view.legal_moves()), by_numpy):
        moves = list(quietly(strategy, [1, 2, 2], seed=1)["moves"])
        assert quietly(["greedy", strategy], [2], seed=1)["moves"][1] == moves[1] != moves[2]
        assert list(quietly(strategy, [1, 2, 2], seed=2)["moves"]) != moves


def test_the_users_own_random_numbers_are_left_alone():
    before = random.getstate(), numpy.random.get_state()[1].tolist()
    quietly(lambda view: random.choice(view.legal_moves()), [1])
    assert (random.getstate(), numpy.random.get_state()[1].tolist()) == before


def test_any_row_can_be_replayed_even_from_a_csv_file(tmp_path):
    rules = [*PRESETS, Rules().replace(passes=2)]
    results = quietly(["random", lambda view: None], [3, 2**64 - 1], rules)
    write_csv(results, tmp_path / "results.csv")
    for table in (results, pandas.read_csv(tmp_path / "results.csv")):
        for row in table.itertuples():
            game = replay(row)
            assert (game.deal, game.rules.name) == (row.deal, row.rules)
            assert (game.score, len(game.moves)) == (row.score, row.move_count)
    assert replay(results.iloc[1]).moves == replay(results[1:2]).moves
    with pytest.raises(ValueError, match=r"results\.iloc"):
        replay(results)


def test_a_position_can_stand_for_a_deal():
    position = recorded_game(71, "forced", moves=20).position
    results = quietly("greedy", [position, 5])
    assert list(results["rules"]) == ["forced", "british"]
    assert replay(results.iloc[0]).start == position
    with pytest.raises(ValueError, match="its own rules"):
        quietly("greedy", [position], "casino")


@pytest.mark.parametrize(
    ("given", "options", "error", "words"),
    [
        (("gredy", [1]), {}, ValueError, "choose from .*greedy"),
        ((start(1).legal_moves()[0], [1]), {}, TypeError, "no brackets"),
        (([], [1]), {}, ValueError, "at least one"),
        (("greedy", 100), {}, TypeError, r"range\(1, 101\)"),
        (("greedy", [1, -1]), {}, NotationError, "from 0 to"),
        (("greedy", range(2**64)), {}, ValueError, "at most 10,000,000"),
        (("greedy", [1], "britsh"), {}, NotationError, "no rules called"),
        (("greedy", [1]), {"n_jobs": 0}, ValueError, "number of workers"),
        (("greedy", [1]), {"max_move_seconds": 0}, ValueError, "above zero"),
    ],
)
def test_a_mistake_in_the_call_is_refused_before_any_game(given, options, error, words):
    with pytest.raises(error, match=words):
        quietly(*given, **options)


def test_the_bar_and_the_first_fault_are_shown_unless_turned_off(capsys):
    quietly(lambda view: 1 / 0, [1, 2])
    assert capsys.readouterr() == ("", "")
    simulate(lambda view: 1 / 0, [1, 2])
    shown = "".join(capsys.readouterr())
    assert "2/2" in shown and "failed in 2 of its games" in shown and "ZeroDivisionError" in shown
