"""The presets, and rules as people type them."""

import dataclasses

import pytest

from demon_widget.model import PRESETS, NotationError, Rules


def test_the_presets():
    yes, no = True, False
    assert {name: dataclasses.astuple(rules) for name, rules in PRESETS.items()} == {
        "british": (yes, yes, "never", no, yes, yes, yes, 3, None),
        "british-easy": (yes, yes, "waste", no, yes, yes, yes, 3, None),
        "forced": (no, no, "any", yes, no, no, yes, 3, None),
        "canfield": (yes, yes, "any", no, no, no, no, 3, None),
        "canfield-whole": (no, yes, "waste", no, no, no, no, 3, None),
        "casino": (no, yes, "waste", no, no, no, no, 1, 1),
    }
    assert [rules.name for rules in PRESETS.values()] == list(PRESETS)
    assert len({tuple(rules.describe()) for rules in PRESETS.values()}) == 6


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
        ("forced, grace=yes", "grace cannot be used with forced_foundations"),
    ],
)
def test_what_are_not_rules(text, words):
    with pytest.raises(NotationError, match=words):
        Rules.of(text)


def test_a_misspelt_switch_is_named():
    with pytest.raises(TypeError, match="'grase' is not a switch: choose from partial_runs"):
        Rules().replace(grase=False)
