"""Every player under every preset; the time that hints take; and how good the chances are.

Times are CPU time in one process, so a busy machine changes them little. The report is Markdown,
on stdout, and each of the expert's games is logged on stderr. The whole run takes over an hour;
--deals 50 takes five minutes.
"""

import argparse
import random
import statistics
import sys
import time
from itertools import pairwise
from typing import NamedTuple

from demon_widget import Game, annotate, simulate, survey
from demon_widget.analysis import rate, winnable_share
from demon_widget.model import PRESETS, View
from demon_widget.players import book, book_with, chance, hint, rank_moves
from demon_widget.players.monte_carlo.determinize import unseen
from demon_widget.players.monte_carlo.memory import forget
from demon_widget.solver import warm_up

SIMPLE = ("random", "greedy", "book")
ADVICE = ("empty_heel", "hold_back", "build", "mind_threes", "keep_grace")
BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.001)
RANK_ONE_IN = 40
REVIEWS = 10
FATES = ("kept", "used", "wasted", "forced")


class Played(NamedTuple):
    """A game of plans, and one view from it, picked at random from those with cards hidden."""

    won: bool
    score: int
    hint_seconds: list[float]
    view: View
    chance: float
    grace: str


def timed(function, *arguments, **keywords):
    started = time.process_time()
    return function(*arguments, **keywords), time.process_time() - started


def follow_hints(deal: int, rules: str) -> Played:
    game, seconds = Game(deal, rules), []
    while True:
        advice, taken = timed(hint, game.position.view)
        if advice.move is None:
            views = [each.view for each in game.positions[:-1] if unseen(each.view) > 1]
            view = random.Random(deal).choice(views)
            won, estimate, grace = game.position.won, chance(view), fate_of_grace(game)
            log = rules, deal, won, game.score, f"{estimate:.3f}", grace
            print(*log, *(f"{each:.3f}" for each in seconds), file=sys.stderr, flush=True)
            return Played(won, game.score, seconds, view, estimate, grace)
        seconds.append(taken)
        for move in advice.plan:
            game.play(move)


def fate_of_grace(game: Game) -> str:
    """A grace is wasted if its card goes back up with nothing ever built on it."""
    turns = zip(game.positions, game.moves, strict=False)
    before, grace = next((turn for turn in turns if turn[1].source == "foundation"), (None, None))
    if grace is None:
        return "kept"
    for position, move in turns:
        if any(grace.card in column[:-1] for column in position.columns):
            break
        if move == f"{grace.card}-F":
            return "forced" if before.only_grace_left else "wasted"
    return "used"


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


def report_simple(deals: range, presets: list[str]) -> None:
    simulate("greedy", deals[:1], progress=False)  # Importing pandas is no part of the speed.
    rows = []
    for rules in presets:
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


def report_expert(deals: range, presets: list[str]) -> None:
    played = {rules: [follow_hints(deal, rules) for deal in deals] for rules in presets}
    results, times, graces = [], [], []
    for rules, games in played.items():
        name, won = f"`{rules}`", result(game[:2] for game in games)
        results.append([name, f"{len(games):,}", won])
        following = [seconds for game in games for seconds in game.hint_seconds]
        hints = percentile(following, 95), max(following)
        a_game = sum(following) / len(games)
        fates = [game.grace for game in games]
        if set(fates) != {"kept"}:
            graces.append([name, *(share(fates.count(fate), len(fates)) for fate in FATES)])
        count = f"{len(following) / len(games):.1f}"
        times.append([name, count, f"{a_game:.2f} s", *(f"{1000 * each:.0f} ms" for each in hints)])
    heads = ["Preset", "Deals", "Won (95% interval); mean score"]
    print_table("`expert`", heads, results)
    heads = ["Preset", "Hints a game", "A game", "Hint, 95th percentile", "Slowest"]
    print_table("`expert`'s time", heads, times)
    print_table("The grace", ["Preset", *map(str.capitalize, FATES)], graces)
    if "casino" in played:
        report_casino(deals, played["casino"])
    report_calibration(played)
    report_ranking(played)
    if "british" in played:
        report_reviews(deals[:REVIEWS])


def report_casino(deals: range, games: list[Played]) -> None:
    rivals = simulate("greedy", deals, "casino", progress=False)["score"]
    leads = [game.score - rival for game, rival in zip(games, rivals, strict=True)]
    lead, margin = statistics.fmean(leads), 1.96 * statistics.stdev(leads) / len(leads) ** 0.5
    row = [f"{len(leads):,}", f"{lead:.2f} ({lead - margin:.2f} to {lead + margin:.2f})"]
    print_table("`casino`", ["Deals", "`expert`'s lead over `greedy`, in cards (95%)"], [row])


def report_calibration(played: dict[str, list[Played]]) -> None:
    def row(name: str, group: list[Played]) -> list[object]:
        estimate = statistics.fmean(each.chance for each in group)
        wins = sum(each.won for each in group)
        brier = statistics.fmean((each.chance - each.won) ** 2 for each in group)
        flat = wins / len(group) * (1 - wins / len(group))
        figures = f"{estimate:.1%}", share(wins, len(group)), f"{brier:.3f} ({flat:.3f})"
        return [name, f"{len(group):,}", *figures]

    everything = [each for group in played.values() for each in group]
    bands = {
        f"{low:.0%} to {high:.0%}": [each for each in everything if low <= each.chance < high]
        for low, high in pairwise(BANDS)
    }
    groups = bands | {f"`{rules}`": group for rules, group in played.items()}
    groups["All"] = everything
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


def report_reviews(deals: range) -> None:
    seconds, moves = [], []
    for deal in deals:
        game = Game(deal)
        while move := book(game.position.view):
            game.play(move)
        forget()
        seconds.append(timed(annotate, game, progress=False)[1])
        moves.append(len(game.moves))
    times = (f"{each:.1f} s" for each in (statistics.median(seconds), max(seconds)))
    print_table(
        "`annotate`, on `british` games that `book` played",
        ["Games", "Moves, median", "Time, median", "Longest"],
        [[len(deals), f"{statistics.median(moves):.0f}", *times]],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000, help="deals for each preset")
    parser.add_argument("--rules", nargs="+", default=PRESETS, help="the presets to play")
    parser.add_argument("--first", type=int, default=1, help="the first deal; tune from 100001")
    parser.add_argument("--only", choices=("simple", "expert"), help="half of the report")
    options = parser.parse_args()

    warm_up()
    deals = range(options.first, options.first + options.deals)
    if options.only != "expert":
        report_simple(deals, options.rules)
        report_advice(deals)
    if options.only != "simple":
        report_expert(deals, options.rules)


if __name__ == "__main__":
    main()
