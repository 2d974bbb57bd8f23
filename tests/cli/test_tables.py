from pathlib import Path

import pandas
import pytest

import demon_widget
from demon_widget.cli.values import read_deal_numbers

OWN = """
from beside_the_strategy import first_of
print("loading")
def first(view):
    print("thinking")
    return first_of(view.legal_moves())
"""


def test_survey_writes_what_python_gives(demon):
    result = demon("survey", "--deals", "5-8", "--rules", "forced", "--rules", "casino")
    table = demon_widget.survey(range(5, 9), ["forced", "casino"], progress=False)
    assert [(row["rules"], int(row["deal"]), row["verdict"]) for row in result.rows] == list(
        zip(table["rules"], table["deal"], table["verdict"], strict=True)
    )
    assert len(table) == 8 and result.err.count("95% interval") == 2


def test_survey_takes_a_budget_and_can_be_quiet(demon):
    result = demon("survey", "--deals", "24,", "--max-states", 2, "-q")
    assert ([row["verdict"] for row in result.rows], result.err) == (["unknown"], "")


def test_simulate_writes_a_file_of_what_python_gives(demon):
    result = demon("simulate", "random", "greedy", "--deals=4", "--seed=3", "-o", "games.csv")
    assert (result.status, result.out) == (0, "")
    assert "greedy (british): won" in result.err
    table = demon_widget.simulate(["random", "greedy"], range(1, 5), seed=3, progress=False)
    columns = ["strategy", "deal", "won", "score", "move_count", "ended"]
    assert pandas.read_csv("games.csv")[columns].values.tolist() == table[columns].values.tolist()


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_strategy_of_ones_own_cannot_print_into_the_csv(demon, jobs):
    Path("my helper.py").write_text(OWN)
    Path("beside_the_strategy.py").write_text("def first_of(moves): return moves[0]")
    rows = demon("simulate", "my helper.py:first", "--deals=2", "-j", jobs).rows
    assert [(row["strategy"], row["deal"]) for row in rows] == [
        ("my helper.py:first", "1"),
        ("my helper.py:first", "2"),
    ]
    assert all(int(row["move_count"]) > 0 and row["ended"] != "error" for row in rows)


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("3", [1, 2, 3]),
        ("3-3", [3]),
        ("0-1", [0, 1]),
        (" 7 – 9 ", [7, 8, 9]),
        ("7..9", [7, 8, 9]),
        ("7 to 9", [7, 8, 9]),
        ("9, 3;7-9", [9, 3, 7, 8]),
        ("1, 500", [1, 500]),
        ("101 102 103", [101, 102, 103]),
        ("007 008 100", [7, 8, 100]),
        ("10 000", range(1, 10_001)),
        ("10\u202f000", range(1, 10_001)),
        ("10,000", range(1, 10_001)),
        ("990-1 000", range(990, 1001)),
        ("1 000 to 1 500", range(1000, 1501)),
    ],
)
def test_deals_are_read_as_people_type_them(text, deals):
    assert list(read_deal_numbers(text)) == list(deals)


def test_a_strategy_and_a_roster_saved_as_utf_16(demon):
    Path("zoe.py").write_text("def resign(view): print('Zoë')", encoding="utf-16")
    assert demon("simulate", "zoe.py:resign", "--deals=1").rows[0]["printed"] == "Zoë\n"
    Path("class.txt").write_text("Zoë Roy\r\n", encoding="utf-16")
    assert demon("deal-for", "--names=class.txt").rows == demon("deal-for", "Zoë Roy").rows
