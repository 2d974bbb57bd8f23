"""The first minute: the game in four stops, in the words of this deal and these rules."""

from functools import lru_cache

from ...model import Rules
from ...model.cards import RANK_NAMES, RANK_SYMBOLS
from ..protocol import TourStop


@lru_cache(maxsize=32)
def tour(rules: Rules, base: int) -> list[TourStop]:
    start = ", ".join(RANK_SYMBOLS[(base - 1 + step) % 13 + 1] for step in range(3))
    wrap = "up to K" if base == 1 else f"round from K to A, ending on {RANK_SYMBOLS[base - 1]}"
    threes = (
        "turn three cards onto the waste. Only the top one can be played, so you reach every "
        "third card. Playing one changes which are third."
        if rules.draw_count == 3
        else "turn a card onto the waste, whose top card can be played."
    )
    again = "You go through it only once." if rules.passes == 1 else "At its end, go round again."
    return [
        {
            "title": "The aim",
            "words": "Get all 52 cards onto the four foundations, one for each suit. This deal's "
            f"base, where they all start, is the {RANK_NAMES[base]}: {start} and on, {wrap}.",
            "piles": ["foundation-C", "foundation-D", "foundation-H", "foundation-S"],
        },
        {
            "title": "The columns",
            "words": "Other cards wait here. Put a card on one that is a rank higher and of the "
            "other colour: 6♥ on 7♣, or a king on an ace. Drag it, or double click it.",
            "piles": ["column-1", "column-2", "column-3", "column-4"],
        },
        {
            "title": "The hand",
            "words": f"Click the hand to {threes} {again}",
            "piles": ["hand", "waste"],
        },
        {
            "title": "The heel",
            "words": "This pile is the demon, and emptying it is most of the game. You can play "
            f"its top card{'' if rules.heel_to_column else ' to a foundation'}. "
            "It also fills any column that you clear.",
            "piles": ["heel"],
        },
    ]
