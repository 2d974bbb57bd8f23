import re

import pytest

from .environments import CHECKOUT
from .interface import PACKAGES, RECORD, holds, interface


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


def test_the_reference_names_everything_that_is_exported():
    pages = (CHECKOUT / "docs" / name for name in ("reference.md", "authoring.md"))
    reference = "".join(page.read_text(encoding="utf-8") for page in pages)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", reference))))
    exported = {name for package in PACKAGES.values() for name in package.__all__}
    assert sorted(exported - named) == []


def test_the_manual_names_every_command_and_option(lines):
    manual = (CHECKOUT / "docs" / "cli.md").read_text(encoding="utf-8")
    commands = [line.split() for line in lines[0] if line.startswith("$")]
    words = {f"demon {each[2]}" for each in commands} | {each[3] for each in commands}
    assert sorted(word for word in words if word not in manual) == []
