"""What has just happened at the table, a card at a time and in words."""

from __future__ import annotations

from typing import NamedTuple

from ..model import DRAW, REDEAL, Game, Move, Position
from ..model.cards import RANK_NAMES


class Frame(NamedTuple):
    position: Position
    words: str


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def game_name(game: Game) -> str:
    deal = f"deal {game.deal}" if isinstance(game.deal, int) else "own layout"
    return f"{game.rules.name} · {deal}"


def opening_frames(game: Game) -> list[Frame]:
    if game.moves:
        return [Frame(game.position, f"Carrying on from move {len(game.moves)}.")]
    base = RANK_NAMES[game.start.base]
    return [Frame(game.position, f"A new game. Each foundation starts with its {base}.")]


def change_frames(game: Game, moves_before: int) -> list[Frame]:
    played = len(game.moves)
    if played == moves_before + 1:
        return _move_frames(game.positions[-2], game.moves[-1])
    if played == moves_before - 1 and game.undone:
        words = f"Taken back: {game.position.describe(game.undone[0])}."
    elif played == 0:
        words = "Back at the deal. Redo or the timeline brings your moves back."
    else:
        words = f"Now at move {played} of {played + len(game.undone)}."
    return [Frame(game.position, words)]


def _move_frames(before: Position, move: Move) -> list[Frame]:
    frames = []
    for kind, part, after in before.steps(move):
        card = part.card.symbol if part.card else ""
        if kind == "refill":
            words = f"The heel fills the gap: {card} to column {part.column}."
        elif kind == "forced":
            words = f"{card} can go to its foundation, so it must."
        elif part == DRAW:
            turned = [each.symbol for each in after.waste[len(before.waste) :]]
            words = f"Drew {', '.join(turned)}."
        elif part == REDEAL:
            words = "Turned the waste over."
        else:
            words = sentence(before.describe(part))
        frames.append(Frame(after, words))
    return frames
