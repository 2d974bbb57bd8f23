"""Reads a hint's reason as a player would, and checks each claim by playing it out."""

import re
from contextlib import suppress

from demon_widget.model import DRAW, PACK, REDEAL, Card
from demon_widget.model.cards import RANK_NAMES, SUIT_NAMES

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
PLACE = rf"(?:to its foundation|into empty column \d|(?:on|under) {CARD})"
PLAY = rf"({CARD}) ({PLACE})"
GO = rf"({CARD}) go ({PLACE})( when it turns up)?"


def check_reason(position, move, reason):
    """Fail unless the reason is true. Returns the names of the kinds of claim that it made."""
    reason = reason.partition(" Why not ")[0]
    opening, _, result = reason.removesuffix(".").partition(". That ")
    kinds = set()
    ways, gain = _check(OPENINGS, opening, kinds, position, move) or ((), None)
    if not (gain or result):
        return kinds
    # "With two more moves" does not say which, so the gain need hold for only one way there.
    *others, last = ways
    for ready, move in others:
        with suppress(AssertionError):
            _check(GAINS, gain or result, kinds, ready, move)
            return kinds
    _check(GAINS, gain or result, kinds, *last)
    return kinds


def check_follow_ups(position, plan, reason):
    """Fail unless the plays that a reason names are the next that the plan makes, in order."""
    play = rf"({CARD})(?:, which can go| go)? ({PLACE}|leave the heel)"
    reason = reason.partition(" Why not ")[0].partition("may later let")[0]
    if later := re.search(rf"later lets {GO}", reason):
        assert first_blocked(position, position.play(plan[0]), plan[1:]) == later.groups()[:2]
        reason = reason[: later.start()]
    opening = re.match(SHUTTLE, reason)
    unnamed = int(opening[3] or 0) if opening else 0
    made = []
    for move in plan:
        made += [(position, move)] * bool(move.card)
        made += [(None, step.move) for step in position.steps(move)[1:2] if step.kind == "refill"]
        position = position.play(move)
    del made[1 : 1 + unnamed]
    claims = re.findall(play, reason)
    assert len(claims) <= len(made), reason
    for (card, place), (ready, move) in zip(claims, made, strict=False):
        assert move.card is Card.parse(card), reason
        if place == "leave the heel":
            assert move.source == "heel", reason
        else:
            assert move == named(ready, card, place), reason
    return len(claims)


def first_blocked(other, position, line, but_for=None):
    """The card and place of the line's first play that cannot be made from another position."""
    for move in line:
        if move.card:
            where = place_of(position, move)
            gaps = [f"into empty column {number}" for number in range(1, 5)]
            ways = [
                way
                for place in (gaps if where in gaps else [where])
                for way in finds([other], move.card.symbol, place, move.card in undealt(other))
            ]
            hops = move.column and any(move.card in column[1:] for column in position.columns)
            if ways:
                other = ways[0][0].play(ways[0][1])
            elif not hops and move.card is not but_for:
                return move.card.symbol, where
        position = position.play(move)
    return None


def undealt(position):
    return position.hand + position.waste[:-1]


def place_of(position, move):
    column = position.columns[move.column - 1] if move.column else None
    if column is None:
        return "to its foundation"
    if not column:
        return f"into empty column {move.column}"
    return f"under {column[0].symbol}" if move.under else f"on {column[-1].symbol}"


def _check(claims, text, kinds, position, move):
    for pattern, check in claims.items():
        if check is shuttle and not move.source == move.target == "column":
            continue
        if match := re.fullmatch(pattern, text):
            kinds.add(check.__name__)
            return check(position, move, *match.groups())
    raise AssertionError(f"No test reads this claim: {text}")


def named(position, card, place):
    """The legal move that these words name, or None."""
    moves = (move for move in position.legal_moves() if move.card is Card.parse(card))
    return next((move for move in moves if place_of(position, move) == place), None)


