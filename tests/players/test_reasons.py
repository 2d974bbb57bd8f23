from itertools import islice

import pytest

from demon_widget.model import DRAW, Position
from demon_widget.players.plans import plans
from demon_widget.players.reasons import explain

from .claims import KINDS, check_reason
from .games import random_position

EXAMPLE = """
base: 5
foundations: 8D
heel: 5C 6C 7C 5H 6H 7H 8H 9H TH JH QH 8C
column 1: TC
column 2: AH
column 3: 4H
column 4: KH
waste: 9D
hand: AC 2C 3C 4C 9C JC QC KC AD 2D 3D 4D TD JD QD KD 2H 3H AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS
"""


def reason_for(position, move, later=()):
    plan = next(plan for plan in plans(position.view) if plan.move == move)
    return plan.moves[0], explain(position.view, plan, later)


def test_the_example_from_the_rules():
    _, reason = reason_for(Position.parse(EXAMPLE), "9D-1")
    assert reason == "9♦ on 10♣ lets 8♣ leave the heel."


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("9D-F", "9♦ to its foundation lets 8♣ leave the heel."),
        ("9D-1", "9♦ on 10♣ lets 8♠ leave the heel."),
        ("9D-F", "9♦ on 10♣ lets 8♣ leave the heel."),
        ("9D-1", "9♦ on 10♣ is just better."),
        ("draw", "Draw to see more: you have not seen 30 cards of the hand."),
    ],
)
def test_a_false_reason_would_be_caught(move, reason):
    position = Position.parse(EXAMPLE)
    with pytest.raises(AssertionError):
        check_reason(position, position.read_move(move), reason)


def test_the_reason_for_any_plan_is_true():
    kinds = set()
    for position in map(random_position, range(400)):
        view = position.view
        for plan in islice(plans(view), 12):
            # No player shuttles just to draw an unseen card.
            if not (plan.shuttles and plan.move == DRAW and None in view.hand):
                kinds |= check_reason(position, plan.moves[0], explain(view, plan))
    assert KINDS - kinds <= {"wins", "starts_to_free", "shuttle_for_grace", "uncovers_forced"}
