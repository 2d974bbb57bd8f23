"""A rollout policy, for games that are played for the score: try each play, then play greedily.

With one pass through the hand hardly a deal can be won, so the solver has nothing to say. Instead,
each play is followed by many *playouts*: whole games by a simple player that sees no hidden card.
The play with the best mean score is made. Playouts are fair, so they suffer no strategy fusion.
"""

from numbers import Integral
from statistics import fmean

from ... import solver
from ...model import Move, View
from ...model.position import hidden_cards
from ...wording import quoted
from .determinize import determinize, require_view
from .distinct_plays import DistinctPlay
from .memory import remembered
from .obvious import is_obvious

MAX_ROLLOUTS, MAX_SEED = 1_000_000, 2**31 - 1
# A lead of this many cards is no reason to pass over the obvious move.
NOISE = 0.02


def plays_for_score(view: View) -> bool:
    # A playout reshuffles the hidden cards after the move, so no move may depend on them.
    return view.rules.passes == 1 and not view.rules.forced_foundations


@remembered(256)
def best_for_score(plays: tuple[DistinctPlay, ...]) -> DistinctPlay:
    """The play with the best playouts. Nothing but the plays goes into the choice."""
    if len(plays) == 1:
        return plays[0]
    return max(plays, key=lambda play: fmean(scores(*play)) + (NOISE if is_obvious(play) else 0))


def scores(view: View, move: Move | None, seed: int = 0) -> list[int]:
    """The score of each playout after a move. One seed gives every move the same hidden orders."""
    position = determinize(view, 0).play(move) if move else determinize(view, 0)
    return solver.play_out(position, hidden_cards(view), solver.BUDGETS.playouts, seed)


def rollouts(view: View, count: int = 100, seed: int = 0) -> list[int]:
    """The final scores of greedy games from a view, each with its own guess at the unseen cards.

    The player is `greedy`, compiled, though it breaks ties in another way.

    Args:
        view: What the player knows, or a play's `after`.
        count: How many games to play.
        seed: The same seed makes the same guesses.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.players import plays, rollouts
        >>> [len(rollouts(play.after, 20)) for play in plays(start(1).view)]
        [20, 20]
    """
    require_view(view, settled=False)
    for name, value, least, most in (
        ("count", count, 1, MAX_ROLLOUTS),
        ("seed", seed, 0, MAX_SEED),
    ):
        if not (isinstance(value, Integral) and least <= value <= most):
            limits = f"from {least} to {most:,}"
            raise ValueError(f"{name} is a whole number {limits}, not {quoted(value)}")
    return solver.play_out(view, hidden_cards(view), int(count), int(seed))
