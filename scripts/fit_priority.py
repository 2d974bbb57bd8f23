"""Fits the weights by which the expert's small searches choose the next state to expand.

It takes positions from deals that the benchmarks do not use, and moves the weights towards finding
more wins sooner, by simultaneous perturbation (SPSA). It takes about two minutes, and prints
`QUICK_WEIGHTS` for demon_widget/solver/kernel/heuristic.py.
"""

from itertools import accumulate
from random import Random
from statistics import fmean

from demon_widget import Position, start
from demon_widget.solver import decide
from demon_widget.solver.driver import search
from demon_widget.solver.encode import encode
from demon_widget.solver.kernel.best_first import GREEDY, QUICK
from demon_widget.solver.kernel.state import REACH, WEIGHTS

DEALS = range(110_001, 110_801)
RULES = ("british", "british", "canfield", "forced")
STATES = 800
# These make the order the same as that of `solve`.
FIRST_GUESS = (36, 40, 20, 40, 0, 0, 0, 0, 0, 64, 56, 52, 40)
STEPS, CASES_A_STEP, NUDGE, SPEED = 3000, 60, 8, 15


def cases(deal: int, rng: Random) -> list[tuple]:
    """Positions on the way to a win, with the heel shuffled as in a determinization."""
    first = start(deal, RULES[deal % len(RULES)])
    line = accumulate(decide(first, 20_000).moves, Position.play, initial=first)
    by_heel = {len(position.heel): position for position in line if len(position.heel) > 3}
    return [encode(position.view.sample(rng)) for position in by_heel.values()]


def merit(weights: list[float], batch: list[tuple], order: int = QUICK) -> float:
    """The share won, with a slow win counting for half."""
    results, whole = [], list(map(round, weights))
    for problem, root in batch:
        problem.tables[WEIGHTS:REACH] = whole
        results.append(search(problem, root, STATES, with_path=False, order=order))
    return fmean((each.verdict == "winnable") * (1 - each.states / STATES / 2) for each in results)


def main() -> None:
    rng = Random(1)
    found = [case for deal in DEALS for case in cases(deal, rng)]
    held_out, training = found[: len(found) // 4], found[len(found) // 4 :]
    weights = list(map(float, FIRST_GUESS))
    for step in range(STEPS):
        batch, signs = rng.sample(training, CASES_A_STEP), rng.choices((-1, 1), k=len(weights))

        def moved(by: float, weights=weights, signs=signs) -> list[float]:
            return [weight + by * sign for weight, sign in zip(weights, signs, strict=True)]

        gain = merit(moved(NUDGE), batch) - merit(moved(-NUDGE), batch)
        weights = moved(SPEED * gain * (1.2 - step / STEPS))
    before, after = (merit(weights, held_out, order) for order in (GREEDY, QUICK))
    print(f"# On other deals, the merit rose from {before:.3f} to {after:.3f}.")
    print(f"QUICK_WEIGHTS = {tuple(map(round, weights))}")


if __name__ == "__main__":
    main()
