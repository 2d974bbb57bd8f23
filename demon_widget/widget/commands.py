"""Command dispatch: each message from the page is checked against the protocol, and answered.

A refused command changes nothing. One that was sent for an earlier revision of the board is
refused (optimistic concurrency), so a slow click never lands on cards that have moved.
"""

import re
import time
from collections.abc import Callable
from typing import Any, cast, get_args

from ..model import Game, IllegalMoveError, NotationError, Rules, SavedGameError
from ..model.steps import single_steps
from ..wording import sentence
from .display import wire
from .display.hand_map import ways_to_cards
from .help import hints, reviews, solutions
from .help.difference import ShowDifference
from .help.fair_review import FairReview
from .lines import finishing_line
from .protocol import DealKind, Envelope, Reply, ReplyBody
from .session import Session
from .sharing import correct_name, exported, shared, sign_in
from .state import BoardState


class RefusalError(ValueError):
    """A message that cannot be obeyed."""


REFUSALS = (RefusalError, IllegalMoveError, NotationError, SavedGameError, PermissionError)
# These change no card, and so need no revision or time.
READS = ("sync", "open", "log", "picture", "list_games", "describe_rules")


def answer(session: Session, message: object) -> Reply:
    """Carry out whatever the page has sent. It raises nothing."""
    fields = message if isinstance(message, dict) else {}
    outcome = _obey(session, fields)
    name = fields.get("id") if isinstance(fields.get("id"), str) else None
    return Reply(**outcome, id=name, serial=session.snapshot["serial"], clock=time.monotonic())


def _obey(session: Session, message: dict[str, Any]) -> ReplyBody:
    state = session.state
    before = state.game, state.game.revision
    try:
        command = {key: message[key] for key in message.keys() - Envelope.__annotations__}
        name = str(command.pop("do", ""))
        is_known = name in HANDLERS and _has_form(command, fields_of(name))
        _require(is_known, "The board sent a message that Python does not understand")
        if name not in READS and (untimely := _untimely(state, message)):
            return untimely
        result = HANDLERS[name](session, **command)
    except Exception as error:
        # The same error after a change comes from a subscriber, and is no refusal.
        changed = before != (state.game, state.game.revision)
        if isinstance(error, REFUSALS) and not changed:
            # The argument that forbids it means nothing to a player.
            return {"refusal": sentence(re.sub(r" \(allow_\w+=False\)", "", str(error)))}
        state.report("An observer" if changed else "The board", error)
        return {}
    return cast(ReplyBody, result) if isinstance(result, dict) else {}


def fields_of(command: str) -> dict[str, Any]:
    """The types of its handler's arguments."""
    types = HANDLERS[command].__annotations__.items()
    return {name: kind for name, kind in types if name not in ("session", "return")}


def _has_form(command: dict[str, Any], form: dict[str, Any]) -> bool:
    """Whether it has just the form's fields, each of its type or among its literal values."""
    return command.keys() == form.keys() and all(
        type(value) is form[key] or value in get_args(form[key]) for key, value in command.items()
    )


def _untimely(state: BoardState, message: dict[str, Any]) -> ReplyBody | None:
    revision, expires = message.get("revision"), message.get("expires")
    if type(revision) is not int or not isinstance(expires, int | float):
        raise RefusalError("The board sent a message without its revision or its time")
    if revision != state.revision:
        return {"untimely": "stale", "refusal": "The game had moved on, so that was not played."}
    # The page has told the player that Python was busy, and put the cards back.
    if not time.monotonic() <= expires:
        return {"untimely": "expired", "refusal": "Python was busy, so that was not played."}
    return None


def _require(condition: object, refusal: str) -> None:
    if not condition:
        raise RefusalError(refusal)


def _go_to(session: Session, move_number: int) -> None:
    game = session.state.undoable()
    _require(0 <= move_number <= len(game.moves + game.undone), "This game has no such move")
    game.go_to(move_number)


def _play(session: Session, move: str) -> None:
    with hints.remarking(session.help):
        session.state.play(move)


def _draw_to(session: Session, card: str) -> None:
    state = session.state
    _require(state.allow_map, "The map of the hand is turned off on this board")
    ways = {str(each): way for each, way in ways_to_cards(state.game.position.view).items()}
    _require(card in ways, "Drawing cannot bring that card to the top of the waste")
    if ways[card]:
        with hints.remarking(session.help):
            state.draw(ways[card])


