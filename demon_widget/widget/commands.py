"""Command dispatch: each message from the page is checked against the protocol, and answered.

A refused command changes nothing. One that was sent for an earlier revision of the board is
refused (optimistic concurrency), so a slow click never lands on cards that have moved.
"""

import time
from collections.abc import Callable
from typing import Any, cast, get_args, get_type_hints

from ..model import (
    Game,
    IllegalMoveError,
    NotationError,
    Position,
    Rules,
    SavedGameError,
    read_deal,
)
from . import assists
from .fallback_image import draw
from .finish import finishing_line
from .hand_map import ways_to_cards
from .narration import sentence
from .playback import single_steps
from .protocol import Command, DealKind, Envelope, Outcome
from .sharing import exported, shared, typed_name
from .state import BoardState


class RefusalError(ValueError):
    """A message that cannot be obeyed."""


REFUSALS = (RefusalError, IllegalMoveError, NotationError, SavedGameError, PermissionError)
_TIMELESS = ("sync", "log", "picture", "list_games")
_FORMS = [get_type_hints(form) for form in get_args(Command)]


def obey(state: BoardState, message: dict[str, Any]) -> Outcome:
    """Carry out a command, and return what to add to the reply."""
    before = state.game, state.game.revision
    try:
        command = {key: message[key] for key in message.keys() - Envelope.__annotations__}
        known = any(_has_form(command, form) for form in _FORMS)
        _require(known, "The board sent a message that Python does not understand")
        name = command.pop("do")
        if name not in _TIMELESS and (untimely := _untimely(state, message)):
            return untimely
        result = HANDLERS[name](state, **command)
    except Exception as error:
        # The same error after a change comes from a subscriber, and is no refusal.
        changed = before != (state.game, state.game.revision)
        if isinstance(error, REFUSALS) and not changed:
            return {"refusal": sentence(str(error))}
        state.report("An observer" if changed else "The board", error)
        return {}
    return cast(Outcome, result) if isinstance(result, dict) else {}


def _has_form(command: dict[str, Any], form: dict[str, Any]) -> bool:
    """Whether it has just the form's fields, each of its type or among its literal values."""
    return command.keys() == form.keys() and all(
        type(value) is form[key] or value in get_args(form[key]) for key, value in command.items()
    )


def _untimely(state: BoardState, message: dict[str, Any]) -> Outcome | None:
    revision, expires = message.get("revision"), message.get("expires")
    if type(revision) is not int or not isinstance(expires, int | float):
        raise RefusalError("The board sent a message without its revision or its time")
    if revision != state.revision:
        return {"untimely": "stale", "refusal": "The game had moved on, so that was not played."}
    # The page has told the player that Python was busy, and put the cards back.
    if not time.monotonic() <= expires:
        return {"untimely": "expired", "refusal": "Python was busy, so that was not played."}
    return None


def _require(condition: object, refusal: str) -> bool:
    if not condition:
        raise RefusalError(refusal)
    return True


def _go_to(state: BoardState, move_number: int) -> None:
    game = state.undoable()
    _require(0 <= move_number <= len(game.moves + game.undone), "This game has no such move")
    game.go_to(move_number)


def _play(state: BoardState, move: str) -> None:
    with state.help.watching():
        state.play(move)


def _draw_to(state: BoardState, card: str) -> None:
    _require(state.allow_map, "The map of the hand is turned off on this board")
    ways = {str(each): way for each, way in ways_to_cards(state.game.position.view).items()}
    _require(card in ways, "Drawing cannot bring that card to the top of the waste")
    if ways[card]:
        with state.help.watching():
            state.draw(ways[card])


def _try_again(state: BoardState, move_number: int) -> None:
    review = state.help.fair_review
    if not review or move_number not in review.faults:
        raise RefusalError("The review found no fault with that move")
    state.help.try_again(review, move_number)


def _search_longer(state: BoardState) -> None:
    if not state.help.longer:
        raise RefusalError("No longer search is on offer")
    state.help.ask(state.help.longer)


def _finish(state: BoardState) -> None:
    moves = finishing_line(state.game.position)
    _require(moves, "The win is not certain yet")
    state.show_line("Finishing", single_steps(state.game.position, moves))


def _deal(state: BoardState, rules: str, number: str, kind: DealKind) -> None:
    chosen = Rules.of(rules) if rules else state.game.rules
    if kind != "any" and not number.strip():
        state.help.ask(assists.winnable_deal(chosen, None if kind == "winnable" else kind))
        return
    game = Game(read_deal(number) if number.strip() else None, chosen)
    known = None if state.allow_undo else _game_from(state, game.start)
    if known is None:
        state.deal(game)
    elif known is not state.game:
        state.switch_to(known)
    elif known.moves:
        state.undoable()


def _game_from(state: BoardState, first: Position) -> Game | None:
    """The game to carry on, where dealing the same cards again would take every move back."""
    known = (state.game, *(kept.game for kept in reversed(state.earlier.kept.values())))
    found = next((game for game in known if game.start == first), None)
    return found or (state.autosave.resume(first) if state.autosave else None)


def _return_to(state: BoardState, key: str) -> None:
    game = state.earlier.find(key, state.game)
    if not state.allow_undo and (_game_from(state, game.start) or game).moves != game.moves:
        state.undoable()  # It is an older copy of a game that has gone on.
    if game is not state.game:
        state.switch_to(game)


def _list_games(state: BoardState, start: int) -> Outcome:
    _require(start >= 0, "The list of games starts at 0")
    return {"games": state.lister.part(state.game, start)}


def _load(state: BoardState, text: str) -> None:
    state.undoable()  # Loading an older save would take moves back.
    state.switch_to(Game.from_json(text))


def _share(state: BoardState, player: str) -> Outcome:
    state.rename(typed_name(player))
    return {"shared": shared(state)}


HANDLERS: dict[str, Callable[..., object]] = {
    "sync": lambda state: state.help.collect(),
    "log": lambda state: {"log": state.log.whole()},
    "picture": lambda state: {"picture": draw(state)},
    "list_games": _list_games,
    "play": _play,
    "draw_to": _draw_to,
    "undo": lambda state: _require(state.undo(), "There is no move to undo"),
    "redo": lambda state: _require(state.redo(), "There is no move to redo"),
    "restart": lambda state: state.undoable().restart(),
    "go_to": _go_to,
    "step": lambda state: _require(state.line, "No line is on show") and state.step(),
    "step_back": lambda state: _require(state.line, "No line is on show") and state.step_back(),
    "finish": _finish,
    "dismiss": lambda state: state.help.dismiss(),
    "hint": lambda state: state.help.ask(assists.HINT),
    "rank": lambda state: state.help.ask(assists.RANKING),
    "solve": lambda state: state.help.ask(assists.solution()),
    "review": lambda state: state.help.ask(assists.review(state.game)),
    "annotate": lambda state: state.help.ask(assists.annotation(state.game)),
    "search_longer": _search_longer,
    "try_again": _try_again,
    "rewind": lambda state: state.help.rewind(),
    "deal": _deal,
    "return_to": _return_to,
    "load": _load,
    "export": lambda state: {"exported": exported(state.game)},
    "share": _share,
    "clear_problems": BoardState.clear_problems,
}
