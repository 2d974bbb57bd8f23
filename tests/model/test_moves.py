"""Moves, as people type them."""

import pytest

from demon_widget.model import Card, Move, NotationError, start

from .positions import EVERY_NOTATION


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
