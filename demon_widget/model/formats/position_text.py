"""A position or a view as text: a line for each pile, which a person can write by hand."""

import re
from itertools import chain, pairwise
from typing import Any

from ...wording import quoted
from ..cards import (
    FULL_FOUNDATIONS,
    PACK,
    RANKS,
    SUIT_NAMES,
    SUITS,
    Card,
    Pile,
    check_whole_pack,
    read_cards,
    write_cards,
)
from ..errors import NotationError
from ..normalize import normalize
from ..piles import AnyPiles, Piles
from ..rules import Rules

_COLUMNS = ("column 1", "column 2", "column 3", "column 4")
_LABELS = (
    *("rules", "base", "foundations", "heel", *_COLUMNS, "hand", "waste"),
    *("grace left", "redeals left", "turned over"),
)


def write_position(table: AnyPiles) -> str:
    values = (
        table.rules.name,
        RANKS[table.base - 1],
        write_cards(pile[-1] for pile in table.foundations.values() if pile),
        write_cards(table.heel),
        *map(write_cards, table.columns),
        write_cards(reversed(table.hand)),
        write_cards(table.waste),
        "yes" if table.grace_left else "no",
        "no limit" if table.passes_left is None else table.passes_left,
        "yes" if table.turned_over else "no",
    )
    lines = zip(_LABELS, values, strict=True)
    return "\n".join(f"{label}: {value}".rstrip() for label, value in lines)


def read_position(text: str) -> dict[str, Any]:
    """The fields of the position that `text` describes. Only the base's line is required."""
    lines = _read_lines(text)
    if any("?" in lines.get(label, "") for label in ("heel", "hand")):
        raise NotationError("A position needs every card: read a table with ?? by View.parse")
    return _read_fields(lines)


def read_view(text: str) -> dict[str, Any]:
    """The fields of one position that could lie behind the view that `text` describes."""
    lines = _read_lines(text)
    for label in ("foundations", *_COLUMNS, "waste"):
        if "?" in lines.get(label, ""):
            raise NotationError(f"Only the heel and the hand hide cards, so write out '{label}:'")
    heel, hand = (_read_face_down(lines.get(label, "")) for label in ("heel", "hand"))
    if heel and (any(heel[:-1]) or not heel[-1]):
        raise NotationError(
            "Only the heel's top card shows: write ?? for each of the others, and that card last"
        )
    if any(hand) and not all(hand):
        raise NotationError("Write every card of the hand, or else ?? for every one")
    if hand and _read_yes(lines, "turned over", all(hand)) != all(hand):
        raise NotationError(
            "The hand is known exactly when it has been turned over: leave out 'turned over:'"
        )
    if any(hand):
        lines["turned over"] = "YES"
    spare = _unseen_cards(lines, heel + hand)
    for label, pile in (("heel", heel), ("hand", hand)):
        lines[label] = write_cards(card or spare.pop() for card in pile)
    return _read_fields(lines)


def _read_face_down(text: str) -> list[Card | None]:
    """Cards, with None for each ?? or ?. "?? x 12" stands for twelve."""
    cards: list[Card | None] = []
    for times, written in re.findall(r"\?\??(?:\s*[X×*]\s*([0-9]{1,2})\b)?|([^?]+)", text):
        cards += read_cards(written) if written else [None] * int(times or 1)
    return cards


def _unseen_cards(lines: dict[str, str], face_down: list[Card | None]) -> list[Card]:
    base = _read_base(lines.get("base", ""))
    heights = _read_heights(lines.get("foundations", ""), base)
    seen = [card for card in face_down if card]
    seen += (card for label in (*_COLUMNS, "waste") for card in read_cards(lines.get(label, "")))
    for foundation, height in zip(FULL_FOUNDATIONS[base], heights, strict=True):
        seen += foundation[:height]
    unseen = [card for card in PACK if card not in seen]
    check_whole_pack(seen + unseen)
    if len(unseen) != face_down.count(None):
        raise NotationError(
            f"The table shows {len(seen)} cards, so {len(unseen)} must be ??, "
            f"but {face_down.count(None)} are: count the heel and the hand again"
        )
    return unseen


