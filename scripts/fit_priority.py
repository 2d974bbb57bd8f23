"""Fits the weights by which a search chooses the next state to expand.

    python scripts/fit_priority.py [thorough] [quick] [foot]

It takes positions from deals that the benchmarks do not use, and moves the weights towards finding
more wins sooner, by simultaneous perturbation (SPSA). That takes some minutes, and each set is
printed as a line for demon_widget/solver/kernel/heuristic.py.
"""

import sys
from collections.abc import Callable
from itertools import accumulate
from random import Random
from statistics import fmean
from typing import NamedTuple

from demon_widget import Position, start
from demon_widget.solver import decide
from demon_widget.solver.driver import search
from demon_widget.solver.encode import encode
from demon_widget.solver.kernel.best_first import QUICK, THOROUGH
from demon_widget.solver.kernel.state import WEIGHTS

# Four times the cost of a card in the talon, the heel and a column, and four novelty penalties.
FIRST_GUESS = (36, 40, 20, 40, 0, 0, 0, 0, 0, 0, 0, 64, 56, 52, 40, 0)
FOOT_GUESS = (26, 41, 28, 44, 3, -5, 0, 0, 22, 1, -13, 70, 71, 58, 33, 20)
FOOT_GUESS += (60, 60, 60, 60, 60, 30, 30, 30, 60, 60, 60, 10, 0, 0, 0)
RULES = ("british", "british-easy", "british", "british-easy", "canfield-whole", "forced")


def with_weights(weights, problem):
    row = [round(weight) for weight in weights[: len(FIRST_GUESS)] + weights]
    problem.tables[WEIGHTS : WEIGHTS + len(row)] = row
    return problem


def determinizations(deal: int, rng: Random) -> list[tuple]:
    """Positions on the way to a win, with the heel shuffled, as the expert searches them."""
    first = start(deal, ("british", "british", "canfield", "forced")[deal % 4])
    line = accumulate(decide(first, 20_000).moves, Position.play, initial=first)
    by_heel = {len(position.heel): position for position in line if len(position.heel) > 3}
    return [encode(position.view.sample(rng)) for position in by_heel.values()]


def slow_wins(deal: int, rng: Random) -> list[tuple]:
    """The deal, if it can be won, but not at once."""
    problem, root = encode(start(deal, RULES[deal % len(RULES)]))
    with_weights(FIRST_GUESS, problem)
    is_slow = search(problem, root, 2000, with_path=False, order=QUICK).verdict == "unknown"
    return (
        [(problem, root)] if is_slow and search(problem, root, 60_000, order=THOROUGH).path else []
    )


def slow_foot_wins(deal: int, rng: Random) -> list[tuple]:
    """The `american` deal, if it is not soon decided, and could be won if any run might move."""
    problem, root = encode(start(deal, "american"))
    with_weights(FOOT_GUESS, problem)
    is_slow = search(problem, root, 300, with_path=False, order=QUICK).verdict == "unknown"
    is_likely = is_slow and decide(start(deal, "american, partial_runs=yes"), 20_000).moves
    return [(problem, root)] if is_likely else []


class Fit(NamedTuple):
    order: int
    deals: range
    cases: Callable[[int, Random], list[tuple]]
    max_states: int
    steps: int
    cases_a_step: int
    speed: float
    first_guess: tuple[int, ...] = FIRST_GUESS
    nudge: int = 8

    def merit(self, weights: list[float], batch: list[tuple]) -> float:
        """The share won, with a slow win counting for half."""
        merits = []
        for problem, root in batch:
            with_weights(weights, problem)
            found = search(problem, root, self.max_states, with_path=False, order=self.order)
            merits.append((found.verdict == "winnable") * (1 - found.states / self.max_states / 2))
        return fmean(merits)


FITS = {
    "thorough": Fit(THOROUGH, range(120_001, 124_001), slow_wins, 30_000, 500, 12, 6),
    "quick": Fit(QUICK, range(110_001, 110_801), determinizations, 800, 3000, 60, 15),
    "foot": Fit(
        THOROUGH, range(120_001, 126_001), slow_foot_wins, 6000, 4000, 16, 8, FOOT_GUESS, 16
    ),
}


def main(name: str) -> None:
    fit, rng = FITS[name], Random(1)
    found = [case for deal in fit.deals for case in fit.cases(deal, rng)]
    held_out, training = found[: len(found) // 4], found[len(found) // 4 :]
    weights = list(map(float, fit.first_guess))
    before = fit.merit(weights, held_out)
    for step in range(fit.steps):
        batch, signs = rng.sample(training, fit.cases_a_step), rng.choices((-1, 1), k=len(weights))

        def moved(by: float, weights=weights, signs=signs) -> list[float]:
            return [weight + by * sign for weight, sign in zip(weights, signs, strict=True)]

        gain = fit.merit(moved(fit.nudge), batch) - fit.merit(moved(-fit.nudge), batch)
        weights = moved(fit.speed * gain * (1.2 - step / fit.steps))
    after = fit.merit(weights, held_out)
    print(f"# On other deals, the merit rose from {before:.3f} to {after:.3f}.")
    rounded = tuple(map(round, weights))
    print(f"{name.upper()}_WEIGHTS = {rounded[: len(FIRST_GUESS)]}")
    if wraps := rounded[len(FIRST_GUESS) :]:
        print(f"WRAP_WEIGHTS = {wraps}")


if __name__ == "__main__":
    for wanted in sys.argv[1:] or FITS:
        main(wanted)
