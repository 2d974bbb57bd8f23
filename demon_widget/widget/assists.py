"""Assists: each kind of help, as a search and what the board should show of its result.

An assist changes nothing, so it can run on any thread, or start again after a pause.
`HelpDesk.ask` runs it and shows its `Finding`. The solver and the players are imported inside the
search, so that showing a board does not wait for them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from ..model import Game, Move, Position, Rules, View
from . import encode, fair_review
from .longer_search import longer_than
from .playback import Step, grouped_steps
from .protocol import Advice

if TYPE_CHECKING:
    from ..players.plans import Plan
    from ..solver import Review

SOLVER = "The solver looks at hidden cards"


class Finding(NamedTuple):
    result: Any
    """What the board's method returns."""
    advice: Advice | None = None
    plan: Plan = ()
    """A hint's plan, which replaces its gentle advice at the second request."""
    steps: Sequence[Step] | None = None
    """These replace the line on show."""
    review: Review | None = None
    fair_review: fair_review.FairReview | None = None
    settles_try: bool = False
    """Whether the player's second try at a move is over."""
    new_game: Game | None = None
    tally: Callable[[Game], None] | None = None
    """Adds the help to the game's record."""
    longer: Assist | None = None
    """A longer search to offer, where this one had no answer."""


class Assist(NamedTuple):
    label: str
    """What the board says while it searches."""
    find: Callable[[Position, Event], Finding]
    """The search, which gives up when the event is set."""
    is_help: bool = True
    """Whether `allow_hints=False` forbids it."""
    share_done: Callable[[], float] | None = None
    """A search that can tell how far it has got has something to show when it is stopped."""
    max_states: int | None = None
    """The most that a longer search will look at, for its progress bar."""


def _find_hint(position: Position, _stop: Event) -> Finding:
    from ..players import hint
    from ..players.plans import plan_from

    found = hint(position.view)
    if found.move is None:
        return Finding(found, encode.advice("Hint", found.reason, further="annotate"))
    nudge = encode.advice("Hint", found.nudge, pile=found.pile, further="hint")
    return Finding(found, nudge, plan_from(position.view), tally=Game.count_hint)


def _find_ranking(position: Position, _stop: Event) -> Finding:
    from ..players import CHANCE_LABEL, rank_moves

    ranking = list(rank_moves(position.view))
    words = "Click a move to play it." if ranking else "There is no move to rank."
    advice = encode.advice(CHANCE_LABEL, words, ranking=encode.ranking(position.view, ranking))
    return Finding(ranking, advice, tally=Game.count_hint if ranking else None)


HINT = Assist("Thinking, with only the cards you have seen…", _find_hint)
RANKING = Assist("Weighing the moves…", _find_ranking)


def solution(**budget: Any) -> Assist:
    def find(position: Position, stop: Event) -> Finding:
        from ..solver import solve

        answer, advice, longer = solve(position, stop=stop, **budget), None, None
        if answer.verdict == "unwinnable":
            words = "There is no win from here: the solver has proved it."
            advice = encode.advice(SOLVER, words, further="review")
        elif answer.verdict == "unknown":
            states, offer = longer_than(answer.states)
            words = f"No answer: the solver gave up after {answer.states:,} positions. "
            advice = encode.advice(SOLVER, f"{words}There may or may not be a win.{offer}")
            longer = solution(max_states=states)._replace(max_states=states) if states else None
        steps = grouped_steps(position, answer.moves or ())
        return Finding(answer, advice, steps=steps, tally=Game.count_solution, longer=longer)

    return Assist(f"Searching for a win. {SOLVER}…", find)


def review(game: Game, max_states: int | None = None) -> Assist:
    played = game.fork()

    def find(_position: Position, stop: Event) -> Finding:
        from ..players.judging import FAULTS, judge
        from ..solver import review as review_with_solver
        from ..solver.backend import BUDGETS

        found, longer = review_with_solver(played, stop=stop, max_states=max_states), None
        behind = found.last_winnable if found.last_winnable != len(played.moves) else None
        words = found.summary
        before = played.positions[behind or 0].view
        if found.losing_move and judge(before, found.losing_move).judgement not in FAULTS:
            words += " On the cards that you could see, your move was sound: it was bad luck."
        if "unknown" in found.verdicts:
            states, offer = longer_than(max_states or BUDGETS.review_rounds[-1])
            words += offer
            most = BUDGETS.review + 2 * states
            longer = review(played, states)._replace(max_states=most) if states else None
        advice = encode.advice(SOLVER, words, rewindTo=behind, further="annotate")
        return Finding(found, advice, review=found, tally=Game.count_solution, longer=longer)

    return Assist(f"Going back through the game. {SOLVER}…", find)


def annotation(game: Game) -> Assist:
    played, share = game.fork(), [0.0]

    def find(_position: Position, stop: Event) -> Finding:
        from ..analysis.annotation import judge_moves

        notes = judge_moves(played, lambda done, of: share.append(done / of), stop)
        found = fair_review.FairReview(played, notes)
        words, worst = found.shown["summary"], found.worst
        further = None if played.position.won else "review"
        advice = encode.advice(fair_review.TITLE, words, tryAgainAt=worst, further=further)
        return Finding(notes, advice, fair_review=found, tally=Game.count_hint)

    return Assist("Judging each move on what you could see…", find, share_done=lambda: share[-1])


def remark(turns: Sequence[tuple[View, Move]], *, trying_at: int | None) -> Assist:
    """How the player's own move, or run of draws, compares with the hint."""

    def find(_position: Position, _stop: Event) -> Finding:
        from ..players.judging import FAULTS, judge
        from ..players.monte_carlo.playouts import plays_for_score
        from ..players.plans import planned_move

        def settled(words: str, **details: Any) -> Finding:
            return Finding(None, encode.advice(title, words, **details), settles_try=True)

        title = "Try again" if trying_at else "Your move"
        for view, move in turns:
            _, loss, judgement = judge(view, move)
            if judgement in FAULTS:
                cost = fair_review.amount(loss, "cards" if plays_for_score(view) else "chance")
                of = "" if plays_for_score(view) else " of your chance of winning"
                return settled(f"That gives up about {cost}{of}.", tryAgainAt=trying_at)
        planned = planned_move(view, move)
        if planned.is_shuttle or not (move.card or planned.reveals):
            words = "Nothing is lost so far. Which card will you play?"
            return Finding(None, encode.advice(title, words, further="hint") if trying_at else None)
        if judgement == "best":
            return settled("You found it: that is the hint's move.")
        return settled(f"That looks {'nearly ' if loss else ''}as good as the hint's move.")

    return Assist("Comparing your move with the hint's…", find)


def winnable_deal(rules: Rules, difficulty: Any) -> Assist:
    def find(_position: Position, stop: Event) -> Finding:
        from ..solver import winnable_deal

        try:
            deal = winnable_deal(rules, difficulty, stop=stop)
        except ValueError as none_found:
            return Finding(None, encode.advice("", str(none_found)), longer=hunt)
        graded = f", and is graded {difficulty}" if difficulty else ""
        advice = encode.advice("", f"Deal {deal} is proved winnable{graded}.")
        return Finding(deal, advice, new_game=Game(deal, rules))

    hunt = Assist("Looking for a deal that can be won…", find, is_help=False)
    return hunt
