import random
from statistics import fmean

import pytest

from demon_widget.model import start
from demon_widget.players import expert, greedy
from demon_widget.players.monte_carlo.playouts import scores
from demon_widget.solver.api import play_out as kernel_play_out

from .games import play_out

pytestmark = pytest.mark.slow


def test_under_casino_the_expert_scores_more_than_greedy():
    deals = [start(deal, "casino") for deal in range(1, 61)]
    assert sum(play_out(expert, deal).score - play_out(greedy, deal).score for deal in deals) > 0


def test_a_playout_is_the_greedy_players_game():
    deals = [start(deal, "casino") for deal in range(200)]
    same = [kernel_play_out(deal, (), 1, 0) == [play_out(greedy, deal).score] for deal in deals]
    # They break ties differently.
    assert sum(same) >= 180


def test_playouts_shuffle_the_hidden_cards_evenly():
    view, rng = start(5, "casino").view, random.Random(1)
    shuffled = [kernel_play_out(view.sample(rng), (), 1, 0)[0] for _ in range(2000)]
    found = [score for seed in range(4) for score in scores(view, None, seed)]
    assert abs(fmean(found) - fmean(shuffled)) < 0.4
    assert scores(view, None, 0) != scores(view, None, 1)
