from dataclasses import replace
from pathlib import Path

import pandas
from hypothesis import given, settings

from demon_widget import Rules, solve, start, survey
from demon_widget.analysis import winnable_share

from ..model.positions import games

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


CHANGES = [
    *({switch: True} for switch in ("partial_runs", "heel_to_column", "build_on_base")),
    *({"late_gaps": gaps} for gaps in ("never", "waste", "any")),
    *({"last_two_singly": singly} for singly in (True, False)),
    *({"draw_count": count} for count in (1, 3)),
    *({"passes": passes} for passes in (None, 1, 3)),
    {"grace": False},
    {"partial_runs": "foot"},
]


@settings(max_examples=30)
@given(games)
def test_a_game_can_be_copied_under_any_rules_that_its_own_are_within(game):
    for change in CHANGES:
        loose = game.rules.replace(forced_foundations=False, **change)
        if not game.rules.is_within(loose):
            continue
        copy = replace(game.start, rules=loose, grace_left=loose.grace)
        copy = replace(copy, passes_left=loose.passes and loose.passes - 1)
        for position, move in zip(game.positions, game.moves, strict=False):
            for step in position.steps(move):
                if step.kind != "refill":
                    copy = copy.play(step.move)
                while len(copy.hand) > len(step.position.hand):
                    copy = copy.play("draw")
        assert (copy.columns, copy.waste) == (game.position.columns, game.position.waste)


def test_which_presets_are_within_which():
    names = ["british", "british-easy", "forced", "canfield", "canfield-whole", "casino"]
    assert {
        (strict, loose)
        for strict in names
        for loose in names
        if strict != loose and Rules.of(strict).is_within(Rules.of(loose))
    } == {
        ("british", "british-easy"),
        ("canfield-whole", "british-easy"),
        ("canfield-whole", "canfield"),
    }
