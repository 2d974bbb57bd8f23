"""Aims: a long plan, cut into stages that each have a point."""

from typing import NamedTuple

from ..model import Card
from ..wording import counted, listed
from .plans import Plan

# In plays. A stage that has reached `ENOUGH` ends as soon as its cards have gone up.
SHORT_PLAN, ENOUGH, MOST = 8, 6, 10


class Aim(NamedTuple):
    end: int
    """How many of the plan's moves have been made when it is reached."""
    words: str


def aims(plan: Plan) -> list[Aim]:
    """One for each stage, or none if the plan is short."""
    plays = [(end, at) for end, at in enumerate(plan, 1) if at.move.card and not at.is_shuttle]
    if len(plays) <= SHORT_PLAN:
        return []
    ends, count = [], 0
    for place, (end, at) in enumerate(plays[:-1], 1):
        count += 1
        going_up = [later.move.target == "foundation" for _, later in plays[place:]]
        frees_heel = len(at.then.heel) < len(at.view.heel)
        has_sent_up = at.move.target == "foundation" and not going_up[0]
        is_long = count >= (ENOUGH if has_sent_up else MOST)
        if (frees_heel and count > 1) or (is_long and not all(going_up) and len(going_up) > 1):
            ends.append(end)
            count = 0
    spans = zip([0, *ends], [*ends, len(plan)], strict=True)
    return [Aim(end, _words(plan[start:end])) for start, end in spans] if ends else []


def _words(stage: Plan) -> str:
    view, then = stage[0].view, stage[-1].then
    if then.won:
        return f"Send up the last {counted(52 - view.score, 'card')}."
    if freed := [card for card in view.heel[len(then.heel) :][::-1] if card]:
        return f"Get {_named(freed)} off the heel."
    if stage[-1].reveals:
        return "Draw to see more."
    before, after = view.foundations.values(), then.foundations.values()
    if tops := [new[-1] for old, new in zip(before, after, strict=True) if len(new) > len(old)]:
        return f"Build the foundations up to {_named(tops)}."
    if taken := [at.move.card for at in stage if at.move.source == "waste" and at.move.card]:
        return f"Get {_named(taken[-2:])} out of the hand."
    return "Arrange the columns."


def _named(cards: list[Card]) -> str:
    return listed([card.symbol for card in cards], 4)
