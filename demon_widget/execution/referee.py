"""The referee: one episode of a strategy, ending in a row of results whatever the strategy does."""

import hashlib
import re
import reprlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from ..model import Card, IllegalMoveError, Move, NotationError, Position, View
from ..model.episode import STALL_MOVES, Episode
from ..players import Play, seed_players
from ..wording import storable
from .capture import isolated
from .time_limit import MAX_MEGABYTES, TimeLimit, TimeUp
from .tracebacks import last_line, own_frames

Strategy = Callable[[View], Any]
Ending = Literal["won", "stuck", "stalled", "resigned", "illegal", "error"]

MAX_MESSAGE = 500

# Long enough to keep a memory address whole, so that it can be found and taken out.
_brief = reprlib.Repr()
_brief.maxother = 100


class Outcome(NamedTuple):
    won: bool
    score: int
    move_count: int
    ended: Ending
    message: str
    printed: str
    moves: str
    timed_out: bool = False


def play_episode(strategy: Strategy, position: Position, seed: int, move_seconds: float) -> Outcome:
    """Only the user's interrupt escapes from here."""
    episode, limit = Episode(position), TimeLimit(move_seconds)
    ending: tuple[Ending, str] | None = None

    def play() -> None:
        nonlocal ending
        seed_players(seed)  # This holds for one thread, and the game has its own.
        try:
            reached = _play_out(strategy, episode, limit)
        except (KeyboardInterrupt, TimeUp):
            raise
        except BaseException as error:
            place = [f" (line {own.lineno}, in {own.name})" for own in own_frames(error)[-1:]]
            reached = "error", last_line(error)[: MAX_MESSAGE - 100] + "".join(place)
        ending = None if limit.expired else reached

    with isolated(seed) as printed:
        limit.run(play)
    ended, message = ending or (
        "error",
        f"It took over {move_seconds:g} s or {MAX_MEGABYTES} MB to choose a move. "
        "Is there an endless loop? If it is only slow, raise max_move_seconds.",
    )
    last, moves = episode.position, episode.moves
    # Memory addresses would make two runs' tables differ.
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", message)[:MAX_MESSAGE]
    words = (storable(message), storable(printed.text), " ".join(map(str, moves)))
    return Outcome(last.won, last.score, len(moves), ended, *words, timed_out=not ending)


def _play_out(strategy: Strategy, episode: Episode, limit: TimeLimit) -> tuple[Ending, str]:
    while episode.status == "playing":
        choice = strategy(episode.position.view)
        limit.restart()
        if choice is None:
            return "resigned", "It returned None."
        if not isinstance(choice, Move | str | Play):
            return "illegal", _describe_nonsense(choice)
        try:
            for move in choice.moves if isinstance(choice, Play) else (choice,):
                episode.play(move)
        except (IllegalMoveError, NotationError) as refusal:
            return "illegal", f"It returned {_brief.repr(choice)}: {refusal}"
    if episode.status == "stalled":
        last = " ".join(map(str, episode.moves[-4:]))
        return "stalled", f"{STALL_MOVES} moves without progress, ending: {last}"
    return episode.status, ""


def _describe_nonsense(choice: object) -> str:
    kind = "a card" if isinstance(choice, Card) else f"of type {type(choice).__name__}"
    return (
        f"It returned {_brief.repr(choice)}, which is {kind}, not a move. "
        "Return one of view.legal_moves(), or None to resign."
    )


def episode_seeds(seed: int, deals: Iterable[object]) -> Iterator[int]:
    """Every strategy gets the same seed on a deal. A deal that is repeated gets another."""
    earlier: Counter[object] = Counter()
    for deal in deals:
        digest = hashlib.sha256(f"{seed} {deal} {earlier[deal]}".encode()).digest()
        earlier[deal] += 1
        yield int.from_bytes(digest[:7], "big")
