import hashlib
import json
from datetime import date, timedelta

import pytest

from demon_widget import Rules, start
from demon_widget.model import PRESETS
from demon_widget.model.daily import DAILY_DEALS, deal_of_the_day
from demon_widget.solver import decide

DAY = date(2027, 1, 31)


def test_a_date_names_the_same_deal_for_ever():
    lists = json.loads(DAILY_DEALS.read_bytes())
    digest = hashlib.sha256(repr((lists["usual"], lists["casino"])).encode()).hexdigest()
    assert digest.startswith("36310dc60effb7bf")
    assert deal_of_the_day(DAY, Rules()) == 102685
    assert deal_of_the_day(DAY, Rules.of("casino")) == 376090


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_month_of_deals_are_all_different_and_can_be_won(rules):
    deals = {deal_of_the_day(DAY + timedelta(days), rules) for days in range(31)}
    assert [decide(start(deal, rules)).verdict for deal in deals] == ["winnable"] * 31
