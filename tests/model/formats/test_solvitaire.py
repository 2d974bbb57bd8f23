"""Deals in the format of Solvitaire, the research solver."""

import json

import pytest

from demon_widget.model import NotationError, start
from demon_widget.model.solvitaire import from_solvitaire, to_solvitaire

from ..positions import DEAL_1

PILES = json.loads(to_solvitaire(start(1, "canfield")))


def test_the_stock_is_the_hand_reversed_and_ten_is_10():
    heel, _base, _columns, hand = DEAL_1.replace("T", "10").split(" | ")
    assert json.loads(to_solvitaire(start(1))) == {
        "tableau piles": [["JH"], ["5H"], ["7H"], ["4H"]],
        "foundations": ["2D"],
        "reserve": heel.split(),
        "stock": hand.split()[::-1],
    }


def test_deals_round_trip():
    for deal in range(20):
        text = to_solvitaire(start(deal))
        assert from_solvitaire(text) == start(deal, "canfield")
        assert from_solvitaire(text.lower(), "forced") == start(deal, "forced")


@pytest.mark.parametrize("move", ["draw", "3C-4"])
def test_only_a_fresh_deal_can_be_written(move):
    with pytest.raises(ValueError, match="only a fresh deal"):
        to_solvitaire(start(1).play(move))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"stock": None}, "needs a list called 'stock'"),
        ({"stock": PILES["stock"][1:]}, "7S .* is missing"),
        ({"stock": PILES["stock"][1:], "foundations": ["2D", "7S"]}, "'foundations' must hold 1"),
        ({"tableau piles": ["JH", "5H", "7H", "4H"]}, "a list of one card"),
        ({"reserve": [7]}, "written as text"),
        ({"waste": ["7S"]}, "not a fresh deal"),
    ],
)
def test_a_faulty_deal_is_refused_with_its_cause(change, words):
    with pytest.raises(NotationError, match=words):
        from_solvitaire(json.dumps(PILES | change))


@pytest.mark.parametrize("text", ["", "[]", DEAL_1, "[" * 9000], ids=len)
def test_other_text_is_not_a_solvitaire_deal(text):
    with pytest.raises(NotationError, match="not a Solvitaire deal"):
        from_solvitaire(text)
