"""All that the page is told. Cards are read from views, so no hidden one can reach it.

The other half is js/src/protocol.ts.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from ..model import PRESET_SUMMARIES, Game, Move, Rules, View
from ..model.cards import RANKS
from .finish import finishing_line
from .line import Line
from .narration import game_name, sentence
from .state import Advice, BoardState

Json = dict[str, Any]
PACK_PRICE, CARD_PRIZE = 52, 5


def snapshot(state: BoardState) -> Json:
    game = state.game
    view = game.position.view
    rules = game.rules
    return {
        "revision": state.revision,
        "gamesEntered": state.games_entered,
        "gameName": game_name(game),
        "rules": _rules(rules),
        "presets": dict(PRESET_SUMMARIES),
        "table": _table(view),
        "frames": [
            {"table": _table(frame.position.view), "words": frame.words} for frame in state.frames
        ],
        "legal": [_move(move) for move in view.legal_moves()],
        "base": RANKS[view.base - 1],
        "status": game.status,
        "onlyGraceLeft": game.position.only_grace_left,
        "canFinish": bool(finishing_line(game.position)),
        "score": view.score,
        "moveCount": len(game.moves),
        "redoCount": len(game.undone),
        "pass": _pass_number(game),
        "passLimit": rules.passes,
        "graceLeft": view.grace_left if rules.grace else None,
        "money": CARD_PRIZE * view.score - PACK_PRICE if rules.name == "casino" else None,
        "allowHints": state.allow_hints,
        "allowUndo": state.allow_undo,
        "line": state.line and _line(state.line),
        "advice": state.advice and _advice(state.advice, view),
        "working": state.job and state.job.label,
        "searchBlocks": bool(state.job and state.job.blocks),
        "problems": list(state.problems.values()),
        "earlierGames": [
            f"{game_name(each)}, move {len(each.moves)}, score {each.score}"
            for each in state.earlier.games
        ],
        "justLeftGame": state.earlier.just_left,
    }


@lru_cache(maxsize=32)
def _rules(rules: Rules) -> Json:
    return {"name": rules.name, "sentences": rules.describe()}


def _pass_number(game: Game) -> int:
    limit, left = game.rules.passes, game.position.passes_left
    if limit is not None and left is not None:
        return limit - left
    return 1 + game.start.turned_over + [move.target for move in game.moves].count("hand")


def _table(view: View) -> Json:
    face_up = {
        "hand": (),
        "heel": view.heel[-1:],
        "waste": view.waste,
        **{f"foundation-{suit}": pile for suit, pile in view.foundations.items()},
        **{f"column-{number}": pile for number, pile in enumerate(view.columns, start=1)},
    }
    return {
        "faceUp": {name: [str(card) for card in pile] for name, pile in face_up.items()},
        "faceDown": {"hand": len(view.hand), "heel": len(view.heel[:-1])},
    }


def _move(move: Move) -> Json:
    target = move.target
    if move.card:
        target += f"-{move.column or move.card.suit}"
    card = move.card and str(move.card)
    return {"text": str(move), "card": card, "target": target, "under": move.under}


def _line(line: Line) -> Json:
    moves, words = line.next_stride
    return {
        "title": line.title,
        "played": line.played,
        "length": len(line.moves),
        "words": sentence(words),
        "next": _move(moves[0]) if moves else None,
    }


def _advice(advice: Advice, view: View) -> Json:
    return {
        "title": advice.title,
        "words": sentence(advice.words),
        "pile": advice.pile,
        "move": advice.move and _move(advice.move),
        "ranking": [
            {
                "move": _move(move),
                "words": sentence(view.describe(move)).rstrip("."),
                "chance": float(chance),
            }
            for move, chance in advice.ranking
        ],
        "rewindTo": advice.rewind_to,
        "lost": advice.lost,
    }
