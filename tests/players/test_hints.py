import random
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demon_widget.model import PRESETS, Game, start
from demon_widget.players import chance, coach, expert, hint, rank_moves
from demon_widget.players.memory import forget

from .claims import check_reason
from .games import any_position, follow, play_out, random_position, with_heel_of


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
    return kinds


def test_hints_are_legal_and_true_and_end_the_game_under_every_preset():
    kinds = set().union(*(check_game_of_hints(start(3, preset)) for preset in PRESETS))
    assert {"free_look", "look", "draws", "starts_to_free", "turns_up_heel", "wins"} <= kinds


@settings(max_examples=25)
@given(any_position())
def test_hints_are_legal_and_true_and_end_the_game_under_any_rules(position):
    check_game_of_hints(position)


def test_hints_cannot_circle_however_badly_the_options_are_judged(monkeypatch):
    def whim(thing, choices):
        return choices[zlib.crc32(str(thing).encode()) % len(choices)]

    def any_route(options):
        return (whim([(str(view), move) for view, move in options], options),)

    monkeypatch.setattr(coach, "best_route", any_route)
    monkeypatch.setattr(coach, "verdict", lambda then: whim(then, ("winnable", "unknown")))
    for seed in range(200):
        assert play_out(expert, random_position(seed)).status != "playing"


@given(any_position(), st.integers())
def test_reshuffling_the_unseen_cards_changes_neither_the_view_nor_the_hint(position, seed):
    reshuffled = position.view.sample(random.Random(seed))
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
@pytest.mark.parametrize("unfair", [start(1), Game(1), None])
def test_only_a_view_is_accepted(function, unfair):
    with pytest.raises(TypeError, match=r"position\.view"):
        function(unfair)
