"""The facts on which the proof that no player circles rests."""

from itertools import islice

from hypothesis import given

from demon_widget.players.foresight import unseen
from demon_widget.players.options import options
from demon_widget.players.plans import before, plans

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


def some_plans(view):
    return list(islice(plans(view), 40))


@given(any_position())
def test_there_is_a_plan_exactly_while_the_game_is_playing(position):
    assert bool(some_plans(position.view)) == (position.status == "playing")


@given(any_position())
def test_a_plan_is_idle_moves_and_then_progress(position):
    for plan in some_plans(position.view):
        reached = position
        for move in plan.moves[:-1]:
            reached = reached.play(move)
            assert measure(reached) == measure(position)
        assert piles(reached) == piles(before(position.view, plan))
        assert measure(reached.play(plan.move)) < measure(position)


@given(any_position())
def test_no_move_undoes_progress(position):
    for move in position.legal_moves():
        assert measure(position.play(move)) <= measure(position)


@given(any_position())
def test_the_rest_of_a_plan_is_a_plan(position):
    for plan in some_plans(position.view):
        if len(plan.moves) > 1:
            then = position.play(plan.moves[0]).view
            assert any(other.moves == plan.moves[1:] for other in plans(then))


@given(any_position())
def test_idle_moves_that_can_be_undone_leave_the_options_as_they_were(position):
    expected = list(options(position.view))
    for move in position.legal_moves():
        then = position.play(move)
        if measure(then) == measure(position) and can_idle_back(then, position):
            assert list(options(then.view)) == expected


def can_idle_back(start, goal):
    """Whether draws alone, or one move between columns, lead from `start` to `goal`."""
    if any(start.play(move) == goal for move in start.legal_moves()):
        return True
    for _ in range(40):
        turns = [move for move in start.legal_moves() if move.source == "hand"]
        if not turns or (start := start.play(turns[0])) == goal:
            break
    return start == goal
