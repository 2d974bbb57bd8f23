"""Why a plan is worth starting, in a player's words. Every claim is read off the view."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from ..model import DRAW, REDEAL, Move, View
from ..model.stuck import waste_tops
from .foresight import after, looking_is_free
from .plans import Plan, before, hand_order, plans, takes_from_heel


def explain(view: View, plan: Plan, later: Sequence[Move] = ()) -> str:
    """The reason for a plan's first move. `later` are the plays meant to follow the plan."""
    if plan.move == DRAW:
        return _why_draw(view, plan)
    ready = before(view, plan)
    gain = _gain(ready, plan, later)
    if plan.shuttles or plan.draws:
        way = _why_shuttle(view, plan) if plan.shuttles else _why_draw(view, plan)
        return f"{way} That {gain}." if gain else way
    grace = "Using the grace to put " if plan.move.source == "foundation" else ""
    return f"{grace}{_play(view, plan.move)} {gain or _plain_gain(view, plan.move)}."


def _why_shuttle(view: View, plan: Plan) -> str:
    play, more = _play(view, plan.shuttles[0]), len(plan.shuttles) - 1
    if more:
        play += f", with {_count(more, 'more move')} between columns,"
    aim = _play(before(view, plan), plan.move)
    unshuttled = takewhile(lambda other: not other.shuttles, plans(view))
    possible = {_play(before(view, other), other.move) for other in unshuttled if other.move.card}
    if aim in possible.union(_play(view, move) for move in view.legal_moves() if move.card):
        return f"{play} arranges the columns first: next, {aim}{_when(plan)}."
    if plan.move.source == "foundation":
        return f"{play} lets the grace put {aim}."
    return f"{play} lets {_can_go(view, plan)}."


def _why_draw(view: View, plan: Plan) -> str:
    if plan.move.card:
        arrival = f"{plan.move.card.symbol}, which can go {_place(view, plan.move)}"
    else:
        cards = hand_order(view)
        forced = cards[plan.turned + view.cards_turned(len(cards) - plan.turned) - 1]
        if forced is None:
            return _why_look(view)
        if plan.shuttles:
            play = _play(view, plan.shuttles[0])
            return f"{play} comes first, because drawing will force {forced.symbol} up."
        arrival = f"{forced.symbol}, which must go to its foundation"
    moves = plan.moves
    draws = moves[moves.index(REDEAL) if REDEAL in moves else 0 :].count(DRAW)
    turn_up = "the next draw turns up" if draws == 1 else f"{draws} draws turn up"
    if REDEAL not in moves:
        return f"Draw: {turn_up} {arrival}."
    start = "Turn" if moves[0] == REDEAL else "Draw to the end of the hand and turn"
    return f"{start} the waste over: then {turn_up} {arrival}."


def _why_look(view: View) -> str:
    unseen = f"you have not seen {_count(len(view.hand), 'card')} of the hand"
    if looking_is_free(view):
        return f"Draw, and look before you play: {unseen}, and a whole pass changes nothing."
    return f"Draw to see more: {unseen}."


def _gain(view: View, plan: Plan, later: Sequence[Move]) -> str | None:
    """What a move that makes progress does for the heel or for another card, if anything."""
    move, top = plan.move, view.heel[-1] if view.heel else None
    if move.source == "heel":
        return "empties the heel" if len(view.heel) == 1 else "turns up the heel's next card"
    if top and takes_from_heel(view, plan):
        return f"makes a gap, which lets {top.symbol} leave the heel"
    then = after(view, move)
    if then is None:
        return None
    already = _within_reach(view)
    possible = [old.move for old in already]
    possible += [old for old in view.legal_moves() if old.source == "column"]
    opened = [
        new for new in _within_reach(then) if not any(_alike(new.move, old) for old in possible)
    ]
    if top and not any(takes_from_heel(view, old) for old in already):
        freeing = [new for new in opened if takes_from_heel(then, new)]
        if any(new.move.source == "heel" for new in freeing):
            return f"lets {top.symbol} leave the heel"
        if freeing:
            return f"lets {_can_go(then, freeing[0])}, making a gap for {top.symbol} from the heel"
        if later and (plays := _way_to_heel(then, later)):
            return f"starts to free {top.symbol} from the heel: next, {', then '.join(plays)}"
    for new in opened:
        if new.move.card is not move.card:
            unreachable = new.move.card not in waste_tops(view)
            shifts = unreachable and REDEAL in new.draws and view.rules.draw_count == 3
            return ("changes the threes, which " if shifts else "") + f"lets {_can_go(then, new)}"
    return None


def _plain_gain(view: View, move: Move) -> str:
    if move.target == "foundation":
        return "wins the game" if view.score == 51 else "adds a card to your score"
    if move.source == "waste":
        return "leaves one card fewer to get out of the hand and waste"
    if move.source == "column":
        return "uncovers a card that must go to its foundation"
    return "gives the columns one more card to work with"


def _way_to_heel(view: View, later: Sequence[Move]) -> list[str] | None:
    """The later plays in words, if from this view they really end by taking the heel's card."""
    words = []
    for move in later:
        plan = next((plan for plan in plans(view) if _alike(plan.move, move)), None)
        if plan is None or move.card is None:
            return None
        ready = before(view, plan)
        grace = " by the grace" if move.source == "foundation" else ""
        words.append(_play(ready, plan.move) + grace)
        if takes_from_heel(view, plan):
            return words
        then = after(ready, plan.move)
        if then is None:
            return None
        view = then
    return None


def _within_reach(view: View) -> list[Plan]:
    """The plays that need no shuttle and no grace."""
    near = takewhile(lambda plan: not plan.shuttles, plans(view))
    return [plan for plan in near if plan.move.card and plan.move.source != "foundation"]


def _alike(one: Move, other: Move) -> bool:
    return (one.card, one.target, one.under) == (other.card, other.target, other.under)


def _can_go(view: View, plan: Plan) -> str:
    """As in "9♦ go on 10♣ when it turns up"."""
    return _play(before(view, plan), plan.move).replace(" ", " go ", 1) + _when(plan)


def _when(plan: Plan) -> str:
    return " when it turns up" if plan.draws else ""


def _play(view: View, move: Move) -> str:
    assert move.card is not None
    return f"{move.card.symbol} {_place(view, move)}"


def _place(view: View, move: Move) -> str:
    if move.column is None:
        return "to its foundation"
    column = view.columns[move.column - 1]
    if not column:
        return f"into empty column {move.column}"
    return f"under {column[0].symbol}" if move.under else f"on {column[-1].symbol}"


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
