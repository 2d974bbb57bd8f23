"""Every player under every preset; the time that hints take; and how good the chances are.

Times are CPU time in one process, so a busy machine changes them little. The report is Markdown,
on stdout. The whole run takes about 45 minutes; --deals 50 takes three.
"""

import argparse
import random
import statistics
import sys
import time
from itertools import pairwise
from typing import NamedTuple

from demon_widget import simulate, start, survey
from demon_widget.analysis import rate, winnable_share
from demon_widget.model import PRESETS, View
from demon_widget.players import book_with, chance, hint, rank_moves
from demon_widget.players.foresight import unseen
from demon_widget.players.memory import forget
from demon_widget.solver import warm_up

SIMPLE = ("random", "greedy", "book")
ADVICE = ("empty_heel", "hold_back", "build", "mind_threes", "keep_grace")
BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)
RANK_ONE_IN = 10


class Played(NamedTuple):
    """A game of hints, and one view from it, picked at random from those with cards to guess."""

    won: bool
    score: int
    hint_seconds: list[float]
    view: View


class Asked(NamedTuple):
    """What is said about one view by a coach that has not been following the game."""

    seconds: float
    chance: float
    won: bool


def timed(function, *arguments, **keywords):
    started = time.process_time()
    return function(*arguments, **keywords), time.process_time() - started


def follow_hints(deal: int, rules: str) -> Played:
    position, seconds, views = start(deal, rules), [], []
    while True:
        advice, taken = timed(hint, position.view)
        if advice.move is None:
            return Played(position.won, position.score, seconds, random.Random(deal).choice(views))
        seconds.append(taken)
        if unseen(position.view) > 1:
            views.append(position.view)
        position = position.play(advice.move)


def ask_afresh(game: Played) -> Asked:
    forget()
    return Asked(timed(hint, game.view)[1], chance(game.view), game.won)


def share(wins: int, games: int) -> str:
    value, low, high = rate(wins, games)
    return f"{value:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def percentile(values: list[float], percent: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]


