import pytest

from demon_widget import solve, start, winnable_deal
from demon_widget.model import PRESETS
from demon_widget.solver import decide
from demon_widget.solver.winnable import DIFFICULTIES


@pytest.mark.parametrize("rules", PRESETS)
def test_a_winnable_deal_can_be_won(rules):
    deal = winnable_deal(rules, seed=1)
    assert solve(start(deal, rules)).verdict == "winnable"
    assert winnable_deal(rules, seed=1) == deal


def test_harder_deals_need_more_search():
    for seed in range(3):
        deals = [winnable_deal("british", grade, seed=seed) for grade in DIFFICULTIES]
        easy, medium, hard = (decide(start(deal)).states for deal in deals)
        assert easy < medium < hard


def test_a_difficulty_is_read_as_typed_or_refused():
    assert winnable_deal("canfield", " Easy ", seed=1) == winnable_deal("canfield", "easy", seed=1)
    with pytest.raises(ValueError, match="easy, medium or hard"):
        winnable_deal("canfield", "fiendish")


def test_rules_that_are_never_won_give_a_clear_error():
    with pytest.raises(ValueError, match="No winnable deal was found"):
        winnable_deal("casino, draw_count=3, heel_to_column=no, late_gaps=never", seed=1)
