"""The snapshot: all that the page is told of a board, made afresh after every change."""

from functools import lru_cache

from ..model import PRESET_SUMMARIES, Game, Rules
from ..model.cards import RANKS
from ..model.move_words import explain_staying_up
from ..model.rules import CARD_PRIZE, PACK_PRICE
from ..wording import sentence
from . import protocol
from .display import wire
from .display.hand_map import hand_map
from .display.narration import game_name
from .display.tour import tour
from .help.desk import HelpDesk
from .lines import Line, finishing_line
from .state import BoardState


def snapshot(state: BoardState, desk: HelpDesk, serial: int) -> protocol.Snapshot:
    game = state.game
    view, rules = game.position.view, game.rules
    line = _line(state.line, state.interruptions) if state.line else None
    assist = desk.search[0] if desk.search else None
    return {
        "serial": serial,
        "revision": state.revision,
        "boardId": state.board_id,
        "gamesEntered": state.games_entered,
        "gameName": game_name(game),
        "deal": str(game.deal) if isinstance(game.deal, int) else "",
        "player": game.player,
        "watching": state.watching,
        "inNotebook": state.link is None,
        "tour": tour(rules, view.base),
        "rules": _rules_sheet(rules),
        "presets": dict(PRESET_SUMMARIES),
        "table": wire.table(view),
        "stages": [{"table": wire.table(seen), "words": words} for seen, words in state.stages],
        "legal": [wire.move(move) for move in view.legal_moves()],
        "base": RANKS[view.base - 1],
        "status": game.status,
        "onlyGraceLeft": game.position.only_grace_left,
        "canFinish": bool(finishing_line(game.position)),
        "score": view.score,
        "moveCount": len(game.moves),
        "redoCount": len(game.undone),
        "logTail": state.log.tail(),
        "verdicts": desk.verdicts,
        "passNumber": _pass_number(game),
        "passLimit": rules.passes,
        "graceLeft": view.grace_left if rules.grace else None,
        "money": CARD_PRIZE * view.score - PACK_PRICE if rules.name == "casino" else None,
        "allowHints": state.allow_hints,
        "allowUndo": state.allow_undo,
        "line": line,
        "advice": desk.advice,
        "terms": desk.terms.explain(_hint_words(desk.advice, line), rules, state.revision),
        "handMap": hand_map(view) if state.allow_map else None,
        "fairReview": desk.fair_review.shown_beside(game) if desk.fair_review else None,
        "working": desk.working,
        "shareDone": assist.share_done if assist else None,
        "searched": desk.search[1].effort.states if desk.search else 0,
        "searchLimit": assist.max_states if assist else None,
        "helpOnOffer": desk.on_offer.button if desk.on_offer else None,
        "problems": list(state.problems.values()),
        "offer": state.offer,
        "onGivenDeal": game.start == state.given_start,
        "solverHelped": game.solutions_used > 0,
        "foundationRule": sentence(explain_staying_up(view)),
    }


@lru_cache(maxsize=32)
def _rules_sheet(rules: Rules) -> protocol.RulesSheet:
    return {"name": rules.name, "sentences": rules.describe()}


def _pass_number(game: Game) -> int:
    limit, left = game.rules.passes, game.position.passes_left
    if limit is not None and left is not None:
        return limit - left
    return 1 + game.start.turned_over + [move.target for move in game.moves].count("hand")


def _hint_words(advice: protocol.Advice | None, line: protocol.Line | None) -> str:
    if advice:
        return advice["words"] if advice["pile"] else ""
    return line["purpose"] + line["words"] if line and line["purpose"] and line["next"] else ""


def _line(line: Line, interruptions: int) -> protocol.Line:
    moves, words = line.next_step
    aim, aim_at = line.aim or ("", None)
    return {
        "title": line.title,
        "purpose": line.purpose,
        "played": line.steps_played if line.is_hint else line.played,
        "length": line.steps if line.is_hint else len(line.moves),
        "words": sentence(words),
        "next": wire.move(moves[0]) if moves else None,
        "aside": sentence(line.aside.words) if line.aside.words else "",
        "isKey": line.aside.is_key,
        "aim": aim,
        "aimAt": aim_at,
        "interruptions": interruptions,
    }
