"""Draw the pack into demon_widget/model/card_art.json, which the board and the pictures share.

A card is an SVG fragment 100 wide and 140 high, in which `{{name}}` stands for one of the parts.
The suit's ink is `currentColor`. Ranks are strokes, not text, so no font can spoil them.
"""

import json
from pathlib import Path

TARGET = Path(__file__).parents[1] / "demon_widget" / "model" / "card_art.json"

GOLD, SKIN, PAPER, LINE, STEEL = "#f0bd45", "#fbdfc3", "#fffefa", "#2a2433", "#d5dee8"
ROSE, LEAF = "#d6404e", "#4c9457"

# Each is about 20 across, centred on the origin.
SUITS = {
    "C": "M-2.9-2A4.7 4.7 0 1 1 2.9-2A4.7 4.7 0 1 1 1 4Q1.2 8.5 4 10.3H-4Q-1.2 8.5-1 4"
    "A4.7 4.7 0 1 1-2.9-2Z",
    "D": "M0-10.8Q3.7-5 8.5 0Q3.7 5 0 10.8Q-3.7 5-8.5 0Q-3.7-5 0-10.8Z",
    "H": "M0 10C-2.5 5.5-9.5 1-9.5-4.5C-9.5-11-1.8-11.5 0-5.5"
    "C1.8-11.5 9.5-11 9.5-4.5C9.5 1 2.5 5.5 0 10Z",
    "S": "M0-10.5C2.5-6 9.2-2.5 9.2 2.5C9.2 7.5 3.2 8.3 .9 4.3Q1.2 8.5 4 10.3H-4"
    "Q-1.2 8.5-.9 4.3C-3.2 8.3-9.2 7.5-9.2 2.5C-9.2-2.5-2.5-6 0-10.5Z",
}

# Each is 13 by 17, from the origin.
RANKS = {
    "A": "M0 17L6.5 0L13 17M2.2 12H10.8",
    "2": "M.8 4.3C1.5-1.5 12-1.5 12 4.8C12 9 4 12 .8 17H12.5",
    "3": "M1.2 0H11.5L5.5 6.5C14.5 6 14.5 17 6 17Q2 17 .5 14.2",
    "4": "M9.8 17V0L-.3 12.3H13.3",
    "5": "M11.5 0H2.5L1.5 7.5C7 4.5 12.5 6.5 12.5 11.5C12.5 18 3 18.5 .6 14.4",
    "6": "M.6 11.7a5.9 5.3 0 1 0 11.8 0a5.9 5.3 0 1 0-11.8 0C.3 3 4.5-1.6 10.7 .5",
    "7": "M.5 0H12.5Q6 8 5 17",
    "8": "M6.5 7.8a4.9 3.9 0 1 1 .01 0a5.9 4.6 0 1 1-.02 0",
    "9": "M12.4 5.3a5.9 5.3 0 1 0-11.8 0a5.9 5.3 0 1 0 11.8 0C12.7 14 8.5 18.6 2.3 16.5",
    "T": "M-2.5 2.2L.5 0V17M6.5 6C6.5-2 17-2 17 6V11C17 19 6.5 19 6.5 11Z",
    "J": "M5 0H11V12C11 18.5 1.5 18.5 1 12.8",
    "Q": "M-.3 8.5a6.8 8.5 0 1 0 13.6 0a6.8 8.5 0 1 0-13.6 0M7.5 11.5L14 17.3",
    "K": "M1 0V17M12 0L1 11M5.3 7.2L12.7 17",
}

LEFT, MIDDLE, RIGHT = 35, 50, 65
CORNERS = [(x, y) for y in (40, 100) for x in (LEFT, RIGHT)]
SIX = [*CORNERS, (LEFT, 70), (RIGHT, 70)]
EIGHT = [(x, y) for y in (38, 59.3, 80.7, 102) for x in (LEFT, RIGHT)]
PIPS = {
    "2": [(MIDDLE, 42), (MIDDLE, 98)],
    "3": [(MIDDLE, 40), (MIDDLE, 70), (MIDDLE, 100)],
    "4": CORNERS,
    "5": [*CORNERS, (MIDDLE, 70)],
    "6": SIX,
    "7": [*SIX, (MIDDLE, 55)],
    "8": [*SIX, (MIDDLE, 55), (MIDDLE, 85)],
    "9": [*EIGHT, (MIDDLE, 70)],
    "T": [*EIGHT, (MIDDLE, 48.6), (MIDDLE, 91.4)],
}
PIP_SCALE = {"2": 1.3, "3": 1.2, "4": 1, "5": 1, "6": 1, "7": 0.88, "8": 0.88}

