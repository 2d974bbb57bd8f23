"""Each reason for a loss, against a search of every move that the model allows."""

import random
import re
from collections import Counter
from functools import reduce

import pytest

from demon_widget import solve
from demon_widget.model import PACK, Card, Position, start
from demon_widget.solver import decide
from demon_widget.solver.obstacles import limits, why_lost

from .reference import random_rules, small_position

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
CARDS = rf"{CARD}(?:(?:, | and ){CARD})*"


def reachable(position, most):
    seen, waiting = {position}, [position]
    while waiting and len(seen) < most:
        at = waiting.pop()
        fresh = {at.play(move) for move in at.legal_moves()} - seen
        seen |= fresh
        waiting += fresh
    return None if waiting else seen


def in_columns(at):
    return sum(at.columns, ())


def is_up(card, at):
    return card not in (*at.heel, *at.hand, *at.waste, *in_columns(at))


def check(reason, position, everywhere):
    """Returns the kinds of claim that were made, all of which hold."""
    stuck = Card.parse(re.match(CARD, reason)[0])
    showing = [at for at in everywhere if at.heel[-1:] == (stuck,)]
    claims = {
        "can never leave the heel": lambda c: all(c in at.heel for at in everywhere),
        "lies? under it": lambda c: position.heel.index(c) < position.heel.index(stuck),
        "can never be played from the hand": lambda c: all(
            c in at.hand + at.waste for at in everywhere
        ),
        "can never go up": lambda c: not any(is_up(c, at) for at in everywhere),
        "cannot go up in time": lambda c: not any(is_up(c, at) for at in showing),
        "can never reach a column": lambda c: not any(c in in_columns(at) for at in everywhere),
        "(?:is|are) never free for it": lambda c: all(
            c not in column[-1:] for at in showing for column in at.columns
        ),
    }
    made = set()
    for claim, holds in claims.items():
        for named, depth in re.findall(rf"({CARDS})(?:, which is (\d+) down,)? {claim}", reason):
            assert all(holds(Card.parse(card)) for card in re.findall(CARD, named)), reason
            assert not depth or position.heel[-int(depth)] is stuck
            made.add(claim)
    assert made, reason
    return made


@pytest.mark.slow
def test_every_claim_holds_in_every_position_that_can_be_reached():
    rng, made = random.Random(1), Counter()
    for _ in range(900):
        position = small_position(rng, random_rules(rng), rng.randint(10, 24))
        if decide(position, 2000).verdict != "unwinnable":
            continue
        reason, cards, line = why_lost(position)
        if not cards:
            assert f"gets {reduce(Position.play, line, position).score} of" in reason
        elif everywhere := reachable(position, 1500):
            made.update(check(reason, position, everywhere))
            ever_up = {card for card in PACK for at in everywhere if is_up(card, at)}
            assert not limits(position).never_up & ever_up
    assert len(made) >= 6, made


def test_only_a_lost_position_has_a_reason():
    assert solve(start(2)).reason == solve(start(1), max_states=100).reason == ""
    answers = [solve(start(deal, "canfield")) for deal in range(1, 21)]
    reasons = [answer.reason for answer in answers if answer.verdict == "unwinnable"]
    assert all(reasons) and any("can never leave the heel" in reason for reason in reasons)
