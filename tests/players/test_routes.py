"""The facts on which the proof that no player circles rests."""

from itertools import islice

from hypothesis import given

from demon_widget.players.monte_carlo.determinize import unseen
from demon_widget.players.monte_carlo.distinct_plays import distinct_plays
from demon_widget.players.routes import before, routes

from .games import any_position


def measure(position):
    return (
        position.grace_left,
        len(position.heel) + len(position.hand) + len(position.waste),
        52 - position.score,
        unseen(position.view),
    )


def piles(table):
    return table.heights, len(table.heel), table.columns, table.waste, table.passes_left


def some_approaches(view):
    return list(islice(routes(view), 40))


@given(any_position())
def test_there_is_an_approach_exactly_while_the_game_is_playing(position):
    assert bool(some_approaches(position.view)) == (position.status == "playing")


@given(any_position())
def test_an_approach_is_idle_moves_and_then_progress(position):
    for route in some_approaches(position.view):
        reached = position
        for move in route.moves[:-1]:
            reached = reached.play(move)
            assert measure(reached) == measure(position)
        assert piles(reached) == piles(before(position.view, route))
        assert measure(reached.play(route.move)) < measure(position)


@given(any_position())
def test_no_move_undoes_progress(position):
    for move in position.legal_moves():
        assert measure(position.play(move)) <= measure(position)


@given(any_position())
def test_the_rest_of_an_approach_is_an_approach(position):
    for route in some_approaches(position.view):
        if len(route.moves) > 1:
            then = position.play(route.moves[0]).view
            assert any(other.moves == route.moves[1:] for other in routes(then))


@given(any_position())
def test_idle_moves_that_can_be_undone_leave_the_options_as_they_were(position):
    expected = list(distinct_plays(position.view))
    for move in position.legal_moves():
        then = position.play(move)
        if measure(then) == measure(position) and can_idle_back(then, position):
            assert list(distinct_plays(then.view)) == expected


def can_idle_back(start, goal):
    """Whether draws alone, or one move between columns, lead from `start` to `goal`."""
    if any(start.play(move) == goal for move in start.legal_moves()):
        return True
    for _ in range(40):
        turns = [move for move in start.legal_moves() if move.source == "hand"]
        if not turns or (start := start.play(turns[0])) == goal:
            break
    return start == goal