# The colours of a court's trimmings, and of the hair of its jack, queen and king.
LIVERY = {
    "C": ("#7a5bb5", "#b9722e", "#6b3f26", "#cfd3da"),
    "D": ("#23857f", "#6b3f26", "#c8642a", "#b9722e"),
    "H": ("#2f5fa8", "#dfa94e", "#8a4b26", "#f1ede4"),
    "S": ("#4a7fd0", "#54382b", "#d9a04a", "#9aa1ad"),
}


def shape(outline: str, fill: str = "") -> str:
    """A filled outline; without a colour it takes its group's."""
    return f"<path d='{outline}'" + (f" fill='{fill}'/>" if fill else "/>")


def stroke(line: str, colour: str, width: float, dashes: str = "") -> str:
    dashed = f" stroke-dasharray='{dashes}'" if dashes else ""
    return f"<path d='{line}' fill='none' stroke='{colour}' stroke-width='{width}'{dashed}/>"


def use(part: str) -> str:
    return "{{" + part + "}}"


def pip(suit: str, x: float, y: float, scale: float) -> str:
    down = -scale if y > 70 else scale
    return f"<path transform='matrix({scale} 0 0 {down} {x} {y})' d='{use(suit)}'/>"


def both_ways(fragment: str) -> str:
    return f"{fragment}<g transform='rotate(180 50 70)'>{fragment}</g>"


