"""A student's own deal."""

import hashlib

import numpy
import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.course.personal import plain_game
from demon_widget.model import PRESETS

CASINO = (
    "3C 5D QH QS 9C TC 6D JD TD 4S 6C 7D 8S | 9S | 4C QD KC 2H | 9H AC 5C KH 3H 8C JH 2C QC 6S 2S "
    "7S 3S JS 6H 7H JC AD 5S 9D 5H AS 8D 7C 3D 4D 2D TS 4H AH KS TH KD 8H"
)


@pytest.mark.parametrize(
    ("student", "rules", "deal"),
    [
        ("Ada", "british", 594615629),
        ("Zoë", "british", 236566676),
        (123, "british", 518670650),
        ("Ada", "canfield", 595949730),
        ("Ada", "forced", 595949730),
        ("Ada", "casino", CASINO),
    ],
)
def test_a_name_gives_the_same_deal_for_ever(student, rules, deal):
    """Saved work is checked against these. If this fails, mend the code and not the numbers."""
    assert course.deal_for(student, rules) == deal


def test_so_does_each_of_a_run_of_student_numbers():
    deals = repr([course.deal_for(number) for number in range(20)])
    assert hashlib.sha256(deals.encode()).hexdigest()[:16] == "c7096bebd2538280"


@pytest.mark.parametrize("rules", PRESETS)
def test_the_deal_is_won_by_replaying_its_proof(rules):
    game = demon.Game(course.deal_for("Ada", rules), rules)
    for move in plain_game(game.start)[0]:
        game.play(move)
    assert game.status == "won"


def test_students_get_different_deals():
    students = ["李雷", "ليلى", "Zoe", "Zoë", 1, 2, "=1+1"]
    assert len(set(map(course.deal_for, students))) == len(students)


@pytest.mark.parametrize(
    "spellings",
    [
        ["Zoë O'Neil", "  ZOË   o\u2019neil\r\n", "\ufeffZoe\u0308\u00a0O'Neil"],
        [123, "123", "00123", 123.0, numpy.int64(123), "\uff11\uff12\uff13"],
    ],
)
def test_it_does_not_matter_how_a_name_is_typed(spellings):
    assert len(set(map(course.deal_for, spellings))) == 1


@pytest.mark.parametrize("student", ["", " \u200b", None, ..., True, 1.5, float("nan"), "x" * 201])
def test_what_is_not_a_name_is_refused(student):
    with pytest.raises(ValueError, match="student"):
        course.deal_for(student)
