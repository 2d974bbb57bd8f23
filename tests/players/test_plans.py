import re
from functools import reduce
from itertools import pairwise

import pytest
from hypothesis import example, given, settings

from demon_widget.model import DRAW, PRESETS, Card, Position, start
from demon_widget.players import expert, hint
from demon_widget.players.monte_carlo.determinize import unseen
from demon_widget.players.monte_carlo.memory import forget

from .claims import CARD, check_follow_ups
from .games import any_position, follow, random_position

pytestmark = pytest.mark.slow


def check_game_of_plans(position):
    """Follows the plans to the end, and returns the first word of each purpose."""
    purposes = []
    while (advice := hint(position.view)).plan:
        assert advice.move == advice.plan[0]
        first, hidden = position, unseen(position.view)
        for number, move in enumerate(advice.plan):
            assert hint(position.view).plan == advice.plan[number:]
            only_looking = set(advice.plan[number - 1 :]) == {DRAW}
            assert unseen(position.view) == hidden or hidden == 1 or only_looking
            before, position = position, position.play(move)
        is_over = position.status != "playing" or position.only_grace_left or first.only_grace_left
        assert unseen(position.view) < hidden > 1 or is_over
        check_purpose(advice.purpose, advice.plan, first, before, position)
        purposes.append(advice.purpose.split()[0])
    assert position.status in advice.purpose
    return purposes


def check_purpose(purpose, plan, first, before, last):
    cards = list(map(Card.parse, re.findall(CARD, purpose)))
    assert re.fullmatch(r"[A-Z][^.]*\.", purpose)
    assert purpose.startswith("Win") == last.won
    if purpose.endswith("then draw to see more."):
        assert cards == list(dict.fromkeys(move.card for move in plan if move.card))
        assert unseen(last.view) < unseen(before.view) and len(last.hand) < len(before.hand)
    elif purpose.startswith(("Look", "Draw")):
        assert not any(move.card for move in plan) and unseen(last.view) < unseen(first.view)
        watched = [card for card in cards if card not in first.heel[-1:]]
        assert set(watched) <= {*first.hand, *first.heel}
    elif cards:
        assert cards == [first.heel[-1]]
        assert len(last.heel) < len(first.heel)
        if column := re.match(r"Clear column (\d)", purpose):
            assert first.rules.forced_foundations or last.columns[int(column[1]) - 1] == (cards[0],)
    elif score := re.search(r"score of (\d+)", purpose):
        assert last.score == int(score[1]) and (last.status == "stuck" or last.only_grace_left)
    elif "grace" in purpose:
        assert first.only_grace_left and last.score <= first.score
    else:
        assert last.won


def test_a_plan_is_kept_and_runs_to_the_next_reveal_under_every_preset():
    games = {preset: check_game_of_plans(start(3, preset)) for preset in PRESETS}
    assert {"Look", "Clear", "Play", "Get", "Draw", "Win", "No"} <= set().union(*games.values())
    assert len(games["british"]) <= 14


@settings(max_examples=20)
@given(any_position())
@example(random_position(768))  # A play makes looking free.
@example(random_position(1120))  # The last draw of all leaves only the grace.
def test_a_plan_is_kept_and_runs_to_the_next_reveal_under_any_rules(position):
    check_game_of_plans(position)


def test_looking_through_the_hand_is_one_plan_that_says_what_to_look_for():
    advice = hint(start(319).view)
    assert advice.plan == (DRAW,) * 12
    assert advice.purpose == (
        "Look through the hand before you play, and watch for A♥ or A♠, which could go up."
    )


def test_a_plan_does_not_depend_on_the_plans_before_it():
    position = start(5, "canfield")
    for _ in range(5):
        advice = hint(position.view)
        forget()
        assert hint(position.view) == advice
        position = reduce(Position.play, advice.plan, position)


@pytest.mark.parametrize("deal", [3, 8, 16, 17, 319])
def test_the_grace_is_spent_only_for_a_play_that_needs_it(deal):
    game = list(follow(expert, start(deal)))
    spent = next((n for n, (_, move) in enumerate(game) if move and move.source == "foundation"), 0)
    position, grace = game[spent]
    if spent and not position.only_grace_left:
        later = [(at, move) for at, move in game[spent + 1 :] if move and move.card]
        back = next((n for n, (_, move) in enumerate(later) if move == f"{grace.card}-F"), None)
        columns = [
            column for at, _ in later[: None if back is None else back + 1] for column in at.columns
        ]
        assert back != 0 and any(grace.card in column[:-1] for column in columns)


def test_a_plan_never_draws_towards_a_play_that_was_there_already():
    position = start(319)
    while plan := hint(position.view).plan:
        after_draws = {
            then.source for first, then in pairwise(plan) if not first.card and then.card
        }
        assert after_draws <= {"waste"}
        position = reduce(Position.play, plan, position)
    assert position.won


def test_every_play_that_a_reason_names_on_deal_319_is_the_next_one_made():
    game = list(follow(expert, start(319)))[:-1]
    hints = [(position, hint(position.view)) for position, _ in game]
    assert max(check_follow_ups(at, advice.plan, advice.reason) for at, advice in hints) >= 2


@pytest.mark.parametrize("deal", [2, 7, 319, 7009, 7012])
def test_no_plan_brings_back_a_card_that_it_sent_up(deal):
    position = start(deal)
    while plan := hint(position.view).plan:
        for number, move in enumerate(plan):
            assert move.source != "foundation" or f"{move.card}-F" not in plan[:number]
        position = reduce(Position.play, plan, position)
