import math
import random

import pandas
import pytest

from demon_widget.analysis import compare, mean, rate, rule_worth, win_rate, winnable_share
from demon_widget.analysis.estimates import paired_change

from .samples import results_of, verdicts_of


def test_wilsons_interval():
    assert rate(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert rate(0, 20) == pytest.approx((0, 0, 3.8415 / 23.8415), abs=1e-4)
    assert f"{rate(50, 100):.0%}" == "50% (95% interval 40% to 60%)"


@pytest.mark.parametrize(("wins", "games"), [(0, 0), (3, 2), (-1, 5), (0.5, 10)])
def test_an_impossible_rate_is_refused(wins, games):
    with pytest.raises(ValueError, match="A rate needs"):
        rate(wins, games)


def test_the_interval_of_a_mean():
    margin = 2.7764 * math.sqrt(2.5 / 5)
    assert mean([1, 2, 3, 4, 5]) == pytest.approx((3, 3 - margin, 3 + margin), abs=1e-3)
    assert mean([7, 7]) == (7, 7, 7)
    assert math.isnan(mean([7]).low)


@pytest.mark.parametrize(("up", "down"), [(0.02, 0), (0.1, 0.05), (0.3, 0.3)])
def test_the_paired_interval_covers_the_truth(up, down):
    rng, covered = random.Random(1), 0
    for _ in range(1000):
        pairs = rng.choices("+-=", [up, down, 1 - up - down], k=100)
        change = paired_change(pairs.count("+"), pairs.count("-"), 100)
        covered += change.low <= up - down <= change.high
    assert covered >= 935


def test_win_rates_keep_strategies_and_rules_apart():
    results = pandas.concat([results_of(b=[52, 4], a=[2, 4]), results_of("casino", b=[52])])
    table = win_rate(results)
    assert table[["strategy", "rules", "games", "won", "rate", "score"]].values.tolist() == [
        ["b", "british", 2, 1, 0.5, 28],
        ["a", "british", 2, 0, 0, 3],
        ["b", "casino", 1, 1, 1, 52],
    ]
    assert (table["low"][0], table["high"][0]) == rate(1, 2)[1:]


def test_wins_are_compared_on_the_deals_where_they_differ():
    found = compare(results_of(a=[52] * 10 + [3] * 10, b=[52] * 2 + [3] * 18))
    assert (found.games, found.only_first_won, found.only_second_won) == (20, 8, 0)
    assert found.wins.value == 0.4
    assert found.wins_p == pytest.approx(2 / 2**8)
    assert "a is better (p = 0.008)" in str(found)


def test_pairing_finds_a_small_steady_lead_between_strategies_that_never_win():
    weak = list(range(1, 41))
    results = results_of(weak=weak, better=[score + score % 2 for score in weak], other=weak)
    found = compare(results.sample(frac=1, random_state=1), "weak", "better")
    assert found.wins_p == 1 and found.wins.low < 0 < found.wins.high
    assert found.score.value == -0.5 and found.score.high < 0
    assert "cannot tell them apart" in str(found) and "better is better" in str(found)
    assert compare(results, "weak", "other").score_p == 1


def test_only_shared_deals_are_compared():
    assert compare(results_of(a=[5, 6, 52], b=[4, 4])).score.value == 1.5
    with pytest.raises(ValueError, match="no deal in common"):
        compare(pandas.concat([results_of(a=[5]), results_of("casino", b=[5])]))


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="This table has: 'a', 'b'"):
        compare(results_of(a=[1], b=[2]), "a", "c")
    with pytest.raises(ValueError, match=r"simulate\(\) returns"):
        win_rate(verdicts_of({"british": "W"}))
    with pytest.raises(TypeError, match=r"survey\(\) returns"):
        winnable_share([])


def test_unknown_deals_are_counted_both_ways():
    (row,) = winnable_share(verdicts_of({"british": "WWWWWWLLL?"})).itertuples()
    assert (row.deals, row.winnable, row.unwinnable, row.unknown) == (10, 6, 3, 1)
    assert (row.at_least, row.at_most) == (0.6, 0.7)
    assert (row.low, row.high) == (rate(6, 10).low, rate(7, 10).high)


def test_what_a_rule_is_worth():
    verdicts = verdicts_of({"british": "WWWWLL??WL", "canfield": "WLLWLW?L??"})
    (row,) = rule_worth(verdicts).itertuples()
    assert (row.deals, row.decided, row.gained, row.lost) == (10, 6, 1, 2)
    assert row.change == pytest.approx(-1 / 6)
    assert (row.at_least, row.at_most) == pytest.approx((0.3 - 0.7, 0.6 - 0.5))
    assert row.low < row.at_least and row.at_most < row.high
    with pytest.raises(ValueError, match="no deals under casino"):
        rule_worth(verdicts, "casino")


def test_a_stricter_rule_cannot_gain_an_unknown_deal_nor_a_looser_one_lose_it():
    verdicts = {"british": "WWWL??W?L?", "british, grace=no": "WL?LW?LL?L"}
    stricter = rule_worth(verdicts_of(verdicts)).iloc[0]
    looser = rule_worth(verdicts_of(verdicts), "british, grace=no").iloc[0]
    assert (stricter["at_least"], stricter["at_most"]) == (-0.6, -0.2)
    assert (looser["at_least"], looser["at_most"]) == (0.2, 0.6)
    assert stricter["high"] == looser["low"] == 0
