import random
from dataclasses import replace
from functools import reduce
from statistics import fmean

import pytest

import demon_widget as demon
from demon_widget.model import Position, start
from demon_widget.players import chance, expert, greedy, plays, rollouts

from .games import play_out, random_position

POSITIONS = [random_position(seed) for seed in range(300)]


def hides(pile, real):
    return len(pile) == len(real) and all(a in (b, None) for a, b in zip(pile, real, strict=True))


def test_there_is_a_play_exactly_while_the_game_goes_on():
    assert [bool(plays(each.view)) for each in POSITIONS] == [
        each.status == "playing" for each in POSITIONS
    ]


def test_a_play_is_legal_and_its_after_is_the_next_view_without_the_new_cards():
    compared = 0
    for position in POSITIONS:
        for play in plays(position.view):
            real, after = reduce(Position.play, play.moves, position).view, play.after
            if not position.rules.forced_foundations or None not in (*after.heel, *after.waste):
                assert hides(after.heel, real.heel) and hides(after.waste, real.waste)
                assert replace(after, heel=real.heel, waste=real.waste) == real
                compared += 1
    assert compared > 400


def test_an_after_shows_no_card_that_was_hidden():
    def seen(view):
        return {*view.heel, *view.hand, *view.waste}.union(
            *view.columns, *view.foundations.values()
        )

    for view in (each.view for each in POSITIONS):
        assert all(seen(play.after) - {None} == seen(view) - {None} for play in plays(view))


def test_an_after_can_be_drawn_sampled_rolled_out_and_looked_beyond():
    rng = random.Random(0)
    for after in (play.after for each in POSITIONS for play in plays(each.view)):
        assert "None" not in after._repr_svg_() + str(after)
        guess = after.sample(rng)
        assert Position.parse(str(guess)) == guess
        assert all(after.score <= score <= 52 for score in rollouts(after, 2))
        assert len(after.legal_moves()) >= (after.status == "playing" and bool(after.hand))
        assert all(further.after.score >= after.score - 1 for further in plays(after))


def test_a_play_holds_the_draws_that_reach_its_card():
    position = start(1)
    while not position.turned_over:
        position = position.play("draw" if position.hand else "redeal")
    found = [play for play in plays(position.view) if play.move.source == "waste"]
    assert found and all(set(play.moves[:-1]) == {"draw"} for play in found)
    assert "draw" not in [play.move for play in plays(position.view)]


@pytest.mark.parametrize("advise", [expert, chance, demon.hint])
def test_advice_is_refused_while_a_card_is_still_to_be_turned_up(advise):
    for play in plays(start(1).view):
        with pytest.raises(ValueError, match=r"view\.sample\(\)\.view"):
            advise(play.after)


@pytest.mark.parametrize("function", [plays, rollouts])
def test_a_position_is_refused(function):
    with pytest.raises(TypeError, match="needs a View"):
        function(start(1))


def test_a_strategy_may_return_a_play():
    def nearest(view):
        return plays(view)[0]

    results = demon.simulate(nearest, range(1, 21), ["british", "forced"], progress=False)
    assert set(results["ended"]) <= {"won", "stuck"}
    for row in results.itertuples():
        assert demon.analysis.replay(row).score == row.score


def test_a_play_from_another_view_is_an_illegal_move():
    stale = plays(start(1).view)[0]
    results = demon.simulate(lambda view: stale, [2], progress=False)
    assert results["ended"][0] == "illegal" and "<Play: 3C-4>" in results["message"][0]


@pytest.mark.parametrize("rules", ["british", "forced", "canfield, passes=2", "casino"])
def test_rollouts_score_as_greedy_does(rules):
    view, rng = start(3, rules).view, random.Random(0)
    slow = demon.analysis.mean([play_out(greedy, view.sample(rng)).score for _ in range(300)])
    assert slow.low - 0.5 < fmean(rollouts(view, 5000)) < slow.high + 0.5


def test_rollouts_repeat_with_their_seed():
    view = start(3).view
    assert rollouts(view, 50, seed=1) == rollouts(view, 50, seed=1) != rollouts(view, 50, seed=2)


@pytest.mark.parametrize("bad", [{"count": 0}, {"count": 10**9}, {"count": "9"}, {"seed": -1}])
def test_rollouts_name_a_bad_argument(bad):
    with pytest.raises(ValueError, match=f"{next(iter(bad))} is a whole number"):
        rollouts(start(3).view, **bad)
