"""A game: the one source of change. Boards and plots subscribe to it."""

from __future__ import annotations

import secrets
import threading
import uuid
from collections.abc import Callable
from datetime import datetime, timezone
from pathlib import Path

from .deals import read_deal
from .errors import IllegalMoveError, SavedGameError, quoted
from .files import FilePath, read_bytes, write_atomically
from .moves import Move
from .position import Position, start
from .record import MAX_MOVES, Record, checked_player, read_record, write_record
from .rules import Rules

# Short enough to read out to a class.
_RANDOM_DEALS = 1_000_000


class Game:
    """A deal, the moves played on it, and how much help was used.

    `deal` is a number, a deal's text or a `Position`; None deals at random. `rules` is a
    preset's name or `Rules`, "british" unless given. `revision` rises on every change.
    """

    def __init__(
        self, deal: int | str | Position | None = None, rules: Rules | str | None = None
    ) -> None:
        self._deal: int | str | None = None
        if isinstance(deal, Position):
            if rules is not None and Rules.of(rules) != deal.rules:
                raise ValueError(f"This position has its own rules ({deal.rules.name})")
            first = deal
        else:
            self._deal = 1 + secrets.randbelow(_RANDOM_DEALS) if deal is None else read_deal(deal)
            first = start(self._deal, "british" if rules is None else rules)
        # These run on past `_played` with what can be redone.
        self._positions = [first]
        self._moves: list[Move] = []
        self._played = 0
        self._player = ""
        self._subscribers: list[Callable[[Game], object]] = []
        self.id = uuid.uuid4().hex
        self.started = datetime.now(timezone.utc).isoformat(timespec="microseconds")
        self.hints_used = self.solutions_used = self.undos_used = 0
        self.revision = 0
        self.lock = threading.RLock()

    @property
    def deal(self) -> int | str | None:
        """The deal's number or text; None if the game began from a position."""
        return self._deal

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def position(self) -> Position:
        with self.lock:
            return self._positions[self._played]

    @property
    def positions(self) -> tuple[Position, ...]:
        """The first position, and the one after each move."""
        with self.lock:
            return tuple(self._positions[: self._played + 1])

    @property
    def moves(self) -> tuple[Move, ...]:
        with self.lock:
            return tuple(self._moves[: self._played])

    @property
    def undone(self) -> tuple[Move, ...]:
        """The moves that can be redone, the next one first."""
        with self.lock:
            return tuple(self._moves[self._played :])

    @property
    def status(self) -> str:
        return self.position.status

    @property
    def score(self) -> int:
        return self.position.score

    @property
    def player(self) -> str:
        """A name to save with the game."""
        return self._player

    @player.setter
    def player(self, name: str) -> None:
        self._player = checked_player(name)

    def play(self, move: Move | str) -> None:
        """Play a move. A refused move raises an error and changes nothing."""
        with self.lock:
            move = self.position.read_move(move)
            if self._played == MAX_MOVES:
                raise IllegalMoveError(f"A game holds at most {MAX_MOVES:,} moves")
            self._positions[self._played + 1 :] = [self.position.play(move)]
            self._moves[self._played :] = [move]
            self._played += 1
            self._changed()

    def undo(self) -> bool:
        """Take back a move. Returns False if there is none."""
        with self.lock:
            return self._played > 0 and self.go_to(self._played - 1)

    def redo(self) -> bool:
        """Play an undone move again. Returns False if there is none."""
        with self.lock:
            return self._played < len(self._moves) and self.go_to(self._played + 1)

    def restart(self) -> None:
        """Go back to the deal. The moves can still be redone."""
        self.go_to(0)

    def go_to(self, move_number: int) -> bool:
        """Undo or redo until this many moves stand. Going back counts as one undo."""
        with self.lock:
            if move_number not in range(len(self._moves) + 1):
                raise ValueError(
                    f"There is no move {quoted(move_number)}: choose from 0 to {len(self._moves)}"
                )
            if move_number == self._played:
                return False
            self.undos_used += int(move_number < self._played)
            self._played = int(move_number)
            self._changed()
            return True

    def count_hint(self) -> None:
        with self.lock:
            self.hints_used += 1
            self._changed()

    def count_solution(self) -> None:
        with self.lock:
            self.solutions_used += 1
            self._changed()

    def subscribe(self, callback: Callable[[Game], object]) -> Callable[[], None]:
        """Call `callback(game)` after every change. Returns a function that unsubscribes."""

        def unsubscribe() -> None:
            with self.lock:
                if callback in self._subscribers:
                    self._subscribers.remove(callback)

        with self.lock:
            self._subscribers.append(callback)
        return unsubscribe

    def _changed(self) -> None:
        self.revision += 1
        errors = []
        for callback in tuple(self._subscribers):
            # One faulty subscriber must not leave the other displays behind.
            try:
                callback(self)
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def to_json(self) -> str:
        with self.lock:
            record = Record(
                id=self.id,
                started=self.started,
                player=self.player,
                deal=self.start if self.deal is None else self.deal,
                rules=self.rules,
                moves=[move.notation for move in self.moves],
                undone=[move.notation for move in self.undone],
                used={
                    "hints": self.hints_used,
                    "solutions": self.solutions_used,
                    "undos": self.undos_used,
                },
            )
        return write_record(record)

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Rebuild a saved game, checking every move. Raises SavedGameError if it cannot."""
        record = read_record(text)
        game = cls(record.deal, record.rules)
        for number, move in enumerate(record.moves + record.undone, start=1):
            try:
                game.play(move)
            except ValueError as error:
                raise SavedGameError(
                    f"This saved game is damaged: move {number}, {quoted(move)}, fails. {error}"
                ) from None
        game.go_to(len(record.moves))
        game.id, game.started, game.player = record.id, record.started, record.player
        game.hints_used = record.used["hints"]
        game.solutions_used = record.used["solutions"]
        game.undos_used = record.used["undos"]
        return game

    def save(self, path: FilePath) -> None:
        """Write the game to a file, atomically."""
        with self.lock:
            write_atomically(path, self.to_json())

    @classmethod
    def load(cls, path: FilePath) -> Game:
        try:
            return cls.from_json(read_bytes(path))
        except SavedGameError as error:
            raise SavedGameError(f"{Path(path).name}: {error}") from None

    def __reduce__(self) -> tuple[Callable[[str], Game], tuple[str]]:
        # A copy takes the history, but not the lock or the subscribers.
        return type(self).from_json, (self.to_json(),)

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def __repr__(self) -> str:
        deal = f"deal {self.deal}, " if isinstance(self.deal, int) else ""
        return (
            f"<Game: {deal}{self.rules.name}, move {self._played}, "
            f"score {self.score}, {self.status}>"
        )
