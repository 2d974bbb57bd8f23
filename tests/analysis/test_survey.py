from pathlib import Path

import pandas

from demon_widget import solve, start, survey
from demon_widget.analysis import winnable_share

KNOWN = pandas.read_csv(Path(__file__).parents[1] / "data" / "verdicts.csv")


def test_rows_are_the_solvers_answers_in_the_order_given():
    table = survey([9, "3", 5], "Canfield", max_states=5000, progress=False)
    answers = [solve(start(deal, "canfield"), max_states=5000) for deal in (9, 3, 5)]
    assert list(table.columns) == ["rules", "deal", "verdict", "states", "seconds"]
    assert table[["rules", "deal", "verdict", "states"]].values.tolist() == [
        ["canfield", deal, answer.verdict, answer.states]
        for deal, answer in zip((9, 3, 5), answers, strict=True)
    ]
    assert table.attrs == {"interrupted": False}


def test_several_rules_agree_with_the_known_verdicts(capsys):
    table = survey(range(1, 21), ["casino", "forced", "casino"], max_states=20_000)
    assert list(table["rules"]) == ["casino"] * 20 + ["forced"] * 20
    both = table.merge(KNOWN, on=["rules", "deal"])
    decided = both[(both["verdict_x"] != "unknown") & (both["verdict_y"] != "unknown")]
    assert len(decided) > 20 and list(decided["verdict_x"]) == list(decided["verdict_y"])
    assert "40/40" in "".join(capsys.readouterr())


def test_no_deals_give_an_empty_table():
    assert winnable_share(survey([], progress=False)).empty
