"""Games and tables for the tests of analysis and plots."""

import json
import time
from functools import cache
from pathlib import Path

import pandas

from demon_widget import Game

WON_DEALS = (52, 157, 176, 295, 358)
SPIN_SECONDS = 20


def spin(view):
    """A loop that is endless as far as any time limit in the tests can tell."""
    end = time.monotonic() + SPIN_SECONDS
    while time.monotonic() < end:
        pass


@cache
def _recorded():
    lines = (Path(__file__).parents[1] / "data" / "games.jsonl").read_text().splitlines()
    return {(game["rules"], game["deal"]): game for game in map(json.loads, lines)}


def recorded_game(deal, rules="british", moves=None):
    """A game from the conformance data. Under british, deal 1 is stuck and WON_DEALS are won."""
    game = Game(deal, rules)
    for move, _legal, _status in _recorded()[rules, deal]["steps"][:moves]:
        game.play(move)
    return game


def results_of(rules="british", **scores):
    """A table like simulate's, from each strategy's scores on deals 1, 2, 3 and so on."""
    rows = [
        (name, rules, deal, score == 52, score)
        for name, each in scores.items()
        for deal, score in enumerate(each, start=1)
    ]
    return pandas.DataFrame(rows, columns=["strategy", "rules", "deal", "won", "score"])


def verdicts_of(letters_by_rules):
    """A table like survey's, from a letter a deal: Winnable, Lost or ?."""
    words = {"W": "winnable", "L": "unwinnable", "?": "unknown"}
    rows = [
        (rules, deal, words[letter])
        for rules, letters in letters_by_rules.items()
        for deal, letter in enumerate(letters, start=1)
    ]
    return pandas.DataFrame(rows, columns=["rules", "deal", "verdict"])
