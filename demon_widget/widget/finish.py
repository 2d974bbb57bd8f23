"""Auto-complete: whether the win is certain from what the player can see."""

from functools import lru_cache

from ..model import Move, Position


@lru_cache(maxsize=64)
def finishing_line(position: Position) -> tuple[Move, ...]:
    """A win by sending cards up and turning the hand, with no decision left to make; or ().

    It is looked for only when every card's place is known, so the offer gives nothing away.
    """
    view = position.view
    # A single unseen card is known by elimination.
    if (*view.heel, *view.hand).count(None) > 1:
        return ()
    line: list[Move] = []
    idle_redeals = 0
    while not position.won:
        move = _routine_move(position)
        if move is None or idle_redeals == 2:
            return ()
        after = position.play(move)
        if after.score > position.score:
            idle_redeals = 0
        elif move.target == "hand":
            idle_redeals += 1
        line.append(move)
        position = after
    return tuple(line)


def _routine_move(position: Position) -> Move | None:
    moves = position.legal_moves()
    going_up = (move for move in moves if move.target == "foundation")
    turning = (move for move in moves if move.source == "hand")
    return next(going_up, None) or next(turning, None)
