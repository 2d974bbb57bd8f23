"""Purpose: what a whole plan is for, in one sentence."""

from collections.abc import Iterable

from ..model import DRAW, Card, View
from ..model.movegen import waste_moves
from ..model.position import hidden_cards
from ..wording import listed
from .monte_carlo.determinize import unseen
from .monte_carlo.policy import is_looking
from .plans import Plan
from .routes import makes_room_for_heel


def purpose(plan: Plan) -> str:
    view, last = plan[0].view, plan[-1]
    if is_looking(view):
        return f"Look through the hand before you play{_watch_for(view)}."
    plays = sum(bool(each.move.card) for each in plan)
    if last.then.won:
        return "Win the game: from here, no card can surprise you."
    if last.reveals and last.move == DRAW and None in last.view.hand:
        if not plays:
            return f"Draw to see more{_watch_for(view)}."
        return f"Play {_listed((each.move.card for each in plan), 'and')}, then draw to see more."
    if last.reveals:
        return _free_the_heel(plan, plays)
    if view.only_grace_left and last.then.score <= view.score:
        return "Only the grace is left, and it gains nothing: spend it to end the game."
    if last.then.status == "playing" and not last.then.only_grace_left:
        return "Make the next few plays, and then ask again."
    missing = "No way to the heel's next card" if unseen(view) > 1 else "No win"
    return f"{missing} looks likely, so play what is left, for a score of {last.then.score}."


def _free_the_heel(plan: Plan, plays: int) -> str:
    view, move, *_ = plan[-1]
    top = view.heel[-1]
    assert top is not None
    for number, column in enumerate(view.columns, start=1):
        if column[0] is move.card:
            return f"Clear column {number}: {top.symbol} fills the gap, and a new heel card shows."
    if move.source == "heel" and plays == 1:
        return f"Play {top.symbol} from the heel, to see the card under it."
    return f"Get {top.symbol} off the heel, to see the card under it."


def _watch_for(view: View) -> str:
    """The hidden cards that would help most: those that free the heel, or else can go up."""
    plays = [move for card in hidden_cards(view) for move in waste_moves(view, view.columns, card)]
    if top := view.heel[-1] if view.heel else None:
        freeing = [move.card for move in plays if makes_room_for_heel(view, move)]
        if freeing:
            wanted = _listed(freeing, "or")
            return f", and watch for {wanted}, which would make a place for {top.symbol}"
    if rising := [move.card for move in plays if move.target == "foundation"]:
        return f", and watch for {_listed(rising, 'or')}, which could go up"
    return ""


def _listed(cards: Iterable[Card | None], word: str) -> str:
    return listed(dict.fromkeys(card.symbol for card in cards if card), None, word)
