"""Messages from the page. Each is checked and answered; a refused one changes nothing."""

from __future__ import annotations

import inspect
import json
import time
from collections.abc import Callable
from typing import Any

from ..model import Game, IllegalMoveError, NotationError, Rules, SavedGameError, read_deal
from . import coaching
from .finish import finishing_line
from .line import single_strides
from .narration import sentence
from .state import BoardState

Reply = dict[str, Any]
DEAL_KINDS = ("any", "winnable", "easy", "medium", "hard")
ENVELOPE = {"do", "id", "serial", "revision", "expires"}


class RefusalError(ValueError):
    """A message that cannot be obeyed."""


REFUSALS = (RefusalError, IllegalMoveError, NotationError, SavedGameError, PermissionError)


def obey(state: BoardState, message: object) -> Reply:
    """Carry out a command, and return what to add to the reply."""
    before = state.game, state.game.revision
    try:
        handler, arguments = _read(message)
        assert isinstance(message, dict)
        if handler is not BoardState.collect and (untimely := _untimely(state, message)):
            return untimely
        result = handler(state, **arguments)
    except Exception as error:
        # The same error after a change comes from a subscriber, and is no refusal.
        if isinstance(error, REFUSALS) and before == (state.game, state.game.revision):
            return {"refusal": sentence(str(error))}
        changed = before != (state.game, state.game.revision)
        state.report("An observer" if changed else "The board", error)
        return {}
    return result if isinstance(result, dict) else {}


def _read(message: object) -> tuple[Callable[..., object], dict[str, Any]]:
    name = message.get("do") if isinstance(message, dict) else None
    if not isinstance(message, dict) or not isinstance(name, str) or name not in HANDLERS:
        raise RefusalError("The board sent a message that Python does not understand")
    arguments = {key: value for key, value in message.items() if key not in ENVELOPE}
    if {key: type(value).__name__ for key, value in arguments.items()} != ARGUMENT_TYPES[name]:
        raise RefusalError(f"The board sent a malformed {name!r} message")
    return HANDLERS[name], arguments


def _untimely(state: BoardState, message: dict[str, Any]) -> Reply | None:
    revision, expires = message.get("revision"), message.get("expires")
    if type(revision) is not int or not isinstance(expires, int | float):
        raise RefusalError("The board sent a message without its revision or its time")
    if revision != state.revision:
        return {"untimely": "stale", "refusal": "The game had moved on, so that was not played."}
    # The page has told the player that Python was busy, and put the cards back.
    if not time.monotonic() <= expires:
        return {"untimely": "expired", "refusal": "Python was busy, so that was not played."}
    return None


def _play(state: BoardState, move: str) -> None:
    state.play(move)


def _go_to(state: BoardState, move_number: int) -> None:
    state.check_undo()
    game = state.game
    if not 0 <= move_number <= len(game.moves) + len(game.undone):
        raise RefusalError("This game has no such move")
    game.go_to(move_number)


def _shift(by: int, refusal: str) -> Callable[[BoardState], None]:
    def handler(state: BoardState) -> None:
        state.check_undo()
        if not (state.game.undo() if by < 0 else state.game.redo()):
            raise RefusalError(refusal)

    return handler


def _along_line(act: Callable[[BoardState], bool]) -> Callable[[BoardState], None]:
    def handler(state: BoardState) -> None:
        if not state.line:
            raise RefusalError("No line is on show")
        act(state)

    return handler


def _finish(state: BoardState) -> None:
    position = state.game.position
    if not (moves := finishing_line(position)):
        raise RefusalError("The win is not certain yet")
    state.show_line("Finishing", single_strides(position, moves))


def _deal(state: BoardState, rules: str, number: str, kind: str) -> None:
    if kind not in DEAL_KINDS:
        raise RefusalError("There is no such kind of deal")
    chosen = Rules.of(rules) if rules else state.game.rules
    if number.strip():
        game = Game(read_deal(number), chosen)
        if not state.allow_undo:
            # Dealing the same cards again would take every move back.
            known = (state.game, *state.earlier.games)
            saved = state.autosave and state.autosave.resume(game.start)
            game = next((each for each in known if each.start == game.start), saved or game)
        if game is not state.game:
            state.switch_to(game)
        elif game.moves:
            state.check_undo()
    elif kind == "any":
        state.switch_to(Game(None, chosen))
    else:
        coaching.ask_winnable_deal(state, chosen, None if kind == "winnable" else kind)


def _return_to(state: BoardState, index: int) -> None:
    if not 0 <= index < len(state.earlier.games):
        raise RefusalError("There is no such earlier game")
    state.switch_to(state.earlier.games[index])


def _load(state: BoardState, text: str) -> None:
    state.check_undo()  # Loading an older save would take moves back.
    state.switch_to(Game.from_json(text))


def _export(state: BoardState) -> Reply:
    game = state.game
    text = game.to_json()
    compact = json.dumps(json.loads(text), separators=(",", ":"))
    code = (
        "import demon_widget as demon; "
        f"board = demon.DemonWidget(demon.Game.from_json({compact!r})); board"
    )
    name = f"demon-{game.deal}.json" if isinstance(game.deal, int) else "demon.json"
    return {"exported": {"name": name, "text": text, "code": code}}


def _clear_problems(state: BoardState) -> None:
    state.problems.clear()
    state.publish()


HANDLERS: dict[str, Callable[..., object]] = {
    "sync": BoardState.collect,
    "play": _play,
    "undo": _shift(-1, "There is no move to undo"),
    "redo": _shift(+1, "There is no move to redo"),
    "restart": lambda state: _go_to(state, 0),
    "go_to": _go_to,
    "step": _along_line(BoardState.step),
    "step_back": _along_line(BoardState.step_back),
    "finish": _finish,
    "dismiss": BoardState.dismiss,
    "hint": coaching.ask_hint,
    "rank": coaching.ask_ranking,
    "solve": coaching.ask_solution,
    "review": coaching.ask_review,
    "rewind": coaching.rewind,
    "deal": _deal,
    "return_to": _return_to,
    "load": _load,
    "export": _export,
    "clear_problems": _clear_problems,
}

# A message must carry exactly the arguments in its handler's signature, with the same types.
ARGUMENT_TYPES = {
    name: {
        parameter.name: parameter.annotation
        for parameter in list(inspect.signature(handler).parameters.values())[1:]
    }
    for name, handler in HANDLERS.items()
}