def drawing(position):
    """The positions that drawing alone leads through, for up to two redeals."""
    for _ in range(110):
        yield position
        move = DRAW if position.hand else REDEAL
        if move not in position.legal_moves():
            return
        position = position.play(move)


def shuttling(position, moves):
    """The positions after exactly this many moves between columns."""
    found = [position]
    for _ in range(moves):
        found = [
            each.play(move)
            for each in found
            for move in each.legal_moves()
            if move.source == move.target == "column"
        ]
    return found


def finds(positions, card, place, may_draw):
    """Each of the positions, or of those drawn to, where the play can be made."""
    for first in positions:
        for each in drawing(first) if may_draw else [first]:
            if move := named(each, card, place):
                yield each, move
                break


def frees_heel(position):
    return any(move.source == "heel" for move in position.legal_moves())


def free_look(position, move, count):
    look(position, move, count)
    piles = position.heights, position.columns, position.hand, position.waste, position.passes_left
    assert any(
        (each.heights, each.columns, each.hand, each.waste, each.passes_left) == piles
        for each in list(drawing(position))[1:]
    )


def look(position, move, count):
    assert move == DRAW
    assert position.view.hand.count(None) == int(count)


def draws(position, move, start, count, card, verb, place):
    assert move == (REDEAL if start.startswith("Turn") else DRAW)
    if start != "Draw:":
        while position.hand:
            position = position.play(DRAW)
        position = position.play(REDEAL)
    for _ in range(int(count or 1) - 1):
        position = position.play(DRAW)
    steps = position.steps(DRAW)
    assert steps[0].position.waste[-1] is Card.parse(card)
    if verb == "must":
        assert (steps[1].kind, steps[1].move.card) == ("forced", Card.parse(card))
        return None
    assert len(steps) == 1
    assert named(steps[0].position, card, place)
    return [(steps[0].position, named(steps[0].position, card, place))], None


def arranges(position, move, card, place, more, other, other_place, later):
    assert move == named(position, card, place)
    starts = shuttling(position.play(move), int(more or 0))
    found = list(finds(starts, other, other_place, later))
    assert found
    return found, None


def shuttle(position, move, card, place, more, other, other_place, later):
    assert not named(position, other, other_place)
    return arranges(position, move, card, place, more, other, other_place, later)


def shuttle_for_grace(position, move, card, place, more, other, other_place):
    ways, _ = shuttle(position, move, card, place, more, other, other_place, None)
    assert all(grace.source == "foundation" for _, grace in ways)
    return ways, None


def shuttle_before_drawing(position, move, card, place):
    assert move == named(position, card, place)


def draws_first(position, move, verb, card, place):
    assert move == (DRAW if verb == "Draw" else REDEAL)
    assert any(finds([position], card, place, True))


def play(position, move, grace, card, place, gain):
    assert move == named(position, card, place)
    assert bool(grace) == (move.source == "foundation")
    return [(position, move)], gain


def empties_heel(position, move):
    assert position.heel
    assert not position.play(move).heel


def turns_up_heel(position, move):
    assert position.steps(move)[0].position.heel == position.heel[:-1] != ()


def makes_gap(position, move, card):
    refill = position.steps(move)[1]
    assert (refill.kind, refill.move.card) == ("refill", Card.parse(card))


def lets_heel_go(position, move, card):
    assert position.heel[-1] is Card.parse(card)
    assert not frees_heel(position)
    assert frees_heel(position.play(move))


def lets_gap_open(position, move, card, place, later, top):
    lets_card_go(position, move, card, place, later)
    makes_gap(*next(finds([position.play(move)], card, place, later)), top)


def uncovers(position, move, card, place):
    assert position.waste[-2] is Card.parse(card)
    assert named(position.play(move), card, place)


def lets_card_go(position, move, card, place, later):
    assert any(finds([position.play(move)], card, place, later))
    # Drawing through unseen cards, or forcing one up, is more than the hint can allow for.
    known = [each for each in drawing(position) if each.heights == position.heights]
    if None in position.view.hand:
        known = [position]
    assert all(old.source == "foundation" for _, old in finds(known, card, place, False))


