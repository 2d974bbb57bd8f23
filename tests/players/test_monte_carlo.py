import subprocess
import sys
from collections import Counter

import pytest

from demon_widget.model import DRAW, PACK, Rules, start
from demon_widget.players import book, expert
from demon_widget.players.monte_carlo import evaluate
from demon_widget.players.monte_carlo.determinize import determinize, hidden_order, unseen
from demon_widget.players.monte_carlo.distinct_plays import distinct_plays, reveals
from demon_widget.solver import decide
from demon_widget.solver.api import probe
from demon_widget.solver.budgets import Budgets

from .games import expert_games, follow, play_out, random_position, with_heel_of

pytestmark = pytest.mark.slow

WITHOUT_NUMBA = """
import sys
sys.modules["numba"] = None
from demon_widget import start
from demon_widget.players import chance, hint, rank_moves
from demon_widget.solver import COMPILED, api

search, states = api.search, 0
def counted(*arguments, **keywords):
    global states
    result = search(*arguments, **keywords)
    states += result.states
    return result
api.search = counted

position, most = start(2, "canfield"), 0
assert not COMPILED and 0 < chance(position.view) < 1 and rank_moves(position.view)
while position.status == "playing":
    states = 0
    position = position.play(hint(position.view).move)
    most = max(most, states)
print(most)
"""


def python(code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=300).stdout


def test_it_wins_far_more_than_the_book():
    by_the_book = sum(play_out(book, game[0]).won for game in expert_games())
    assert sum(game[-1].won for game in expert_games()) >= by_the_book + 3


def test_it_looks_through_the_hand_before_it_plays():
    position = start(1)
    while position.hand:
        assert expert(position.view) == DRAW
        position = position.play(DRAW)


def test_with_nothing_hidden_it_wins_what_can_be_won():
    for game in expert_games():
        known = next((each for each in game if unseen(each.view) <= 1), game[-1])
        assert game[-1].won == (decide(known).verdict == "winnable")


def test_it_plays_as_usual_when_the_limit_on_passes_is_far_off():
    games = [
        [move for _, move in follow(expert, with_heel_of(start(4, rules), 4))][:30]
        for rules in (Rules.preset("canfield"), Rules.preset("canfield").replace(passes=1000))
    ]
    assert games[0] == games[1]


def test_each_hidden_card_takes_its_turn_to_come_next():
    hidden = PACK[5:17]
    orders = [hidden_order(hidden, number) for number in range(24)]
    assert all(sorted(order) == list(hidden) for order in orders)
    assert Counter(order[0] for order in orders) == dict.fromkeys(hidden, 2)
    assert len(set(orders)) == 24


def test_a_reveal_is_exactly_the_sight_of_a_hidden_card():
    for position in map(random_position, range(100)):
        for play in distinct_plays(position.view):
            then = determinize(play.view, 0).play(play.move)
            assert reveals(play) == (unseen(then.view) < unseen(play.view))


def test_a_trial_is_the_same_as_probing_each_determinization():
    for position in map(random_position, range(40)):
        for view, move in list(distinct_plays(position.view))[:3]:
            trial = evaluate.trial_of_move(view, move)
            for number in range(3):
                then = determinize(view, number).play(move)
                assert trial(number, 500) == probe(then, 500, quick=True)


def test_without_numba_hints_end_a_game_on_a_small_budget():
    plays_in_a_plan = Budgets(fast=False).plan
    assert 0 < int(python(WITHOUT_NUMBA)) <= 10_000 * plays_in_a_plan


def test_the_other_players_do_not_load_the_solver():
    code = "import sys, demon_widget.players; print('numba' in sys.modules)"
    assert python(code).strip() == b"False"
