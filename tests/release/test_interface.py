import re

import pytest

from .environments import CHECKOUT
from .interface import PACKAGES, RECORD, SHOWN, holds, interface, words_in_code


@pytest.fixture(scope="module")
def lines():
    return set(interface()), set(RECORD.read_text(encoding="utf-8").splitlines())


def test_nothing_public_is_removed_or_changed(lines):
    present, recorded = lines
    assert [line for line in sorted(recorded) if not holds(line, present)] == [], (
        "Users rely on these"
    )


def test_a_signature_may_gain_only_optional_parameters():
    later = ["f(a, *, b=None)", "f(a, b=1, c=2)", "f(a, b)", "f(a, *, b)", "f(ab=1)", "f(b=1, a)"]
    assert [holds("f(a)", {line}) for line in later] == [True, True, False, False, False, False]


def test_everything_public_is_recorded(lines):
    present, recorded = lines
    advice = "If these are to be kept for ever, run: python -m tests.release.interface"
    assert sorted(present - recorded) == [], advice


def test_the_manual_names_everything_that_is_exported():
    exported = {name for package in PACKAGES.values() for name in package.__all__}
    assert sorted(exported - SHOWN) == []


def test_the_manual_names_every_command_and_option(lines):
    page = CHECKOUT / "docs" / "cli.md"
    commands = [line.split()[2:4] for line in lines[0] if line.startswith("$")]
    named = set(re.findall(r"demon ([\w-]+)", page.read_text(encoding="utf-8")))
    assert sorted({name for name, _ in commands} - named) == []
    assert sorted({option for _, option in commands} - words_in_code(page)) == []


def test_a_short_option_is_not_found_inside_a_long_one(tmp_path):
    (tmp_path / "page.md").write_text("Give `--output FILE`, and not -q.")
    assert words_in_code(tmp_path / "page.md") == {"--output", "FILE"}