def _read_fields(lines: dict[str, str]) -> dict[str, Any]:
    rules = Rules.of(lines.get("rules", "british"))
    base = _read_base(lines.get("base", ""))
    table = Piles(
        rules=rules,
        base=base,
        heights=_read_heights(lines.get("foundations", ""), base),
        heel=read_cards(lines.get("heel", "")),
        columns=tuple(read_cards(lines.get(label, "")) for label in _COLUMNS),
        hand=read_cards(lines.get("hand", ""))[::-1],
        waste=read_cards(lines.get("waste", "")),
        grace_left=_read_yes(lines, "grace left", rules.grace),
        passes_left=_read_redeals(lines.get("redeals left"), rules),
        turned_over=_read_yes(lines, "turned over", False),
    )
    check_cards(table)
    _check_at_rest(table)
    return vars(table)


def _read_lines(text: str) -> dict[str, str]:
    labels = {label.replace(" ", ""): label for label in _LABELS}
    lines: dict[str, str] = {}
    for line in filter(str.strip, normalize(text, "a position").splitlines()):
        name, colon, value = line.partition(":")
        label = labels.get(re.sub(r"[\s_-]", "", name.lower()))
        if not colon or label is None:
            raise NotationError(
                f"{quoted(line.strip())} is not a line of a position: each starts with one of "
                + ", ".join(f"'{label}:'" for label in _LABELS)
            )
        if label in lines:
            raise NotationError(f"The position has two '{label}:' lines")
        lines[label] = value.strip()
    return lines


def _read_base(text: str) -> int:
    match = re.fullmatch(r"(10|[A2-9TJQK])\s*[CDHS]?", text)
    if not match:
        raise NotationError("A position needs a line with the base rank, such as 'base: 7'")
    return RANKS.index(match[1].replace("10", "T")) + 1


def _read_heights(text: str, base: int) -> tuple[int, ...]:
    tops = read_cards(text)
    heights = dict.fromkeys(SUITS, 0)
    for top in tops:
        if heights[top.suit]:
            raise NotationError(
                f"'foundations:' lists only top cards, but it has two {SUIT_NAMES[top.suit]}"
            )
        heights[top.suit] = (top.rank - base) % 13 + 1
    return tuple(heights.values())


def _read_yes(lines: dict[str, str], label: str, default: bool) -> bool:
    if label not in lines:
        return default
    if lines[label] not in ("YES", "NO", "TRUE", "FALSE"):
        raise NotationError(f"'{label}:' is yes or no, not {quoted(lines[label].lower())}")
    return lines[label] in ("YES", "TRUE")


def _read_redeals(text: str | None, rules: Rules) -> int | None:
    if rules.passes is None:
        if text is None or text.split() in (["NO", "LIMIT"], ["NONE"]):
            return None
        raise NotationError("These rules do not count passes, so 'redeals left:' is 'no limit'")
    if text is None:
        return rules.passes - 1
    if not re.fullmatch("[0-9]{1,4}", text) or int(text) >= rules.passes:
        raise NotationError(f"Under these rules 'redeals left:' is from 0 to {rules.passes - 1}")
    return int(text)


def check_columns_and_pack(table: Piles[Card]) -> None:
    piles: list[Pile] = [table.heel, table.hand, table.waste, *table.columns]
    check_whole_pack(chain(*piles, *table.foundations.values()))
    for number, column in enumerate(table.columns, 1):
        for lower, upper in pairwise(column):
            if not table.builds_on(upper, lower):
                raise NotationError(
                    f"In column {number}, {upper.symbol} cannot lie on {lower.symbol}"
                )


def check_cards(table: Piles[Card]) -> None:
    check_columns_and_pack(table)
    if len(table.heel) > table.rules.heel_size:
        raise NotationError(f"The heel holds at most {table.rules.heel_size} cards")
    if len(table.hand) + len(table.waste) > table.rules.hand_size:
        raise NotationError(
            f"The hand and waste hold at most {table.rules.hand_size} cards between them"
        )
    if table.grace_left and not table.rules.grace:
        raise NotationError("These rules have no grace, so none can be left")


def _check_at_rest(table: Piles[Card]) -> None:
    if table.heel and () in table.columns:
        empty = table.columns.index(()) + 1
        raise NotationError(f"Column {empty} cannot be empty while the heel has cards to fill it")
    if table.rules.forced_foundations:
        for pile in (table.heel, *table.columns, table.waste):
            if pile and table.goes_up(pile[-1]):
                raise NotationError(f"Under these rules {pile[-1].symbol} would have gone up")
