"""A walkthrough: a hint's plan or the solver's line, told a step at a time, in stages."""

from typing import NamedTuple

from .. import solver
from ..model import Card, Move, View
from ..model.needs import play_in_words
from ..model.steps import Aside, cut_into_steps
from ..wording import counted, listed
from .costs import cost_of, why_not_the_obvious
from .monte_carlo.determinize import determinize
from .monte_carlo.distinct_plays import distinct_plays, is_grace
from .monte_carlo.obvious import obvious_moves
from .monte_carlo.policy import verdict_within
from .plans import Plan, Planned
from .reasons import explain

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


class Walkthrough:
    """A solver's line passes over many a harmless move, so it speaks only of those that lose."""

    def __init__(self, plan: Plan, *, is_hint: bool) -> None:
        self.plan, self.aims, self._is_hint = plan, aims(plan), is_hint
        self.steps = cut_into_steps((at.move, at.then.score > at.view.score) for at in plan)

    def tell(self, place: int, view: View | None = None) -> tuple[str, Aside]:
        """Why this move, and why not the obvious one.

        `view` is the real one: after a draw, the plan's own holds stand-ins.
        """
        first, *later = self.plan[place:]
        rest = (first._replace(view=view) if view and self._is_hint else first, *later)
        view, words = rest[0].view, explain(rest)
        passed = obvious_moves(view, first.move)
        is_tempted = passed and not self._was_passed_over(passed[0], place)
        if rest[-1].then.won and is_tempted and _loses(view, passed[0]):
            cost = cost_of(rest, passed[0]).words
            return words, Aside(f"{play_in_words(view, passed[0])} would lose. {cost}", True)
        if rest[-1].then.won and _is_the_only_way(rest[0]):
            grace = ", the grace aside," if view.grace_left else ""
            return words, Aside(f"Any other play here{grace} would lose.", True)
        return words, Aside(why_not_the_obvious(rest) if is_tempted and self._is_hint else "")

    def _was_passed_over(self, move: Move, place: int) -> bool:
        """Whether the step before had the same temptation, which needs telling only once."""
        end = earlier = 0
        for step in self.steps:
            if end + len(step) > place:
                break
            earlier, end = end, end + len(step)
        before = self.plan[earlier]
        return end > 0 and obvious_moves(before.view, before.move)[:1] == [move]


def _is_the_only_way(planned: Planned) -> bool:
    view, move, *_ = planned
    if not move.card or planned.is_shuttle:
        return False
    plays = (play for play in distinct_plays(view) if not is_grace(play))
    others = [
        play for play in plays if (play.move.card, play.move.target) != (move.card, move.target)
    ]
    return bool(others) and all(_loses(*play) for play in others)


def _loses(view: View, move: Move) -> bool:
    return verdict_within(determinize(view, 0).play(move), solver.BUDGETS.key_move) == "unwinnable"
