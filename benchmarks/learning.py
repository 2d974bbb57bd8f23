"""The environment, rollouts and lesson 8: python benchmarks/learning.py [--lesson | --train STEPS]

With no option it measures speeds. `--lesson` trains and tests the players of lesson 8. `--train`
does so for a masked learner, and needs `sb3-contrib`.
"""

import argparse
import contextlib
import io
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from demon_widget import analysis, players, start
from demon_widget.model import PRESETS
from demon_widget.solver import warm_up

NAME = "demon_widget.gym:Demon-v0"
DEALS = range(1, 1001)


def episodes(env, choose):
    """The last `info` of each deal, and the number of steps in all."""
    lasts, steps = [], 0
    for deal in DEALS:
        observation, info = env.reset(seed=deal)
        is_over = False
        while not is_over:
            action = choose(observation, env.unwrapped.action_masks())
            observation, _, terminated, truncated, info = env.step(action)
            is_over, steps = terminated or truncated, steps + 1
        lasts.append(info)
    return lasts, steps


def at_random(seed):
    rng = np.random.default_rng(seed)

    def choose(_, mask):
        (legal,) = mask.nonzero()
        return legal[int(rng.random() * len(legal))]

    return choose


def speeds(rules):
    began = time.process_time()
    _, steps = episodes(gymnasium.make(NAME, rules=rules), at_random(0))
    yield steps / (time.process_time() - began)
    views = [start(deal, rules).view for deal in DEALS]
    for count in (1, 100):
        began = time.process_time()
        games = sum(len(players.rollouts(view, count)) for view in views)
        yield games / (time.process_time() - began)


def lesson():
    from tests.course.lessons import definitions

    names = definitions("08-learning")
    strategies = {"book": "book", **{name: names[name] for name in ("guesser", "roller")}}
    for seed in (1, 2, 3):
        began = time.process_time()
        with contextlib.redirect_stdout(io.StringIO()):
            weights = names["learn"](generations=4, population=16, games=5, seed=seed)
        strategies[f"seed {seed}, in {time.process_time() - began:.0f} s"] = names["policy"](
            weights
        )
    for name, strategy in strategies.items():
        games = analysis.simulate(strategy, DEALS, progress=False)
        won = analysis.rate(games["won"].sum(), len(games))
        print(f"{name}: won {won:.1%}; score {analysis.mean(games['score']):.1f}", flush=True)


def train(steps):
    from sb3_contrib import MaskablePPO

    began = time.perf_counter()
    model = MaskablePPO("MlpPolicy", gymnasium.make(NAME), seed=1_000_000).learn(steps)
    print(f"Trained for {steps:,} steps in {time.perf_counter() - began:.0f} s")

    def learnt(observation, mask):
        return model.predict(observation, action_masks=mask, deterministic=True)[0]

    for name, choose in (("At random", at_random(0)), ("MaskablePPO", learnt)):
        lasts, _ = episodes(gymnasium.make(NAME), choose)
        won = analysis.rate(sum(last["is_success"] for last in lasts), len(lasts))
        print(f"{name}: won {won:.1%}; score {analysis.mean([i['score'] for i in lasts]):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lesson", action="store_true")
    parser.add_argument("--train", type=int, metavar="STEPS")
    options = parser.parse_args()
    if options.train:
        sys.exit(train(options.train))
    warm_up()
    if options.lesson:
        sys.exit(lesson())
    print("| Preset | Plays a second | Rollouts a second, 1 a call | 100 a call |")
    print("|---|--:|--:|--:|")
    for rules in PRESETS:
        print(f"| `{rules}` |", *(f"{speed:,.0f} |" for speed in speeds(rules)), flush=True)
