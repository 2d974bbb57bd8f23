"""Positions on which to try students' functions."""

from functools import cache
from itertools import accumulate

from ...model import PACK, Card, Position, start
from ...model.deals import write_deal
from ..endgames import puzzles
from ..personal import plain_game


@cache
def sample_positions() -> list[Position]:
    """Openings, middle games and endings, with every base rank and with piles that are empty."""
    games = [(start(deal), plain_game(start(deal))[0][:60]) for deal in range(1, 13)]
    games += [(each.position, list(each.line)) for each in puzzles(grade=2)]
    return [p for first, line in games for p in accumulate(line, Position.play, initial=first)]


def showing(card: Card, other: Card) -> Position:
    """A deal with `card` on the heel and another, `other`, in column 1, for a picture."""
    rest = [each for each in PACK if each not in (card, other)]
    return start(write_deal((*rest[:12], card, rest[12], other, *rest[13:])))
