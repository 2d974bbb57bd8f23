"""Positions for the model's tests: laid out by hand, or reached by random play."""

import random
from dataclasses import replace

from hypothesis import strategies as st

from demon_widget.model import PACK, Card, Game, Position, Rules, start
from demon_widget.model.cards import read_cards

DEAL_1 = (
    "7D 9C 4D 8H 8D 5S JD 6D 9S JC 5D KD 3C | 2D | JH 5H 7H 4H | 2C AD 6S KC KH TH TS JS TD 8S QC "
    "4S 6C 7C AS 5C AH KS 6H QS QH QD 9D 3D 3S AC 4C 2H 8C TC 3H 2S 9H 7S"
)
TARGETS = ("-F", "-1", "-2", "-3", "-4", "^1", "^2", "^3", "^4")
EVERY_NOTATION = [
    "draw",
    "redeal",
    *(f"{card}{to}" for card in PACK for to in TARGETS),
]


def laid_out(base, foundations, columns, *, heel="", waste="", hand="", rules="british", more=""):
    """Columns are parted by "|". Cards not named end the hand, and then lie under the heel."""
    rank = Card.parse(f"{base}C").rank
    named = {*read_cards(f"{columns.replace('|', ' ')} {heel} {waste} {hand}")}
    for top in read_cards(foundations):
        steps = range((top.rank - rank) % 13 + 1)
        named |= {Card((rank - 1 + step) % 13 + 1, top.suit) for step in steps}
    rest = [str(card) for card in PACK if card not in named]
    room = 34 - len(f"{waste} {hand}".split())
    lines = [
        f"rules: {rules}\nbase: {base}\nfoundations: {foundations}",
        f"heel: {' '.join(rest[room:])} {heel}",
        f"hand: {hand} {' '.join(rest[:room])}\nwaste: {waste}\n{more}",
        *(f"column {number}: {cards}" for number, cards in enumerate(columns.split("|"), 1)),
    ]
    return Position.parse("\n".join(lines))


def written(pile):
    return " ".join(map(str, pile))


def every_card(position):
    piles = (position.heel, position.hand, position.waste, *position.columns)
    return sorted(card for pile in (*piles, *position.foundations.values()) for card in pile)


@st.composite
def any_rules(draw):
    forced = draw(st.booleans())
    return Rules(
        partial_runs=draw(st.sampled_from([True, False, "foot"])),
        heel_to_column=draw(st.booleans()),
        late_gaps=draw(st.sampled_from(["never", "waste", "any"])),
        forced_foundations=forced,
        last_two_singly=draw(st.booleans()),
        grace=not forced and draw(st.booleans()),
        build_on_base=draw(st.booleans()),
        draw_count=draw(st.sampled_from([1, 3])),
        passes=draw(st.sampled_from([None, None, 1, 2, 4])),
        heel_size=draw(st.sampled_from([13, 13, 7, 10, 15])),
    )


def endgame(rng, rules):
    """Random play seldom empties a whole heel, so some games begin with little of it left."""
    first = start(rng.randrange(2**64), rules)
    heights = tuple(rng.randint(4, 10) for _suit in range(4))
    rest = [card for card in PACK if (card.rank - first.base) % 13 >= heights[card.index // 13]]
    rng.shuffle(rest)
    columns = tuple((rest.pop(),) for _column in range(4))
    heel = tuple(rest.pop() for _card in range(rng.randint(0, 2)))
    return replace(first, heights=heights, columns=columns, heel=heel, hand=tuple(rest))._settled()


def played_at_random(deal, rules, late):
    """Mostly moves that take a card, so that columns grow and some games are won."""
    rng = random.Random(deal)
    game = Game(endgame(rng, rules) if late else deal, rules)
    for _move in range(rng.choice([0, 9, 40, 80, 150, 300])):
        moves = game.position.legal_moves()
        taking = [move for move in moves if move.source in ("heel", "waste") or "-F" in str(move)]
        if moves:
            game.play(rng.choice(taking if taking and rng.random() < 0.9 else moves))
    return game


games = st.builds(played_at_random, st.integers(0, 2**64 - 1), any_rules(), st.booleans())
