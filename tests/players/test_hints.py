import random
import zlib
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from demon_widget.model import PRESETS, start
from demon_widget.players import chance, expert, hint, rank_moves
from demon_widget.players.monte_carlo import policy
from demon_widget.players.monte_carlo.candidates import Candidate
from demon_widget.players.monte_carlo.memory import forget

from .claims import check_follow_ups, check_reason
from .games import any_position, follow, play_out, random_position, with_heel_of

pytestmark = pytest.mark.slow


def hinted(view):
    return hint(view).move


def cards_in(position, pile):
    kind, _, which = pile.partition("-")
    if kind == "column":
        return position.columns[int(which) - 1]
    return position.foundations[which] if which else getattr(position, kind)


def check_game_of_hints(first):
    """Returns the kinds of reason that were given."""
    kinds = set()
    for position, move in follow(hinted, first):
        advice = hint(position.view)
        if move is None:
            assert position.status != "playing"
            assert advice.pile is None
            assert position.status in advice.reason
            continue
        assert move in position.legal_moves()
        assert move == expert(position.view)
        assert move.card in cards_in(position, advice.pile) if move.card else advice.pile == "hand"
        assert not {*advice.nudge} & {*"♣♦♥♠"}
        kinds |= check_reason(position, move, advice.reason)
        check_follow_ups(position, advice.plan, advice.reason)
    return kinds


def test_hints_are_legal_and_true_and_end_the_game_under_every_preset():
    kinds = set().union(*(check_game_of_hints(start(3, preset)) for preset in PRESETS))
    assert {"free_look", "look", "draws", "lets_gap_open", "turns_up_heel", "wins"} <= kinds


@settings(max_examples=25)
@given(any_position())
def test_hints_are_legal_and_true_and_end_the_game_under_any_rules(position):
    check_game_of_hints(position)


def test_hints_cannot_circle_however_badly_the_options_are_judged(monkeypatch):
    def whim(thing, choices):
        return choices[zlib.crc32(str(thing).encode()) % len(choices)]

    def any_option(options):
        return whim([(str(view), move) for view, move in options], options)

    monkeypatch.setattr(policy, "best_candidate", lambda all_: Candidate(any_option(all_), None, 1))
    monkeypatch.setattr(policy, "endgame_verdict", lambda then: whim(then, ("winnable", "unknown")))
    monkeypatch.setattr(policy, "best_for_score", any_option)
    for seed in range(200):
        assert play_out(expert, random_position(seed)).status != "playing"


def with_unseen_cards_shuffled(position, rng):
    """Made from the position alone: a view that leaked a card would keep it in its samples."""
    under, hand = position.heel[:-1], () if position.turned_over else position.hand
    cards = rng.sample(under + hand, len(under + hand))
    heel = (*cards[: len(under)], *position.heel[-1:])
    return replace(position, heel=heel, hand=tuple(cards[len(under) :]) or position.hand)


@given(any_position(), st.integers())
@example(start(1), 0)
def test_reshuffling_the_unseen_cards_changes_neither_the_view_nor_the_hint(position, seed):
    reshuffled = with_unseen_cards_shuffled(position, random.Random(seed))
    assert reshuffled.view == position.view
    expected = hint(position.view)
    forget()
    assert hint(reshuffled.view) == expected


def test_a_hint_does_not_depend_on_the_hints_before_it():
    game = list(follow(hinted, with_heel_of(start(5), 5)))
    for position, move in game[:60:3]:
        forget()
        assert hinted(position.view) == move


@pytest.mark.parametrize("function", [hint, expert, chance, rank_moves])
@pytest.mark.parametrize("unfair", [start(1), None])
def test_a_position_is_refused(function, unfair):
    with pytest.raises(TypeError, match=r"position\.view"):
        function(unfair)
