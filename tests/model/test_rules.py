"""The presets, and rules as people type them."""

import dataclasses

import pytest

from demon_widget.model import PRESETS, NotationError, Rules


def test_the_presets():
    yes, no = True, False
    assert {name: dataclasses.astuple(rules) for name, rules in PRESETS.items()} == {
        "british": (yes, yes, "never", no, yes, yes, yes, 3, None, 13),
        "british-easy": (yes, yes, "waste", no, yes, yes, yes, 3, None, 13),
        "forced": (no, no, "any", yes, no, no, yes, 3, None, 13),
        "canfield": (yes, yes, "any", no, no, no, no, 3, None, 13),
        "canfield-whole": (no, yes, "waste", no, no, no, no, 3, None, 13),
        "casino": (no, yes, "waste", no, no, no, no, 1, 1, 13),
        "american": ("foot", yes, "any", no, no, no, yes, 3, None, 13),
    }
    assert [rules.name for rules in PRESETS.values()] == list(PRESETS)
    assert len({tuple(rules.describe()) for rules in PRESETS.values()}) == 7


def test_rules_as_typed():
    assert Rules.preset(" British Easy ") == Rules.preset("british_easy") == PRESETS["british-easy"]
    assert Rules.of("British, Late Gaps = any, grace=off, passes=2,") == Rules(
        late_gaps="any", grace=False, passes=2
    )
    assert Rules.of("casino, passes=no limit").passes is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("britsh", "no rules called 'britsh': choose from british, "),
        ("british, grase=no", "'grase' is not a switch"),
        ("british, grace=maybe", "True or False"),
        ("british, late_gaps=no", "never, waste or any"),
        ("british, draw_count=2", "1 or 3"),
        ("british, passes=0", "from 1 to 1000"),
        ("british, passes=yes", "from 1 to 1000"),
        ("british, heel_size=16", "from 7 to 15"),
        ("british, draw_count=yes", "1 or 3"),
        ("british, partial_runs=1", "True, False or foot"),
        ("forced, grace=yes", "grace cannot be used with forced_foundations"),
    ],
)
def test_what_are_not_rules(text, words):
    with pytest.raises(NotationError, match=words):
        Rules.of(text)


def test_a_misspelt_switch_is_named():
    with pytest.raises(TypeError, match="'grase' is not a switch: choose from partial_runs"):
        Rules().replace(grase=False)


def test_a_new_preset_renames_no_rules_that_games_were_saved_under():
    old = "forced, heel_to_column=yes, forced_foundations=no"
    assert Rules.of(old).name == old
    assert Rules.of("canfield, partial_runs=foot, build_on_base=yes").name == "american"