def _fault(session: Session, move_number: int) -> FairReview:
    review = session.help.fair_review
    if not review or move_number not in review.costs:
        raise RefusalError("The review found no fault with that move")
    return review


def _try_again(session: Session, move_number: int) -> None:
    reviews.try_again(session.help, _fault(session, move_number), move_number)


def _ask_about(session: Session, move: str) -> None:
    session.help.ask(hints.AskAbout(session.state.game.position.read_move(move)))


def _describe_rules(session: Session, rules: str) -> ReplyBody:
    return {"rules": wire.rules_form(Rules.of(rules))}


def _show_me(session: Session, move_number: int) -> None:
    moves = _fault(session, move_number).moves[:move_number]
    session.help.ask(ShowDifference(session.state.undoable(), moves))


def _take_offer(session: Session) -> None:
    if not session.help.on_offer:
        raise RefusalError("No further help is on offer")
    session.help.ask(session.help.on_offer)


def _skip_stage(session: Session) -> None:
    if not (aim := session.state.line and session.state.line.aim):
        raise RefusalError("The line on show has no stage to skip")
    session.state.seek(aim[1])


def _finish(session: Session) -> None:
    position = session.state.game.position
    _require(moves := finishing_line(position), "The win is not certain yet")
    session.help.show_line("Finishing", single_steps(position, moves))


def _on_line(session: Session) -> BoardState:
    _require(session.state.line, "No line is on show")
    return session.state


def _deal(session: Session, rules: str, number: str, kind: DealKind) -> None:
    state = session.state
    chosen = Rules.of(rules) if rules else state.game.rules
    if kind != "any" and not number.strip():
        session.help.ask(solutions.FindWinnableDeal(chosen, None if kind == "winnable" else kind))
        return
    state.deal_fairly(Game(number if number.strip() else None, chosen))


def _open_game(session: Session, key: str) -> None:
    state = session.state
    game = state.earlier.find(key, state.game)
    _require(state.is_own(game.player), f"That game is {game.player}'s")
    known = (state.game_from(game.start) or game).moves
    if not state.allow_undo and game.moves[: len(known)] != known:
        state.undoable()  # It is an older copy of a game that has gone on.
    if game is not state.game:
        state.switch_to(game)


def _list_games(session: Session, start: int) -> ReplyBody:
    """Starting at 0 looks at the folder afresh."""
    _require(start >= 0, "The list of games starts at 0")
    return {"games": session.state.lister.part(session.state.game, start)}


def _load(session: Session, text: str) -> None:
    session.state.undoable()  # Loading an older save would take moves back.
    session.state.switch_to(Game.from_json(text))


def _share(session: Session, player: str) -> ReplyBody:
    sign_in(session.state, player)
    return {"shared": shared(session.state)}


HANDLERS: dict[str, Callable[..., object]] = {
    "sync": lambda session: session.help.collect(),
    "open": lambda session: session.state.notice_later_play(),
    "log": lambda session: {"log": session.state.log.whole()},
    "picture": lambda session: {"pictures": {name: f() for name, f in session.stills.items()}},
    "list_games": _list_games,
    "describe_rules": _describe_rules,
    "play": _play,
    "draw_to": _draw_to,
    "undo": lambda session: _require(session.state.undo(), "There is no move to undo"),
    "redo": lambda session: _require(session.state.redo(), "There is no move to redo"),
    "restart": lambda session: session.state.restart(),
    "go_to": _go_to,
    "step": lambda session: _on_line(session).step(),
    "step_back": lambda session: _on_line(session).step_back(),
    "skip_stage": _skip_stage,
    "finish": _finish,
    "dismiss": lambda session: session.help.dismiss(),
    "hint": lambda session: session.help.ask(hints.HINT),
    "rank": lambda session: session.help.ask(hints.RANKING),
    "solve": lambda session: session.help.ask(solutions.Solve()),
    "review": lambda session: session.help.ask(reviews.ReviewWithSolver(session.help)),
    "annotate": lambda session: session.help.ask(reviews.ReviewFairly(session.help)),
    "ask_about": _ask_about,
    "take_offer": _take_offer,
    "try_again": _try_again,
    "show_me": _show_me,
    "rewind": lambda session: reviews.rewind(session.help),
    "deal": _deal,
    "open_game": _open_game,
    "load": _load,
    "export": lambda session: {"exported": exported(session.state.game)},
    "share": _share,
    "correct_name": lambda session: correct_name(session.state),
    "clear_problems": lambda session: session.state.clear_problems(),
}