# The upper half of each figure, about x = 0 and down to the waist at y = 70. In a body the
# group's colour is the trimming, and in a head it is the hair.
ROBE = shape("M-38 70C-38 55-28 49-10 45H10C28 49 38 55 38 70Z", "currentColor")
HAND = shape("M24 58h7q3 3.5 0 7h-7q-3-3.5 0-7Z", SKIN)
FACE = shape("M-9.5 21H9.5V32Q9 41 0 43.5Q-9 41-9.5 32Z", SKIN)
EYES = stroke("M-4.2 29.6v.4M4.2 29.6v.4", LINE, 2.1)
FIGURES = {
    "K-body": ROBE
    + shape("M-13 48H13V70H-13Z")
    + stroke("M-33 68Q-32 59-26 55M-8 59Q0 67 8 59", GOLD, 2.6, "0 3.6")
    + shape("M-9 43L-25 49Q-24 58-17 62V70H-10V50ZM9 43L25 49Q24 58 17 62V70H10V50Z", PAPER)
    + stroke("M-20 51v2M-15 54v2M-13.5 61v2M20 51v2M15 54v2M13.5 61v2", LINE, 1.3)
    + shape("M25 55V33L27.5 28L30 33V55ZM27.5 34V55", STEEL)
    + shape("M20.5 54.5h14v3.2h-5V68h-4V57.7h-5Z", GOLD)
    + HAND,
    "K-head": shape(
        "M-11 20C-16 27-13 33-17 38C-19 44-12 47-8 43H8C12 47 19 44 17 38C13 33 16 27 11 20Z"
    )
    + FACE
    + shape(
        "M-9.5 32Q-8 38-4 38H4Q8 38 9.5 32C13 44 7 51 0 56C-7 51-13 44-9.5 32Z"
        "M0 36C3 34 5 38 9 37C7 42 2 40.5 0 38.5C-2 40.5-7 42-9 37C-5 38-3 34 0 36Z"
    )
    + stroke(
        "M-7 27l5-.4M7 27l-5-.4M.5 29l1.3 4.7h-2.3M-2 42h4M0 46v6M-4 45l1 4M4 45l-1 4", LINE, 0.8
    )
    + EYES
    + shape("M-12 18C-14 5 14 5 12 18Z", ROSE)
    + shape("M-12 23L-17 8L-7 15.5L0 5L7 15.5L17 8L12 23Q0 20.5-12 23Z", GOLD)
    + stroke("M-8 19h.1M0 17.5h.1M8 19h.1", "currentColor", 2.8),
    "Q-body": shape("M-8 50L-22 35Q-27 43-22 52H22Q27 43 22 35L8 50Z", PAPER)
    + shape("M-38 70C-39 56-30 49-14 48H14C30 49 39 56 38 70Z", "currentColor")
    + shape("M-18 49H18L11 70H-11Z")
    + stroke("M-18 49L-11 70M18 49L11 70M-31 58l2 10M-25 54l3 14M-6 62l6 4 6-4", GOLD, 1.8)
    + shape("M-4 40V46L-12 49Q0 66 12 49L4 46V40Z", SKIN)
    + stroke("M-6 48Q0 57 6 48", ROSE, 2, "0 2.4")
    + shape("M27 68V43h1.4V53Q30 47 36 47Q35 54 28.4 55V68Z", LEAF)
    + shape(
        "M25 35a3.2 3.2 0 1 1 5.4 0a3.2 3.2 0 1 1 1.7 5a3.2 3.2 0 1 1-4.4 3.2"
        "a3.2 3.2 0 1 1-4.4-3.2a3.2 3.2 0 1 1 1.7-5Z",
        ROSE,
    )
    + stroke("M27.7 38.7h.01", GOLD, 3.6)
    + HAND,
    "Q-head": shape(
        "M0 16C-16 16-14 30-16 37C-20 46-14 48-17 56C-8 54-9 46-6 40H6"
        "C9 46 8 54 17 56C14 48 20 46 16 37C14 30 16 16 0 16Z"
    )
    + shape("M0 21.5Q-3 26-9 28C-10 36-5 43 0 43C5 43 10 36 9 28Q3 26 0 21.5Z", SKIN)
    + stroke("M-7 30q2.5-1.8 4.7 0M7 30q-2.5-1.8-4.7 0M.4 31l.8 4h-1.7", LINE, 0.8)
    + stroke("M-4.2 30.5v.1M4.2 30.5v.1", LINE, 2)
    + stroke("M-5.7 35h.1M5.7 35h-.1", "#f5b5a5", 3.4)
    + stroke("M-1.8 38.2q1.8 1.2 3.6 0", ROSE, 1.7)
    + shape(
        "M-10 21L-13 11Q-8 17-6.5 9Q-2.5 16 0 7Q2.5 16 6.5 9Q8 17 13 11L10 21Q0 17.5-10 21Z", GOLD
    )
    + stroke(
        "M-13 10.5h.1M-6.5 8.5h.1M0 6.5h.1M6.5 8.5h.1M13 10.5h.1M0 16h.1", "currentColor", 2.8
    ),
    "J-body": ROBE
    + shape("M-19 47.5L-10 45H10L19 47.5L17 70H-17Z")
    + stroke("M-33 61l9 3M-29 55l7 4M0 54V68", GOLD, 2.2)
    + shape("M-20 48L-14 46L17 66V70H12Z", GOLD)
    + shape("M-5 40L-13 46L-7 53L0 47L7 53L13 46L5 40Z", PAPER)
    + shape("M26.5 70V33h2V70Z", "#a9743c")
    + shape(
        "M27.5 27L30 35H25ZM28.5 38Q33 38 35 34Q41 42 35 49Q33 44 28.5 44ZM26.5 38L20 41L26.5 44Z",
        STEEL,
    )
    + HAND,
    "J-head": shape(
        "M-11 20C-14 27-13 32-15 36C-16 42-9 42-7 39H7C9 42 16 42 15 36C13 32 14 27 11 20Z"
    )
    + FACE
    + stroke(
        "M-6.8 27.5q2.3-1.3 4.5-.2M6.8 27.5q-2.3-1.3-4.5-.2M.5 30l1.2 4.5h-2.2M-3 37.8q3 2 6-.3",
        LINE,
        0.8,
    )
    + EYES
    + shape("M-13 22C-23 14-12 9 0 10C14 9 19 15 12 22Z", "currentColor")
    + shape("M-4 19C-3 9 6 3 19 5Q17 8 14 8.5L16 10Q12 13 9 12.5L10 14.5Q3 15-4 19Z", PAPER)
    + shape("M-13 20Q0 16.5 13 20L12 24.5Q0 21.5-12 24.5Z", GOLD),
}


def court(rank: str, suit: str) -> str:
    trimming, *hair = LIVERY[suit]
    return (
        f"<g {use('pen')}><g fill='{trimming}'>{use(rank + '-body')}</g>"
        f"<g fill='{hair['JQK'.index(rank)]}'>{use(rank + '-head')}</g></g>"
    )


