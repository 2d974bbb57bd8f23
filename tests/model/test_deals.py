"""Deals, by number and as people type them."""

import hashlib

import pytest

from demon_widget.model import NotationError, read_deal, start
from demon_widget.model.deals import dealt_cards, write_deal

from .positions import DEAL_1


def test_a_number_names_the_same_deal_for_ever():
    assert write_deal(dealt_cards(1)) == DEAL_1
    numbers = (*range(1000), 2**32, 2**63, 2**64 - 1)
    layouts = "\n".join(write_deal(dealt_cards(number)) for number in numbers)
    assert hashlib.sha256(layouts.encode()).hexdigest()[:16] == "47e0c5f81ee130ab"


@pytest.mark.parametrize("text", ["12345", " 12,345 ", "#12345", "Deal 12 345", "012345"])
def test_a_deals_number_as_typed(text):
    assert read_deal(text) == 12345


@pytest.mark.parametrize(
    "text", ["123,456", "123,456,789", "1 234 567", "100 000", "Deal 123 456", "101_102_103"]
)
def test_digits_in_groups_that_can_only_be_one_deal(text):
    assert read_deal(text) == int("".join(filter(str.isdigit, text)))


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("101 102 103", "deal 101102103, or the deals 101, 102, 103"),
        ("101,102,103", "deal 101102103, or the deals 101, 102, 103"),
        ("101\u00a0102", "deal 101102, or the deals 101, 102"),
        ("99 100 101", "deal 99100101, or the deals 99, 100, 101"),
    ],
)
def test_what_could_be_one_deal_or_several_is_refused_with_both_readings(text, readings):
    with pytest.raises(NotationError, match=readings):
        start(text)


@pytest.mark.parametrize(
    "text",
    [
        DEAL_1.lower().replace("t", "10"),
        DEAL_1.translate(str.maketrans("CDHS", "♣♦♥♠")),
        DEAL_1.replace(" ", ""),
        DEAL_1.replace(" | ", "|\r\n").replace(" ", ", "),
        "\ufeff" + DEAL_1.replace(" | ", "\n") + "\n\n",
    ],
    ids=["lower case", "symbols", "no spaces", "commas", "no bars"],
)
def test_a_deal_as_typed(text):
    assert read_deal(text) == DEAL_1 and start(text, "casino") == start(1, "casino")


@pytest.mark.parametrize(
    ("deal", "words"),
    [
        (DEAL_1.replace("9C", "7D"), r"7D \(7♦\) is doubled and 9C \(9♣\) is missing"),
        (DEAL_1.removesuffix("9H 7S"), r"9H \(9♥\), 7S \(7♠\) are missing"),
        (DEAL_1.replace("9C", "9X"), "'9X' is not a card"),
        (DEAL_1.replace("3C | 2D", "| 3C 2D"), "base must hold 1, not 2"),
        (DEAL_1.replace("|", "", 1), "four parts"),
        (-1, "from 0 to 18446744073709551615"),
        (2**64, "from 0 to"),
        ("9" * 5000, "from 0 to"),
        ("1.5", "not a deal"),
        ("canfield", "not a deal"),
        (1.0, "whole number"),
        (True, "whole number"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_a_deal(deal, words):
    with pytest.raises(NotationError, match=words):
        start(deal)


@pytest.mark.parametrize("size", [7, 10, 15])
def test_the_heels_size_cuts_the_same_order_of_the_pack_and_bars_give_their_own(size):
    cards, rules = dealt_cards(1), f"british, heel_size={size}"
    position = start(1, rules)
    assert (position.heel, position.hand) == (cards[:size], cards[size + 5 :][::-1])
    assert position.columns == tuple((card,) for card in cards[size + 1 : size + 5])
    assert start(write_deal(cards, size)) == start(DEAL_1.replace("|", ""), rules) == position
    assert start(DEAL_1, rules) == start(1)
