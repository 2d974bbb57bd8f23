"""Narration: what has just happened at the table, and what the game's own terms mean."""

from collections.abc import Iterator, Sequence

from ...model import DRAW, REDEAL, Game, Move, Position, Rules, View
from ...model.cards import RANK_NAMES
from ...model.position import Stage
from ...wording import sentence

Narrated = tuple[View, str]
"""A stage of a move as the player sees it, and what to say of it."""


def game_name(game: Game) -> str:
    deal = f"deal {game.deal}" if isinstance(game.deal, int) else "own layout"
    return f"{game.rules.name} · {deal}"


def opening_stages(game: Game) -> list[Narrated]:
    words = f"A new game. Each foundation starts with its {RANK_NAMES[game.start.base]}."
    carrying_on = f"Carrying on from move {len(game.moves)}."
    return [(game.position.view, carrying_on if game.moves else words)]


def change_stages(game: Game, moves_before: int) -> list[Narrated]:
    played = len(game.moves)
    if played == moves_before + 1:
        return list(_move_stages(game.positions[-2], game.moves[-1]))
    if played == moves_before - 1 and game.undone:
        words = f"Taken back: {game.position.describe(game.undone[0])}."
    elif played == 0:
        words = "Back at the deal. Redo or the timeline brings your moves back."
    else:
        words = f"Now at move {played} of {played + len(game.undone)}."
    return [(game.position.view, words)]


def look_stages(game: Game, moves_before: int) -> list[Narrated]:
    """Each draw of a run that shows new cards, so that the player sees them go by."""
    turns = zip(game.positions[moves_before:], game.moves[moves_before:], strict=False)
    shown = [turn for turn in turns if turn[1] == DRAW and not turn[0].turned_over]
    is_look = len(shown) == len(game.moves) - moves_before
    return [stage for turn in shown for stage in _move_stages(*turn)] if is_look else []


def log_words(before: Position, stages: Sequence[Stage]) -> str:
    """A line for the list of moves. It leaves out refills, which are never a choice."""
    words = _own_words(before, stages[0].move, stages[0].position)
    forced = [part.card.symbol for kind, part, _ in stages if kind == "forced" and part.card]
    return f"{words} Then {', '.join(forced)} had to go up." if forced else words


def _own_words(before: Position, move: Move, after: Position) -> str:
    if move == DRAW:
        return f"Drew {', '.join(card.symbol for card in after.waste[len(before.waste) :])}."
    return "Turned the waste over." if move == REDEAL else sentence(before.describe(move))


def _move_stages(before: Position, move: Move) -> Iterator[Narrated]:
    for kind, part, after in before.steps(move):
        card = part.card.symbol if part.card else ""
        if kind == "refill":
            words = f"The heel fills the gap: {card} to column {part.column}."
        elif kind == "forced":
            words = f"{card} can go to its foundation, so it must."
        else:
            words = _own_words(before, part, after)
        yield after.view, words


class Terms:
    """Each is explained the first time that a hint uses it."""

    def __init__(self) -> None:
        self._first_used: dict[str, int] = {}

    def explain(self, words: str, rules: Rules, revision: int) -> str:
        """What the new terms in these words mean. They stay new until the cards have moved."""
        to = "a foundation or a column" if rules.heel_to_column else "a foundation"
        meanings = {
            "heel": f"The heel is the pile that shows only its top card, which can go to {to}.",
            "grace": "The grace lets you take one card back from a foundation, once in a game.",
        }
        return " ".join(
            meaning
            for term, meaning in meanings.items()
            if term in words and self._first_used.setdefault(term, revision) == revision
        )
