"""Steps: a line as a person would read it out, with each run of draws said once."""

from collections.abc import Iterable
from typing import NamedTuple

from ..model import REDEAL, Move, Position


class LineStep(NamedTuple):
    """One card move, or a run of draws and redeals, with its words."""

    moves: tuple[Move, ...]
    words: str


def line_steps(position: Position, moves: Iterable[Move | str]) -> list[LineStep]:
    """Split a line into steps. A run of draws is one step, unless a draw forces a card up.

    Args:
        position: Where the line starts.
        moves: The line, as moves or in their notation.

    Example:
        >>> from demon_widget import start
        >>> from demon_widget.solver import line_steps
        >>> [step.words for step in line_steps(start(1), ["draw", "draw"])]
        ['draw until 10♥ shows']
    """
    steps: list[LineStep] = []
    run: tuple[Move, ...] = ()
    for written in moves:
        move = position.read_move(written)
        after = position.play(move)
        if move.card:
            run = ()
            steps.append(LineStep((move,), position.describe(move)))
        else:
            del steps[len(steps) - bool(run) :]
            run = (*run, move)
            steps.append(LineStep(run, _drawing_words(run, position, after)))
            if after.score > position.score:
                run = ()
        position = after
    return steps


def _drawing_words(run: tuple[Move, ...], before: Position, after: Position) -> str:
    if run[-1] == REDEAL:
        return "draw to the end of the hand and redeal" if run[1:] else before.describe(REDEAL)
    shown = before.hand[-before.cards_turned(len(before.hand))]
    outcome = " and goes up" if after.score > before.score else ""
    redeal = "redeal, then " if run[0] == REDEAL else ""
    on_the_way = ", redealing on the way" if REDEAL in run[1:] else ""
    return f"{redeal}draw until {shown.symbol} shows{outcome}{on_the_way}"
