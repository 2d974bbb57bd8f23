"""Hints: the plan that `expert` follows (`plans`), where to look for its first move, and why."""

from dataclasses import dataclass
from typing import Any

from ..model import Game, Move, View
from ..model.cards import SUIT_NAMES
from ..model.given_games import view_of
from .costs import why_not_the_obvious
from .plans import plan_from
from .purpose import purpose
from .reasons import explain


@dataclass(frozen=True)
class Hint:
    """Help in two parts: the `nudge` names a `pile` to look at; then the `move` and its `reason`.

    `plan` is the moves from here to the next hidden card that could change the advice, starting
    with `move`, and `purpose` says what they are for. When the game is won or stuck, `move` and
    `pile` are None, the plan is empty, and every sentence says so.

    Args:
        move: The move to make.
        reason: What that move does and, if it passes over the obvious one, what that would cost.
        pile: Where it starts: "heel", "hand", "waste", "column-1" or "foundation-H", say.
        nudge: A sentence that names that pile, and no card.
        plan, purpose: The moves, and what they are for.

    Example:
        >>> from demon_widget import hint, start
        >>> hint(start(1).view).nudge
        'Look at the hand.'
    """

    move: Move | None
    reason: str
    pile: str | None
    nudge: str
    plan: tuple[Move, ...]
    purpose: str

    def __str__(self) -> str:
        return self.reason


def hint(view: View | Game | Any) -> Hint:
    """The move that `expert` would play, with its reason and plan. A view has only one hint.

    Args:
        view: What the player knows; or a game or a board, of which only that is used.

    Example:
        >>> from demon_widget import hint, start
        >>> hint(start(319).view).purpose
        'Look through the hand before you play, and watch for A♥ or A♠, which could go up.'
    """
    view = view_of(view)
    plan = plan_from(view)
    if not plan:
        over = "The game is won." if view.won else "No move can make progress: the game is stuck."
        return Hint(None, over, None, over, (), over)
    moves = tuple(each.move for each in plan)
    pile, name = _source(view, moves[0])
    reason = f"{explain(plan)} {why_not_the_obvious(plan)}".strip()
    return Hint(moves[0], reason, pile, f"Look at {name}.", moves, purpose(plan))


def _source(view: View, move: Move) -> tuple[str, str]:
    """The pile that a move starts from: its name in the page, and in words."""
    if move.card is None:
        return "hand", "the hand"
    if move.source == "foundation":
        return f"foundation-{move.card.suit}", f"the {SUIT_NAMES[move.card.suit]} foundation"
    for number, column in enumerate(view.columns, start=1):
        if move.card in column:
            return f"column-{number}", f"column {number}"
    return str(move.source), f"the {move.source}"