def changes_threes(position, move, card, place, later):
    lets_card_go(position, move, card, place, later)
    assert len(position.play(move).waste) < len(position.waste)
    same = [each for each in drawing(position) if each.heights == position.heights]
    assert not any(Card.parse(card) in each.waste[-1:] for each in same)


def needed_later(position, move, shifts=None, *_):
    """The rest of this claim is about the plan, so check_follow_ups and test_why test it."""
    assert not shifts or (move.source == "waste" and position.rules.draw_count == 3)


def wins(position, move):
    assert position.play(move).won


def finishes(position, move, suit):
    assert SUIT_NAMES[move.card.suit] == suit
    assert len(position.play(move).foundations[move.card.suit]) == 13


def makes_way(position, move, card, suit):
    following = Card(move.card.rank % 13 + 1, move.card.suit)
    assert position.steps(move)[0].position.goes_up(following)
    assert Card.parse(card) is following if card else suit == SUIT_NAMES[following.suit]


def makes_place(position, move, cards):
    assert position.steps(move)[0].position.columns[move.column - 1][-1] is move.card
    assert all(position.builds_on(card, move.card) for card in cards_in(cards))


def cards_in(words):
    """The cards that are named, singly or as "a red five"."""
    if kind := re.fullmatch(r"a (red|black) (\w+)", words):
        return [c for c in PACK if (c.red, RANK_NAMES[c.rank]) == (kind[1] == "red", kind[2])]
    return list(map(Card.parse, re.findall(CARD, words)))


def uncovers_forced(position, move):
    assert position.steps(move)[1].kind == "forced"


def keeps_ready(position, move):
    assert any(move.card in column for column in position.steps(move)[0].position.columns)


UNSEEN = r"you have not seen (\d+) cards? of the hand"
SHUTTLE = rf"{PLAY}(?:, with (\d+) more moves? between columns,)?"
START = r"(Draw:|(?:Draw to the end of the hand and turn|Turn) the waste over: then)"
TURN_UP = r"(?:the next draw turns|(\d+) draws turn) up"
OPENINGS = {
    rf"Draw, and look before you play: {UNSEEN}, and a whole pass changes nothing": free_look,
    rf"Draw to see more: {UNSEEN}": look,
    rf"{START} {TURN_UP} ({CARD}), which (can|must) go ({PLACE})": draws,
    rf"{PLAY} arranges the columns before you draw": shuttle_before_drawing,
    rf"(Draw|Turn the waste over): the next play will be {PLAY}": draws_first,
    rf"{SHUTTLE} lets the grace put {PLAY}": shuttle_for_grace,
    rf"{SHUTTLE} arranges the columns first: next, {PLAY}( when it turns up)?": arranges,
    rf"{SHUTTLE} lets {GO}": shuttle,
    rf"(Using the grace to put )?{PLAY} (.*)": play,
}
GAINS = {
    "empties the heel": empties_heel,
    "turns up the heel's next card": turns_up_heel,
    rf"makes a gap, which lets ({CARD}) leave the heel": makes_gap,
    rf"lets ({CARD}) leave the heel": lets_heel_go,
    rf"uncovers ({CARD}), which can go ({PLACE})": uncovers,
    rf"lets {GO}, making a gap for ({CARD}) from the heel": lets_gap_open,
    rf"lets {GO}": lets_card_go,
    rf"changes the threes, which lets {GO}": changes_threes,
    rf"(changes the threes, which )?later lets {GO}": needed_later,
    rf"(changes the threes, which )?may later let {GO}": needed_later,
    "keeps it ready to go up later": keeps_ready,
    "wins the game": wins,
    r"finishes the (\w+)": finishes,
    rf"makes way for (?:({CARD})|the next of the (\w+))": makes_way,
    "makes a place for (.+)": makes_place,
    "uncovers a card that must go to its foundation": uncovers_forced,
}
KINDS = {check.__name__ for check in (*OPENINGS.values(), *GAINS.values())}