def print_table(title: str, heads: list[str], rows: list[list[object]]) -> None:
    print(f"### {title}\n")
    for row in (heads, ["---"] * len(heads), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def result(games) -> str:
    """The share won and the mean score, from pairs of `won` and `score`."""
    won, scores = zip(*games, strict=True)
    return f"{share(sum(won), len(won))}; {statistics.fmean(scores):.1f}"


def report_simple(deals: range) -> None:
    simulate("greedy", deals[:1], progress=False)  # Importing pandas is no part of the speed.
    rows = []
    for rules in PRESETS:
        row = [f"`{rules}`"]
        for name in SIMPLE:
            table, seconds = timed(simulate, name, deals, rules, seed=1, progress=False)
            row.append(result(zip(table["won"], table["score"], strict=True)))
            if name == "greedy":
                speed = len(deals) / seconds
        rows.append([*row, winnable(deals, rules), f"{speed:.0f}"])
    print_table(
        f"Won (95% interval); mean score. {len(deals):,} deals from {deals[0]}",
        ["Preset", *(f"`{name}`" for name in SIMPLE), "Winnable", "`greedy`'s games a second"],
        rows,
    )


def winnable(deals: range, rules: str) -> str:
    """The share proved winnable, to the share not proved unwinnable."""
    bounds = winnable_share(survey(deals, rules, max_states=10**6, progress=False)).iloc[0]
    return f"{bounds['at_least']:.1%} to {bounds['at_most']:.1%}"


def report_advice(deals: range) -> None:
    players = {"none": book_with()} | {f"`{name}`": book_with(**{name: False}) for name in ADVICE}
    rows = [[name] for name in players]
    for rules in ("british", "canfield"):
        for row, player in zip(rows, players.values(), strict=True):
            table = simulate(player, deals, rules, progress=False)
            row.append(result(zip(table["won"], table["score"], strict=True)))
    heads = ["Advice switched off", "`british`", "`canfield`"]
    print_table("`book`: won (95% interval); mean score", heads, rows)


def report_expert(deals: dict[str, range]) -> None:
    played = {}
    for rules, numbers in deals.items():
        played[rules] = [follow_hints(deal, rules) for deal in numbers]
        print(f"{rules}: {result(game[:2] for game in played[rules])}", file=sys.stderr)
    asked = {rules: list(map(ask_afresh, games)) for rules, games in played.items()}

    results, times = [], []
    for rules, games in played.items():
        name, won = f"`{rules}`", result(game[:2] for game in games)
        results.append([name, f"{len(games):,}", won, winnable(deals[rules], rules)])
        following = [seconds for game in games for seconds in game.hint_seconds]
        afresh = [each.seconds for each in asked[rules]]
        hints = percentile(following, 95), percentile(afresh, 95), max(following + afresh)
        a_game = sum(following) / len(games)
        times.append([name, f"{a_game:.2f} s", *(f"{1000 * each:.0f} ms" for each in hints)])
    heads = ["Preset", "Deals", "Won (95% interval); mean score", "Winnable"]
    print_table("`expert`", heads, results)
    heads = ["Preset", "A game", "Hint, 95th percentile", "The same, asked afresh", "Slowest hint"]
    print_table("`expert`'s time", heads, times)
    report_calibration(asked)
    report_ranking(played)


def report_calibration(asked: dict[str, list[Asked]]) -> None:
    def row(name: str, group: list[Asked]) -> list[object]:
        estimate = statistics.fmean(each.chance for each in group)
        wins = sum(each.won for each in group)
        brier = statistics.fmean((each.chance - each.won) ** 2 for each in group)
        flat = wins / len(group) * (1 - wins / len(group))
        figures = f"{estimate:.1%}", share(wins, len(group)), f"{brier:.3f} ({flat:.3f})"
        return [name, f"{len(group):,}", *figures]

    everything = [each for group in asked.values() for each in group]
    bands = {
        f"{low:.0%} to {high:.0%}": [each for each in everything if low <= each.chance < high]
        for low, high in pairwise(BANDS)
    }
    groups = bands | {f"`{rules}`": group for rules, group in asked.items()} | {"All": everything}
    print_table(
        "Estimated chance against results, one position a game",
        ["Positions", "Number", "Mean estimate", "Won", "Brier score (of a flat guess)"],
        [row(name, group) for name, group in groups.items() if group],
    )


def report_ranking(played: dict[str, list[Played]]) -> None:
    views = [game.view for games in played.values() for game in games[::RANK_ONE_IN]]
    seconds, behind = [], []
    for view in views:
        forget()
        ranking, taken = timed(rank_moves, view)
        seconds.append(taken)
        behind.append(ranking[0][1] - dict(ranking)[hint(view).move])
    near = [share(sum(gap <= most for gap in behind), len(views)) for most in (0, 0.055)]
    print_table(
        "Ranking the moves",
        ["Positions", "Time, 95th percentile", "Hint comes first", "Hint within 5 points of first"],
        [[len(views), f"{1000 * percentile(seconds, 95):.0f} ms", *near]],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="deals for each preset")
    parser.add_argument(
        "--other-deals", type=int, default=200, help="the most for expert where it has no target"
    )
    parser.add_argument("--first", type=int, default=1, help="the first deal; tune from 100001")
    parser.add_argument("--only", choices=("simple", "expert"), help="half of the report")
    options = parser.parse_args()

    warm_up()
    deals = range(options.first, options.first + options.deals)
    if options.only != "expert":
        report_simple(deals)
        report_advice(deals)
    if options.only != "simple":
        fewer = dict.fromkeys(PRESETS, deals[: options.other_deals])
        report_expert(fewer | {"british": deals, "canfield": deals})


if __name__ == "__main__":
    main()
