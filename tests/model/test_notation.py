"""Cards, moves, deals, rules and positions, as people type them."""

import dataclasses
import hashlib

import pytest

from demon_widget.model import PRESETS, Card, Move, NotationError, Position, Rules, read_deal, start
from demon_widget.model.deals import dealt_cards, write_layout

from .positions import DEAL_1, EVERY_NOTATION

ENDGAME = """
Base: A
Foundations: K♣, K♦, J♥, 10♠
Column 1: Q♥ J♠
hand: k♠ k♥ q♠
"""


@pytest.mark.parametrize("text", ["TH", "th", "10H", " 10 h ", "10♥", "t♡", "10♥\ufe0f", "１０H"])  # noqa: RUF001
def test_a_card_as_typed(text):
    card = Card.parse(text)
    assert (card.rank, card.suit, card.red) == (10, "H", True)
    assert (str(card), card.symbol, card.name) == ("TH", "10♥", "ten of hearts")


@pytest.mark.parametrize("text", ["", "1H", "11H", "7", "H7", "7X", "7H 8H", 7, None])
def test_what_is_not_a_card(text):
    with pytest.raises(NotationError, match="card"):
        Card.parse(text)


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        (" Draw\r\n", "draw"),
        ("RE-DEAL", "redeal"),
        ("10♠-f", "TS-F"),
        ("7 h - 2", "7H-2"),
        ("7h\u20132", "7H-2"),
        ("7h -> 2", "7H-2"),
        ("7♥ to 2", "7H-2"),
        ("7h 2", "7H-2"),
        ("q♦ ^ 4", "QD^4"),
    ],
)
def test_a_move_as_typed(text, notation):
    assert str(Move.parse(text)) == notation


def test_every_move_round_trips():
    assert [str(Move.parse(text.swapcase())) for text in EVERY_NOTATION] == EVERY_NOTATION
    assert len({Move.parse(text) for text in EVERY_NOTATION}) == 2 + 52 * 9


def test_a_legal_move_knows_its_source_and_equals_its_notation():
    move, draw = start(1).legal_moves()
    assert (move.card, move.source, move.target, move.column) == (Card(3, "C"), "heel", "column", 4)
    assert (draw.card, draw.source, draw.target) == (None, "hand", "waste")
    assert move == "3C-4" and move in {Move.parse("3c-4")}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("7H-5", "no column 5"),
        ("7H-0", "no column 0"),
        ("7H^F", "not a move"),
        ("7H", "not a move"),
        ("7H-8S", "not a move"),
        ("", "not a move"),
        (None, "written as text"),
        (["draw"], "written as text"),
        (" " * 10_000 + "draw", "10,000 characters"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_not_a_move(text, words):
    with pytest.raises(NotationError, match=words):
        start(1).play(text)


def test_a_number_names_the_same_deal_for_ever():
    assert write_layout(dealt_cards(1)) == DEAL_1
    numbers = (*range(1000), 2**32, 2**63, 2**64 - 1)
    layouts = "\n".join(write_layout(dealt_cards(number)) for number in numbers)
    assert hashlib.sha256(layouts.encode()).hexdigest()[:16] == "47e0c5f81ee130ab"


@pytest.mark.parametrize("text", ["12345", " 12,345 ", "#12345", "Deal 12 345", "012345"])
def test_a_deals_number_as_typed(text):
    assert read_deal(text) == 12345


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
        (DEAL_1.replace("3C | 2D", "| 3C 2D"), "heel must hold 13, not 12"),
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


def test_an_endgame_written_by_hand():
    assert str(Position.parse(ENDGAME.replace("\n", "\r\n"))).splitlines() == [
        *("rules: british", "base: A", "foundations: KC KD JH TS", "heel:"),
        *("column 1: QH JS", "column 2:", "column 3:", "column 4:", "hand: KS KH QS", "waste:"),
        *("grace left: yes", "redeals left: no limit", "turned over: no"),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ENDGAME.replace("Base: A", ""), "needs a line with the base rank"),
        (ENDGAME.replace("hand", "stock"), "not a line of a position"),
        (ENDGAME + "hand:", "two 'hand:' lines"),
        (ENDGAME.replace("k♠ ", ""), "KS .* is missing"),
        (ENDGAME.replace("K♣", "Q♣ K♣"), "only top cards"),
        (ENDGAME.replace("Q♥ J♠", "J♠ Q♥"), "In column 1, Q♥ cannot lie on J♠"),
        (ENDGAME.replace("hand", "heel"), "Column 2 cannot be empty while the heel has cards"),
        (ENDGAME + "rules: forced", "J♠ would have gone up"),
        (ENDGAME + "rules: casino\ngrace left: yes", "no grace"),
        (ENDGAME + "rules: casino\nredeals left: 1", "from 0 to 0"),
        (ENDGAME + "redeals left: 1", "do not count passes"),
        (ENDGAME + "turned over: twice", "yes or no"),
        (str(start(1)).replace("heel: ", "heel: 2C ").replace("hand: 2C", "hand:"), "at most 13"),
        (str(start(1)).replace("heel: 7D", "heel:").replace("waste:", "waste: 7D"), "at most 34"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_what_is_not_a_position(text, words):
    with pytest.raises(NotationError, match=words):
        Position.parse(text)


@pytest.mark.parametrize(
    ("thing", "name"),
    [(Card(1, "S"), "rank"), (Move.parse("draw"), "card"), (Rules(), "grace"), (start(1), "heel")],
)
def test_nothing_can_be_changed(thing, name):
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(thing, name, None)
