"""Small positions, and plain searches with no reductions, to check the solver against."""

import random

from demon_widget.model import PACK, Position, Rules, start
from demon_widget.solver.api import probe
from demon_widget.solver.driver import search
from demon_widget.solver.encode import encode, loosened, uncompiled
from demon_widget.solver.kernel.best_first import QUICK, THOROUGH
from demon_widget.solver.paths import onward


def random_rules(rng, **fixed):
    forced = fixed.get("forced_foundations", rng.random() < 0.2 and not fixed.get("grace"))
    switches = {
        "partial_runs": rng.choice([True, True, False, "foot"]),
        "heel_to_column": rng.random() < 0.7,
        "late_gaps": rng.choice(["never", "never", "waste", "any"]),
        "forced_foundations": forced,
        "last_two_singly": rng.random() < 0.5,
        "grace": not forced and rng.random() < 0.5,
        "build_on_base": rng.random() < 0.6,
        "draw_count": rng.choice([1, 3, 3, 3]),
        "passes": rng.choice([None, None, None, 1, 2, 40]),
        "heel_size": rng.choice([13, 13, 7, 10, 15]),
    }
    return Rules(**switches | fixed)


def small_position(rng, rules, cards):
    """A position with about this many cards off the foundations, laid out to be awkward."""
    base = rng.randint(1, 13)
    heights, leanings = [13] * 4, [rng.random() + 0.05 for _suit in range(4)]
    while 52 - sum(heights) < cards:
        (suit,) = rng.choices(range(4), leanings)
        heights[suit] = max(heights[suit] - 1, 0)
    left = [card for card in PACK if (card.rank - base) % 13 >= heights[card.index // 13]]
    # High cards come off the end first, so they tend to be the heads and the heel's top.
    disorder = rng.choice([4, 10, 100])
    left.sort(key=lambda card: (card.rank - base) % 13 + disorder * rng.random())
    columns = [[left.pop()] for _column in range(4)]
    for column in rng.choices(columns, k=rng.randint(0, cards)):
        foot = column[-1]
        fitting = [card for card in left if card.fits_on(foot)]
        if fitting and (rules.build_on_base or foot.rank != base):
            column.append(rng.choice(fitting))
            left.remove(column[-1])
    if rng.random() < 0.5:
        rng.shuffle(left)
    heel_size = rng.choice([0, rng.randint(0, min(len(left), rules.heel_size))])
    heel, talon = left[len(left) - heel_size :], left[: len(left) - heel_size]
    turned = rng.choice([0, rng.randint(0, len(talon))])
    return Position(
        rules=rules,
        base=base,
        heights=tuple(heights),
        heel=tuple(heel),
        columns=tuple(map(tuple, columns)),
        hand=tuple(reversed(talon[turned:])),
        waste=tuple(talon[:turned]),
        grace_left=rules.grace,
        passes_left=None if rules.passes is None else rules.passes - 1,
        turned_over=True,
    )._settled()


def thorough_verdict(position, limit):
    """The solver's, without the quick search that would win most small positions first."""
    return search(*encode(position), limit, order=THOROUGH).verdict


# The switches under which the talon can be loosened.
LOOSE = dict.fromkeys(("grace", "forced_foundations", "build_on_base"), False) | {"passes": None}


def is_lost_when_loose(position, limit):
    """Whether any abstraction of `loose_cards` is lost. The solver keeps them for hard deals."""
    games = loosened(*encode(position))
    return any(search(*game, limit, order=QUICK).verdict == "unwinnable" for game in games)


def narrow_wins(seed, **fixed):
    """Positions from a careless game that just stays winnable, so that few lines are left.

    They are won by the quick search, which makes no case analysis.
    """
    rng = random.Random(seed)
    position = start(
        seed, random_rules(rng, **fixed | {"passes": None}) if seed % 2 or fixed else "british"
    )
    for attempt in range(60):
        after = position
        for _ in range(6):
            if moves := after.legal_moves():
                after = after.play(rng.choice(moves))
        if probe(after, 2000, quick=True).verdict == "winnable" and not after.won:
            position = after
            yield position
        elif not attempt:
            return


def model_verdict(position, limit):
    """Try every legal move of the model."""

    def following(at):
        return [at.play(move) for move in at.legal_moves()]

    return _exhaust(position, following, lambda at: at.won, limit)


def unpruned_verdict(position, limit):
    """Try every legal action on exact columns. It reaches larger positions than the model can."""
    problem, root = encode(position, exact=True)
    problem = uncompiled(problem)

    def following(at):
        return [after for _, after in onward(problem, at)][::-1]

    return _exhaust(root, following, lambda at: not at.talon | at.columns, limit)


def _exhaust(first, following, is_won, limit):
    seen, waiting = {first}, [first]
    while waiting:
        at = waiting.pop()
        if is_won(at):
            return "winnable"
        if len(seen) > limit:
            return "unknown"
        for after in following(at):
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return "unwinnable"
