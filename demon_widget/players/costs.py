"""Why not that move? It is made first, and the first play that then fails is its cost."""

from itertools import islice
from typing import NamedTuple

from ..model import DRAW, Move, View
from ..model.needs import (
    Blocked,
    first_blocked,
    neighbour,
    place_in_words,
    play_in_words,
    what_fits,
)
from ..model.position import unchecked_play
from ..model.reachability import waste_tops
from ..wording import listed
from .guesses import WINS_READ, guessed_wins, is_in_sight, line_of
from .monte_carlo.obvious import obvious_moves
from .monte_carlo.policy import is_looking
from .plans import Plan


class Cost(NamedTuple):
    words: str
    blocked: Blocked | None = None
    """The plan's own play that the move rules out, if there is one."""


def cost_of(plan: Plan, move: Move) -> Cost:
    """What a move, made in place of a plan's first, would cost in cards."""
    view, hinted = plan[0].view, plan[0].move
    if is_looking(view):
        return Cost(f"{_plain_cost(view, move, hinted)} It can wait until you have looked.")
    if (line := line_of(plan)) and (found := first_blocked(line[0].play(move), *line, move.card)):
        needs = "the win" if plan[-1].then.won else "the plan"
        return Cost(f"After it, {_ruled_out(found)}, which {needs} needs.", found)
    for position, moves in islice(guessed_wins(plan, lost_by=move), WINS_READ):
        found = first_blocked(position.play(move), position, moves, move.card)
        if found and is_in_sight(found, plan):
            return Cost(f"After it, {_ruled_out(found)}, which a win may need.")
    return Cost(_plain_cost(view, move, hinted))


def why_not_the_obvious(plan: Plan) -> str:
    """What the obvious move would cost, if the plan passes over one."""
    view = plan[0].view
    if not (passed := obvious_moves(view, plan[0].move)):
        return ""
    return f"Why not {play_in_words(view, passed[0])}? {cost_of(plan, passed[0]).words}"


def _ruled_out(blocked: Blocked) -> str:
    position, move, *_ = blocked
    assert move.card
    if blocked.by_the_threes:
        place = place_in_words(position, move)
        return f"the threes would not turn up {move.card.symbol} to go {place}"
    return play_in_words(position, move, "could not go ")


def _plain_cost(view: View, move: Move, hinted: Move) -> str:
    """What the move itself takes away, where no line shows more."""
    card, covered = move.card, neighbour(move, view.columns)
    if move == DRAW and hinted.source == "waste":
        return f"It buries {play_in_words(view, hinted, 'while it could go ')}."
    if card is None:
        return (
            f"It passes over {play_in_words(view, hinted)}." if hinted.card else "It uses a pass."
        )
    if move.source == "foundation":
        return "It spends the grace, which may be needed later."
    if move.source == "waste" and view.rules.draw_count == 3:
        still = waste_tops(unchecked_play(view, move))
        lost = [each.symbol for each in waste_tops(view)[1:] if each not in still]
        hidden = f", so that {listed(lost[:2], None)} would no longer turn up" if lost else ""
        return f"Taking {card.symbol} changes the threes{hidden}."
    if covered:
        return f"It covers {covered.symbol}, which can do nothing until {card.symbol} has moved."
    if move.column:
        return "It fills a gap that another card may need."
    if waiting := what_fits(view, card):
        return f"After it, {card.symbol} is no longer there to build {waiting} on."
    return f"It gives up the chance to build with {card.symbol}."
