import threading

import pytest
from hypothesis import given

from demon_widget.model import PRESETS, start
from demon_widget.players import STRATEGIES, greedy, random, seed_players

from .games import any_position, follow

BUSY = max((start(deal).view for deal in range(20)), key=lambda view: len(view.legal_moves()))


def test_the_built_in_names():
    assert list(STRATEGIES) == ["random", "greedy", "book", "expert"]
    assert all(player.__name__ == name for name, player in STRATEGIES.items())


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("name", STRATEGIES)
def test_every_player_makes_a_legal_move_under_every_preset(name, preset):
    view = start(9, preset).play("draw").view
    assert STRATEGIES[name](view) in view.legal_moves()


def random_choices(seed):
    seed_players(seed)
    return [random(BUSY) for _ in range(40)]


def test_a_seed_fixes_the_random_player():
    assert random_choices(1) == random_choices(1) != random_choices(2)


def test_seeding_in_one_thread_leaves_another_alone():
    expected = random_choices(1)
    seed_players(1)
    other = threading.Thread(target=random_choices, args=[2])
    other.start()
    other.join()
    assert [random(BUSY) for _ in expected] == expected


@given(any_position())
def test_greedy_sends_up_what_it_can_and_stops_by_itself(first):
    for position, move in follow(greedy, first):
        if any(legal.target == "foundation" for legal in position.legal_moves()):
            assert move.target == "foundation"
        assert move is None or move.source != "foundation"
