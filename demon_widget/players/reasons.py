"""Why a plan is worth starting, in a player's words. Every claim is read off the view."""

from __future__ import annotations

from collections.abc import Sequence

from ..model import DRAW, REDEAL, Card, Move, View
from .foresight import after, looking_is_free
from .plans import Plan, before, hand_order, plans, takes_from_heel


def explain(view: View, route: Sequence[Plan]) -> str:
    """The reason for the first move of a route: one plan, or several that free the heel's card."""
    plan = route[0]
    if plan.shuttles:
        return _why_shuttle(view, plan)
    if plan.draws or plan.move == DRAW:
        return _why_draw(view, plan)
    play = f"{_card(plan.move).symbol} {_place(view, plan.move)}"
    if plan.move.source == "foundation":
        play = f"Using the grace to put {play}"
    return f"{play} {_gain(view, route)}."


def _why_shuttle(view: View, plan: Plan) -> str:
    first, more = plan.shuttles[0], len(plan.shuttles) - 1
    play = f"{_card(first).symbol} {_place(view, first)}"
    if more:
        play += f", with {_count(more, 'more move')} between columns,"
    if plan.move.card is None:
        return f"{play} tidies the columns before you draw."
    source = "hand" if plan.draws else plan.move.source
    origin = "" if source == "column" else f" from the {source}"
    if source == "foundation":
        origin = " come back by the grace and"
        return f"{play} lets {plan.move.card.symbol}{origin} go {_end(view, plan)}."
    if plan.draws:
        return f"{play} lets {plan.move.card.symbol} go {_end(view, plan)} when it turns up."
    return f"{play} lets {plan.move.card.symbol}{origin} go {_end(view, plan)}."


def _why_draw(view: View, plan: Plan) -> str:
    card, draws = plan.move.card, plan.moves
    if card is None:
        cards = hand_order(view)
        card = cards[plan.turned + view.cards_turned(len(cards) - plan.turned) - 1]
    if card is None:
        unseen = f"{_count(len(view.hand), 'card')} of the hand"
        if looking_is_free(view):
            return (
                f"Look before you play: you have not seen {unseen}, "
                "and every move you have now will come round again."
            )
        return f"Draw to see more: you have not seen {unseen}."
    where = "to its foundation" if plan.move == DRAW else _end(view, plan)
    what = f"{card.symbol}, which can go {where}"
    if REDEAL not in draws:
        return f"Draw: {_bring(draws.count(DRAW))} {what}."
    last = _bring(draws[draws.index(REDEAL) :].count(DRAW))
    if draws[0] == REDEAL:
        return f"Turn the waste over: then {last} {what}."
    return f"Draw to the end of the hand and turn the waste over: then {last} {what}."


def _gain(view: View, route: Sequence[Plan]) -> str:
    """The best thing that can truly be said for a move that makes progress."""
    plan = route[0]
    move, top = plan.move, view.heel[-1] if view.heel else None
    if move.source == "heel":
        return "empties the heel" if len(view.heel) == 1 else "turns up the heel's next card"
    if top and takes_from_heel(view, plan):
        return f"makes a gap, which lets {top.symbol} leave the heel"
    then = after(view, move)
    if top and then and len(route) > 1:
        steps = ", then ".join(_card(later.move).symbol for later in route[1:] if later.move.card)
        if len(route) > 2 or route[1].move.source != "heel":
            return f"starts to free {top.symbol} from the heel: next play {steps}"
    if then and (opened := _opened(view, then, move)):
        return opened
    if move.target == "foundation":
        if view.score == 51:
            return "wins the game"
        return "adds a card to your score"
    if move.source == "waste":
        return "leaves one card fewer to get out of the hand and waste"
    if move.source == "column":
        return "uncovers a card that goes to its foundation"
    return "gives the columns one more card to work with"


def _opened(view: View, then: View, move: Move) -> str | None:
    """A play that the move makes possible, and that drawing alone would not."""
    already = {(plan.move.card, plan.move.target) for plan in _unshuttled(view)}
    for plan in _unshuttled(then):
        card, source = plan.move.card, plan.move.source
        if card is None or card is move.card or source == "foundation":
            continue
        if (card, plan.move.target) in already:
            continue
        if source == "heel" and all(card is not other for other, _ in already):
            return f"lets {card.symbol} leave the heel"
        later = " when it turns up" if plan.draws else " next"
        return f"lets {card.symbol} go {_end(then, plan)}{later}"
    return None


def _unshuttled(view: View) -> list[Plan]:
    found = []
    for plan in plans(view):
        if plan.shuttles:
            break
        found.append(plan)
    return found


def _end(view: View, plan: Plan) -> str:
    return _place(before(view, plan), plan.move)


def _place(view: View, move: Move) -> str:
    if move.column is None:
        return "to its foundation"
    column = view.columns[move.column - 1]
    if not column:
        return f"into empty column {move.column}"
    return f"under {column[0].symbol}" if move.under else f"on {column[-1].symbol}"


def _card(move: Move) -> Card:
    assert move.card is not None
    return move.card


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _bring(draws: int) -> str:
    return "the next draw turns up" if draws == 1 else f"{draws} draws turn up"
