"""Positions that show one thing each. The browser tests use them too."""

from demon_widget import Position
from demon_widget.model import PACK


def position(*columns, up="", heel="", waste="", hand=None, base="A", rules="british", more=""):
    """`up` names each foundation's top card. Any card not placed goes in the hand."""
    if hand is None:
        placed = " ".join([*columns, heel, waste]).split()
        ranks = ("A23456789TJQK" * 2)["A23456789TJQK".index(base) :]
        for top in up.split():
            placed += [rank + top[1] for rank in ranks[: ranks.index(top[0]) + 1]]
        hand = " ".join(str(card) for card in PACK if str(card) not in placed)
    lines = [f"column {number}: {cards}" for number, cards in enumerate(columns, start=1)]
    lines += [f"rules: {rules}", f"base: {base}", f"foundations: {up}", f"heel: {heel}"]
    return Position.parse("\n".join([*lines, f"waste: {waste}", f"hand: {hand}", more]))


NEARLY_WON = position("KS QH", "KH QS", "KC", "KD", up="QC QD JH JS")
NEARLY_WON_LINE = "QH-F QS-F KC-F KD-F KH-F KS-F"

# 5♥ can go on 6♠, or under 4♣. The run 9♦ 8♣ can go on 10♠, and then the heel fills its column.
CHOICES = position("6S", "4C", "9D 8C", "TS", up="3C 5D 5H 5S", heel="KC QD JD 6H", waste="7C 6D")

# The tens are under a jack, and drawing turns up only jacks.
_BLOCKED = {"up": "9C 9D 9H 9S", "heel": "TC TD TH TS QS JS", "waste": "QC QD JC QH JD JH"}
STUCK = position("KC", "KD", "KH", "KS", **_BLOCKED, more="grace left: no\nturned over: yes")

ONLY_GRACE = position(
    "TH", "TD", "KH", "7D",
    up="TC 5D 6H 8S",
    heel="7H QC 8D KS KC QS 8H",
    hand="9S JC JH QD JS QH TS 6D JD 9D 9H KD",
    more="turned over: yes",
)  # fmt: skip

# Winnable, until the nine goes up.
TRAP_MOVE = "9S-F"
TRAP = position(
    "8D", "QC", "9S", "QD",
    up="TC 5D 6H 8S",
    heel="JC 8H KD 6D KS TD KC",
    hand="7D JH 7H KH 9H QS TH 9D QH TS JS JD",
    more="grace left: no",
)  # fmt: skip

# Deals with short wins.
WINNABLE = {"british": 86, "forced": 71}

_RANKS_DOWN = ("KQJT98765432A" * 3)[:30]
LONG_COLUMN = position(
    " ".join(rank + ("SH", "CD")[index // 26][index % 2] for index, rank in enumerate(_RANKS_DOWN))
)


def turn_hand(board, times=1):
    for _ in range(times):
        board.play("draw" if board.position.hand else "redeal")
