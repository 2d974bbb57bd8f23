from itertools import islice

import pytest

from demon_widget.model import DRAW, Position, start
from demon_widget.players.plans import planned_move
from demon_widget.players.reasons import explain
from demon_widget.players.routes import routes

from .claims import KINDS, check_follow_ups, check_reason
from .games import random_position, with_heel_of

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


def plan_of(view, moves):
    plan = [planned_move(view, view.read_move(moves[0]))]
    for move in moves[1:]:
        plan.append(planned_move(plan[-1].then, plan[-1].then.read_move(move)))
    return tuple(plan)


def test_a_reason_names_a_follow_up_only_if_the_plan_makes_it():
    view = Position.parse(EXAMPLE).view
    assert explain(plan_of(view, ["9D-1", "8C-1"])) == "9♦ on 10♣ lets 8♣ leave the heel."
    assert "8♣" not in explain(plan_of(view, ["9D-1", "draw"]))


def test_a_follow_up_that_the_plan_does_not_make_would_be_caught():
    position, reason = Position.parse(EXAMPLE), "9♦ on 10♣ lets 8♣ leave the heel."
    with pytest.raises(AssertionError):
        check_follow_ups(position, [position.read_move("9D-1"), DRAW], reason)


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


def test_the_reason_for_any_two_approaches_is_true():
    kinds = set()
    last_cards = [with_heel_of(start(deal), 1) for deal in range(10)]
    for position in [*map(random_position, range(300)), *last_cards]:
        view = position.view
        for route in islice(routes(view), 8):
            last = plan_of(view, route.moves)[-1]
            onward = [] if last.reveals else islice(routes(last.then), 3)
            for more in [(), *(each.moves for each in onward)]:
                plan = plan_of(view, route.moves + more)
                reason = explain(plan)
                kinds |= check_reason(position, plan[0].move, reason)
                check_follow_ups(position, [each.move for each in plan], reason)
    assert KINDS - kinds <= {
        "wins",
        "finishes",
        "draws_first",
        "shuttle_for_grace",
        "uncovers_forced",
    }
