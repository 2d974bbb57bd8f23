"""Fits the weights that turn the solver's results into a chance of winning.

It plays `expert` on deals that the benchmarks do not use, fits a logistic regression of the results
on `evidence`, and prints `WEIGHTS` for demon_widget/players/monte_carlo/win_probability.py.
It takes about 15 minutes. Give a number to change the games for each entry of `RULES`.
"""

import random
import sys

import numpy
from scipy.optimize import minimize

from demon_widget import start
from demon_widget.players import expert
from demon_widget.players.monte_carlo.determinize import unseen
from demon_widget.players.monte_carlo.policy import endgame_verdict
from demon_widget.players.monte_carlo.win_probability import evidence, expected_values

FIRST_DEAL = 100_501
VIEWS_A_GAME = 6
RULES = ["british", "british-easy", "forced", "canfield", "canfield-whole", "casino"]
RULES += ["british", "british", "canfield", "forced"]


def cases(deal: int, rules: str) -> list[tuple[float, ...]]:
    """For a few views from one game, whether it was won, and then the evidence."""
    position, views = start(deal, rules), []
    while unseen(position.view) > 1 and (move := expert(position.view)):
        views.append(position.view)
        position = position.play(move)
    won = endgame_verdict(position) == "winnable"
    picked = random.Random(deal).choices(views, k=VIEWS_A_GAME)
    return [(won, *evidence(view, expected_values(view))) for view in picked]


def main(games: int = 90) -> None:
    deals = enumerate(RULES * games, start=FIRST_DEAL)
    table = numpy.array([case for deal, rules in deals for case in cases(deal, rules)], float)
    won, terms = table[:, 0], table[:, 1:]

    def log_loss(weights: numpy.ndarray) -> float:
        return numpy.mean(numpy.logaddexp(0, terms @ weights) - won * (terms @ weights))

    weights = minimize(log_loss, numpy.zeros(terms.shape[1])).x
    print(f"WEIGHTS = {tuple(round(float(weight), 3) for weight in weights)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
