"""Make demon_widget/course/puzzles.json: `python scripts/make_puzzles.py`, a few minutes.

Each puzzle is the first random endgame, from a seed of its own, that an exhaustive search shows to
have the wanted theme and grade. The solver is not used, so tuning it changes no puzzle.
"""

import json
import random
from dataclasses import replace
from functools import partial
from pathlib import Path

from demon_widget.course.search_harness import run_search, shortest_line
from demon_widget.model import SUITS, Position, Rules
from demon_widget.model.cards import FULL_FOUNDATIONS

BOOK = Path(__file__).parents[1] / "demon_widget" / "course" / "puzzles.json"

# For each grade: the cards left to play, and the expansions that breadth first needs.
GRADES = {
    1: (range(7, 10), range(8, 100)),
    2: (range(10, 13), range(100, 400)),
    3: (range(13, 17), range(400, 1500)),
    4: (range(16, 21), range(1500, 6000)),
}
THEMES = {"straight": (1, 2), "build": (1, 2, 3, 4), "hold": (1, 2, 3, 4), "grace": (1, 2, 3, 4)}
PER_GRADE = 2
PROOF_LIMIT = 6000


def random_endgame(rng, grade, *, grace_left):
    base = rng.randint(1, 13)
    heights = [13] * len(SUITS)
    # The grace is of use only when one foundation lags behind another.
    lag = [0.05 + rng.random() ** 2 for _ in SUITS]
    for _ in range(rng.choice(GRADES[grade][0])):
        weights = [weight * (height > 1) for weight, height in zip(lag, heights, strict=True)]
        heights[rng.choices(range(len(SUITS)), weights)[0]] -= 1
    piles = zip(FULL_FOUNDATIONS[base], heights, strict=True)
    cards = [card for pile, height in piles for card in pile[height:]]
    rng.shuffle(cards)
    columns = [[cards.pop()] for _ in range(4)]
    for column in columns:
        while (fitting := [c for c in cards if c.fits_on(column[-1])]) and rng.random() < 0.35:
            column.append(fitting[0])
            cards.remove(fitting[0])
    heel_size = rng.randint(0, min(grade, len(cards)))
    heel, rest = tuple(cards[:heel_size]), tuple(cards[heel_size:])
    turned = min(len(rest), rng.choice((0, 3)))
    return Position(
        rules=Rules(),
        base=base,
        heights=tuple(heights),
        heel=heel,
        columns=tuple(map(tuple, columns)),
        hand=rest[turned:],
        waste=rest[:turned],
        grace_left=grace_left,
        passes_left=None,
        turned_over=True,
    )


def never_building(start, expand):
    return shortest_line(start, lambda p: [step for step in expand(p) if not step[0].column])


def proved_lost(position, search=shortest_line):
    result = run_search(search, position, limit=PROOF_LIMIT)
    return result.line is None and not result.gave_up


def has_theme(position, theme):
    if theme == "grace":
        return proved_lost(replace(position, grace_left=False))
    if theme == "straight":
        return bool(position.hand and run_search(never_building, position).line)
    ups = [move for move in position.legal_moves() if move.target == "foundation"]
    if not proved_lost(position, never_building):
        return False
    is_trap = bool(ups) and all(proved_lost(position.play(move)) for move in ups)
    return is_trap == (theme == "hold")


def make_puzzle(theme, number):
    name, grade = f"{theme}-{number}", (number - 1) // PER_GRADE + 1
    effort = GRADES[grade][1]
    deal = partial(random_endgame, random.Random(name), grade, grace_left=theme == "grace")
    for position in iter(deal, None):
        if not has_theme(position, theme):
            continue
        result = run_search(shortest_line, position, limit=effort[-1])
        if result.line and result.expansions in effort:
            return {
                "name": name,
                "theme": theme,
                "grade": grade,
                "position": str(position).splitlines(),
                "line": " ".join(map(str, result.line)),
            }


def main():
    book = []
    for grade in GRADES:
        for theme in (theme for theme, grades in THEMES.items() if grade in grades):
            for place in range(1, PER_GRADE + 1):
                book.append(make_puzzle(theme, (grade - 1) * PER_GRADE + place))
                print(book[-1]["name"], book[-1]["line"], flush=True)
    BOOK.write_text(json.dumps(book, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
