"""Positions and views, as people type them."""

import pytest
from hypothesis import given

from demon_widget.model import NotationError, Position, View, start

from ..positions import games

ENDGAME = """
Base: A
Foundations: K♣, K♦, J♥, 10♠
Column 1: Q♥ J♠
hand: k♠ k♥ q♠
"""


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


TABLE = """
base: 2
foundations: 2D
heel: ?? x 12 3C
column 1: JH
column 2: 5H
column 3: 7H
column 4: 4H
hand: ?? x 31
waste: 2C AD 6S
"""


@given(games)
def test_any_view_is_read_back(game):
    for position in game.positions[::-9]:
        assert View.parse(str(position.view)) == position.view


@pytest.mark.parametrize(
    "unseen", ["??x12", "? × 12,", "?? *12", "??" * 12, "? " * 12, "?? ?? x 11"]
)
def test_unseen_cards_as_people_write_them(unseen):
    assert View.parse(TABLE.replace("?? x 12", unseen)) == start(1).play("draw").view


def test_a_hand_that_is_written_out_has_been_turned_over():
    position = start(1)
    while not position.turned_over:
        position = position.play("draw" if position.hand else "redeal")
    assert View.parse(str(position.view).replace("turned over: yes", "")) == position.view


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TABLE.replace("31", "30"), "shows 9 cards, so 43 must be .., but 42 are"),
        (TABLE.replace("AD", "JH"), "JH .* is doubled"),
        (TABLE.replace("AD", "??"), "write out 'waste:'"),
        (TABLE.replace("?? x 12 3C", "3C ?? x 12"), "that card last"),
        (TABLE.replace("x 31", "x 30 KC"), "every card of the hand"),
        (TABLE.replace("x 12", "x 13").replace("31", "30"), "at most 13"),
        (TABLE.replace("x 31", "x 3100"), "is not a card"),
        (TABLE + "turned over: yes", "leave out 'turned over:'"),
        (str(start(1)), "Only the heel's top card shows"),
    ],
    ids=lambda value: "" if "\n" in value else value,
)
def test_what_is_not_a_view(text, words):
    with pytest.raises(NotationError, match=words):
        View.parse(text)


def test_a_view_read_as_a_position_is_sent_to_the_right_reader():
    with pytest.raises(NotationError, match=r"View\.parse"):
        Position.parse(TABLE)
