"""Rules and positions for the players' tests."""

import random
from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from demon_widget.model import SUITS, Card, Rules, start
from demon_widget.players import book, expert

MOST_MOVES = 3000


def random_rules(rng):
    flags = ("heel_to_column", "last_two_singly", "build_on_base")
    grace, forced = rng.choice([(True, False), (False, False), (False, True)])
    return Rules(
        **{flag: rng.random() < 0.5 for flag in flags},
        partial_runs=rng.choice([True, False, "foot"]),
        heel_size=rng.choice([13, 13, 7, 15]),
        grace=grace,
        forced_foundations=forced,
        late_gaps=rng.choice(["never", "waste", "any"]),
        draw_count=rng.choice([3, 3, 1]),
        passes=rng.choice([None, None, None, 1, 2, 3, 1000]),
    )


def random_position(seed):
    """A position that a careless player might reach, under any rules, with any size of heel."""
    rng = random.Random(seed)
    position = start(rng.getrandbits(64), random_rules(rng))
    position = with_heel_of(position, rng.choice([0, 1, 2, 4, 13, 13]))
    for _ in range(rng.randrange(60)):
        move = book(position.view)
        if move is None:
            break
        position = position.play(move if rng.random() < 0.7 else rng.choice(position.legal_moves()))
    return position


def any_position():
    return st.integers(0, 2**32).map(random_position)


def with_heel_of(position, size):
    """A deal made shorter: its foundations grow until `size` cards are left in the heel.

    Cards that go up from elsewhere leave their places to cards of the heel.
    """
    while len(position.heel) > size:
        suit = position.heights.index(min(position.heights))
        rank = (position.base - 1 + position.heights[suit]) % 13 + 1
        card = Card(rank, SUITS[suit])
        *heel, spare = position.heel

        def swapped(pile, card=card, spare=spare):
            return tuple(spare if other is card else other for other in pile)

        position = replace(
            position,
            heights=tuple(height + (i == suit) for i, height in enumerate(position.heights)),
            heel=swapped(heel),
            columns=tuple(map(swapped, position.columns)),
            hand=swapped(position.hand),
        )
    return position.play("draw")


def follow(strategy, position):
    """Each position and move of a strategy's game, which fails if a position comes again."""
    seen = set()
    while move := strategy(position.view):
        assert position not in seen, f"going round in circles at\n{position}"
        assert len(seen) < MOST_MOVES
        seen.add(position)
        yield position, move
        position = position.play(move)
    yield position, None


def play_out(strategy, position):
    *_, (last, _) = follow(strategy, position)
    return last


@cache
def expert_games():
    """The positions of ten games of canfield, played once for all the tests."""
    deals = [start(deal, "canfield") for deal in range(1, 11)]
    return [[position for position, _ in follow(expert, deal)] for deal in deals]
