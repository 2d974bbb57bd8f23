"""One game between a strategy and a deal, whatever the strategy does."""

import re
import reprlib
import sys
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from ..model import DRAW, Card, IllegalMoveError, Move, NotationError, Position, View
from ..model.table import AnyTable
from .isolation import isolated
from .time_limit import MAX_MEGABYTES, TimeLimit, TimeUp

Strategy = Callable[[View], Any]

STALL_MOVES = 100
MAX_MESSAGE = 500
PACKAGE = __name__.partition(".")[0]

# Long enough to keep a memory address whole, so that it can be found and taken out.
_brief = reprlib.Repr()
_brief.maxother = 100


class Outcome(NamedTuple):
    won: bool
    score: int
    move_count: int
    ended: str
    message: str
    printed: str
    moves: str
    timed_out: bool = False


def play_game(strategy: Strategy, position: Position, seed: int, move_seconds: float) -> Outcome:
    """Only the user's interrupt escapes from here."""
    from ..players import seed_players

    limit = TimeLimit(move_seconds)
    referee = _Referee(strategy, position, limit)

    def play() -> None:
        seed_players(seed)  # This holds for one thread, and the game has its own.
        referee.play()

    with isolated(seed) as printed:
        limit.run(play)
    ended, message = referee.ending or (
        "error",
        f"It took over {move_seconds:g} s or {MAX_MEGABYTES} MB to choose a move. "
        "Is there an endless loop? If it is only slow, raise max_move_seconds.",
    )
    last, moves = referee.position, referee.moves
    # Memory addresses would make two runs' tables differ.
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", message)[:MAX_MESSAGE]
    words = (_storable(message), _storable(printed.text), " ".join(moves))
    return Outcome(last.won, last.score, len(moves), ended, *words, timed_out=not referee.ending)


class _Referee:
    def __init__(self, strategy: Strategy, position: Position, limit: TimeLimit) -> None:
        self.strategy, self.position, self.limit = strategy, position, limit
        self.moves: list[str] = []
        self.ending: tuple[str, str] | None = None

    def play(self) -> None:
        try:
            ending = self._play_out()
        except (KeyboardInterrupt, TimeUp):
            raise
        except BaseException as error:
            ending = "error", _describe_error(error)
        if not self.limit.expired:
            self.ending = ending

    def _play_out(self) -> tuple[str, str]:
        idle_moves, status = 0, self.position.status
        while status == "playing":
            if idle_moves == STALL_MOVES:
                last = " ".join(self.moves[-4:])
                return "stalled", f"{STALL_MOVES} moves without progress, ending: {last}"
            view = self.position.view
            choice = self.strategy(view)
            self.limit.restart()
            if choice is None:
                return "resigned", "It returned None."
            if not isinstance(choice, Move | str):
                return "illegal", _describe_nonsense(choice)
            try:
                move = view.read_move(choice)
            except (IllegalMoveError, NotationError) as refusal:
                return "illegal", f"It returned {_brief.repr(choice)}: {refusal}"
            self.position = self.position.play(move)
            self.moves.append(move.notation)
            idle_moves = idle_moves + 1 if _tally(view) == _tally(self.position) else 0
            if not (idle_moves and _drew_past_nothing(view, move)):
                status = _status(self.position.view)
        return status, ""


def _tally(table: AnyTable) -> tuple[object, ...]:
    """What progress changes, by a move or by the refills and forced moves that follow it."""
    return table.heights, len(table.heel), len(table.hand) + len(table.waste)


# Searching for a way to progress costs as much as the rest of a move. These spare most searches.
def _drew_past_nothing(before: View, move: Move) -> bool:
    """A draw can end a game only by showing the last of the hand, or by burying a useful card."""
    return (
        move is DRAW
        and len(before.hand) > before.rules.draw_count
        and not any(other.source in ("waste", "column") for other in before.legal_moves())
    )


def _status(view: View) -> str:
    in_reach = any(move.source in ("heel", "waste", "foundation") for move in view.legal_moves())
    return "playing" if in_reach else view.status


def _describe_nonsense(choice: object) -> str:
    kind = "a card" if isinstance(choice, Card) else f"of type {type(choice).__name__}"
    return (
        f"It returned {_brief.repr(choice)}, which is {kind}, not a move. "
        "Return one of view.legal_moves(), or None to resign."
    )


def _describe_error(error: BaseException) -> str:
    """The error, and the last line of the user's own code that led to it."""
    said = traceback.format_exception_only(error)[-1].strip()
    places = [
        f" (line {line}, in {frame.f_code.co_name})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not _is_library(frame.f_code.co_filename, frame.f_globals.get("__name__", ""))
    ]
    return said[: MAX_MESSAGE - 100] + "".join(places[-1:])


def _is_library(filename: str, module: str) -> bool:
    top = str(module).partition(".")[0]
    return top == PACKAGE or top in sys.stdlib_module_names or "site-packages" in filename


def _storable(text: str) -> str:
    """Half of a surrogate pair can be printed, but no table or file can hold it."""
    return text.encode(errors="replace").decode()