def face(rank: str, suit: str) -> str:
    if rank in "JQK":
        middle = both_ways(use(rank + suit)) + use("sash")
    elif rank == "A":
        middle = use("wreath") + pip(suit, 50, 70, 2.1)
    else:
        scale = PIP_SCALE.get(rank, 0.8)
        middle = use("panel") + "".join(pip(suit, x, y, scale) for x, y in PIPS[rank])
    return (
        f"{use('blank')}<g fill='currentColor'>{middle}"
        f"{use('index-' + rank)}{use('corners-' + suit)}</g>"
    )


def back() -> str:
    """A horned imp in a medallion, on a lattice."""
    lattice = "".join(
        f"M{x} {y - 6}l5 6-5 6-5-6Z" for y in range(16, 125, 12) for x in range(15, 86, 10)
    )
    return (
        use("blank")
        + "<rect x='5' y='5' width='90' height='130' rx='5' fill='#27407c'/>"
        + shape(lattice, "#35559c")
        + f"<g stroke='{GOLD}' stroke-width='1.2'>"
        + "<rect x='9' y='9' width='82' height='122' rx='2.5' fill='none'/>"
        + "<circle cx='50' cy='70' r='27' fill='#1b2c58'/></g>"
        + shape(
            "M50 89C42 85 36 78 36 70L32 65L37 65C33 60 34 54 38 50C38 56 41 59 45 60Q50 58.5 55 60"
            "C59 59 62 56 62 50C66 54 67 60 63 65L68 65L64 70C64 78 58 85 50 89Z"
            "M50 22l4 9-4 9-4-9ZM50 100l4 9-4 9-4-9Z",
            GOLD,
        )
        + shape("M40 67l8 4q-6 3-8-4ZM60 67l-8 4q6 3 8-4ZM42 76q8 4 16 0q-8 11-16 0Z", "#1b2c58")
    )


def parts() -> dict[str, str]:
    drawn = {
        "blank": f"<rect x='.5' y='.5' width='99' height='139' rx='8' fill='{PAPER}' "
        "stroke='#8d9099'/>",
        "panel": "<rect x='23' y='26.5' width='54' height='87' rx='5' opacity='.06'/>",
        "wreath": "<g stroke='currentColor' stroke-linecap='round'>"
        "<circle cx='50' cy='70' r='30' fill-opacity='.06' stroke-width='.7'/>"
        "<circle cx='50' cy='70' r='33.5' fill='none' stroke-width='1.8' "
        "stroke-dasharray='0 5.262'/></g>",
        "pen": f"transform='translate(50)' stroke='{LINE}' stroke-width='.7' "
        "stroke-linejoin='round' stroke-linecap='round'",
        "sash": f"<rect x='11' y='67' width='78' height='6' rx='3' fill='{GOLD}' "
        f"stroke='{LINE}' stroke-width='.7'/>"
        "<path d='M17 70H84' stroke='currentColor' stroke-width='2.4' "
        "stroke-linecap='round' stroke-dasharray='0 6'/>",
        **SUITS,
        **FIGURES,
    }
    for rank, line in RANKS.items():
        drawn[f"rank-{rank}"] = (
            f"<path transform='translate(8.5 7)' d='{line}' fill='none' stroke='currentColor' "
            "stroke-width='3.4' stroke-linecap='round' stroke-linejoin='round'/>"
        )
        drawn[f"index-{rank}"] = both_ways(use(f"rank-{rank}"))
    for suit in SUITS:
        drawn[f"corners-{suit}"] = (
            pip(suit, 84.5, 15, 0.98) + pip(suit, 13.5, 37, 0.72) + pip(suit, 86.5, 103, 0.72)
        )
        drawn.update({rank + suit: court(rank, suit) for rank in "JQK"})
    return drawn


def card_art() -> str:
    """The text of card_art.json."""
    cards = {rank + suit: face(rank, suit) for suit in SUITS for rank in RANKS}
    art = {"width": 100, "height": 140, "parts": parts(), "cards": {**cards, "back": back()}}
    return json.dumps(art, indent=0) + "\n"


if __name__ == "__main__":
    TARGET.write_text(card_art(), encoding="utf-8")
