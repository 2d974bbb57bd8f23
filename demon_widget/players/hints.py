"""Hints: the next move, where to look for it, and why."""

from __future__ import annotations

from dataclasses import dataclass

from ..model import Move, View
from ..model.cards import SUIT_NAMES
from .coach import decide
from .reasons import explain


@dataclass(frozen=True)
class Hint:
    """Help in two steps: the `nudge` names a `pile` to look at; then the `move` and its `reason`.

    `pile` is "heel", "hand", "waste", "column-1" or "foundation-H", say. When the game is won or
    stuck, `move` and `pile` are None and both sentences say so.
    """

    move: Move | None
    reason: str
    pile: str | None
    nudge: str

    def __str__(self) -> str:
        return self.reason


def hint(view: View) -> Hint:
    """The move that `expert` would play, with its reason. The same view gets the same hint."""
    plan, route = decide(view)
    if plan is None:
        over = "The game is won." if view.won else "No move can make progress: the game is stuck."
        return Hint(None, over, None, over)
    move = plan.moves[0]
    pile, name = _source(view, move)
    later = [option.move for option in route[1:]]
    return Hint(move, explain(view, plan, later), pile, f"Look at {name}.")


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
