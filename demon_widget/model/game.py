"""A game: a history of positions, and the one source of change. Boards and plots observe it."""

from __future__ import annotations

import secrets
import threading
import uuid
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timezone
from numbers import Real
from pathlib import Path
from typing import NamedTuple

from ..files import FilePath, read_bytes, write_atomically
from ..wording import quoted
from .deals import read_deal
from .errors import IllegalMoveError, SavedGameError
from .formats.result_code import TAG_DIGITS, CodeReader, Header, only_code, write_code
from .formats.saved_game import (
    MAX_MOVES,
    HelpUsed,
    Record,
    checked_player,
    read_record,
    write_record,
)
from .formats.solvitaire_piles import SolvitaireDeal, is_solvitaire
from .moves import Move
from .position import Position, start
from .reachability import Status
from .rules import Rules
from .solvitaire import deal_or_position

# Short enough to read out to a class.
_RANDOM_DEALS = 1_000_000


class _Abandoned(NamedTuple):
    moves: list[Move]
    end: Position


class Game:
    """A deal, the moves played on it, and how much help was used.

    Its `revision` rises on every change.

    Args:
        deal: A number, a deal's text, Solvitaire's JSON or a `Position`. None deals at random.
        rules: A preset's name or `Rules`. Unless given, it is "british", or "canfield" for
            Solvitaire's JSON.

    Example:
        >>> from demon_widget import Game
        >>> game = Game(166)
        >>> game.play("4C-F")
        >>> game.undo()
        True
        >>> game.score, game.furthest.score
        (1, 2)
    """

    def __init__(
        self,
        deal: int | str | SolvitaireDeal | Position | None = None,
        rules: Rules | str | None = None,
    ) -> None:
        self._deal: int | str | None = None
        if isinstance(deal, str | Mapping) and is_solvitaire(deal):
            rules = "canfield" if rules is None else rules
            deal = deal_or_position(deal, rules)
        if isinstance(deal, Position):
            if rules is not None and Rules.of(rules) != deal.rules:
                raise ValueError(f"This position has its own rules ({deal.rules.name})")
            first = deal
        else:
            deal = 1 + secrets.randbelow(_RANDOM_DEALS) if deal is None else read_deal(deal, None)
            first = start(deal, "british" if rules is None else rules)
            self._deal = read_deal(deal, first.rules.heel_size)
        # These run on past `_played` with what can be redone.
        self._positions = [first]
        self._moves: list[Move] = []
        self._played = 0
        # The best of the lines that were undone and then replaced by another move.
        self._abandoned = _Abandoned([], first)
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
    def origin(self) -> int | str | Position:
        """What another game of the same cards is made from."""
        return self.start if self._deal is None else self._deal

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
    def last_position(self) -> Position:
        """Where redoing every undone move would lead."""
        return self._positions[-1]

    @property
    def furthest(self) -> Position:
        """The position with the highest score, the latest of equals.

        Undone moves count, even after another move has replaced them.
        """
        with self.lock:
            reached = (*reversed(self._positions), self._abandoned.end)
            return max(reached, key=lambda position: position.score)

    @property
    def status(self) -> Status:
        return self.position.status

    @property
    def score(self) -> int:
        return self.position.score

    @property
    def player(self) -> str:
        """A name to save with the game. A student number is kept as text."""
        return self._player

    @player.setter
    def player(self, name: str | float) -> None:
        is_number = isinstance(name, Real) and not isinstance(name, bool) and name % 1 == 0
        self._player = checked_player(str(int(name)) if is_number else name)

    @property
    def _used(self) -> HelpUsed:
        return HelpUsed(self.hints_used, self.solutions_used, self.undos_used)

    @_used.setter
    def _used(self, used: HelpUsed) -> None:
        self.hints_used, self.solutions_used, self.undos_used = used

    def play(self, move: Move | str) -> None:
        """Play a move. A refused move raises an error and changes nothing."""
        with self.lock:
            move = self.position.read_move(move)
            if self._played == MAX_MOVES:
                raise IllegalMoveError(f"A game holds at most {MAX_MOVES:,} moves")
            after = self.position.play(move)
            self._remember_undone()
            self._positions[self._played + 1 :] = [after]
            self._moves[self._played :] = [move]
            self._played += 1
            self._changed()

    def _remember_undone(self) -> None:
        undone = range(len(self._moves), self._played, -1)
        best = max(undone, key=lambda number: self._positions[number].score, default=None)
        if best and self._positions[best].score >= self._abandoned.end.score:
            self._abandoned = _Abandoned(self._moves[:best], self._positions[best])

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

    def fork(self, moves: Iterable[Move | str] | None = None) -> Game:
        """A separate game, begun now, with the same deal, player and record of help.

        Args:
            moves: The line that it has played from the deal. By default it has this game's
                moves, can redo the same ones, and has the same `furthest`.

        Example:
            >>> from demon_widget import Game
            >>> game = Game(166)
            >>> game.fork(["4C-F"]).score, game.score
            (2, 1)
        """
        with self.lock:
            fork = type(self)(self.origin, self.rules)
            for move in self._moves if moves is None else moves:
                fork.play(move)
            if moves is None:
                fork._played, fork._abandoned = self._played, self._abandoned
            fork.player, fork._used = self.player, self._used
        return fork

    def at_furthest(self) -> Game:
        """This game or, if it has gone back from its best score, a copy that stands there."""
        with self.lock:
            best = self.furthest
            if best.score == self.score:
                return self
            is_undone = best in self._positions
            copy = self.fork(
                self._moves[: self._positions.index(best)] if is_undone else self._abandoned.moves
            )
            copy.id, copy.started = self.id, self.started
        return copy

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
            best_in_line = max(position.score for position in self._positions)
            furthest = self._abandoned.moves if self._abandoned.end.score > best_in_line else []
            record = Record(
                id=self.id,
                started=self.started,
                player=self.player,
                deal=self.origin,
                rules=self.rules,
                moves=[move.notation for move in self.moves],
                undone=[move.notation for move in self.undone],
                furthest=[move.notation for move in furthest],
                used=self._used,
            )
        return write_record(record)

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Rebuild a saved game, checking every move. Raises SavedGameError if it cannot."""
        record = read_record(text)
        game = cls(record.deal, record.rules)
        if record.furthest:
            abandoned = game.fork()
            abandoned._replay(record.furthest, "furthest move")
            game._abandoned = _Abandoned(abandoned._moves, abandoned.position)
        game._replay(record.moves + record.undone, "move")
        game.go_to(len(record.moves))
        game.id, game.started, game.player = record.id, record.started, record.player
        game._used = record.used
        return game

    def _replay(self, moves: list[str], label: str) -> None:
        for number, move in enumerate(moves, start=1):
            try:
                self.play(move)
            except ValueError as error:
                raise SavedGameError(
                    f"This saved game is damaged: {label} {number}, {quoted(move)}, fails. {error}"
                ) from None

    def to_code(self) -> str:
        """A result code: a short text with the deal, rules, player, help and the moves that stand.

        Example:
            >>> from demon_widget import Game
            >>> game = Game(166)
            >>> game.play("4C-F")
            >>> Game.from_code(game.to_code()).moves
            (4C-F,)
        """
        with self.lock:
            header = Header(self.id[:TAG_DIGITS], self.player, self.origin, self.rules, self._used)
            return write_code(header, self.positions, self.moves)

    @classmethod
    def from_code(cls, text: str) -> Game:
        """Replay a result code. Raises SavedGameError if it is mistyped or cut short.

        Args:
            text: One code. Case, spaces, line breaks, punctuation and words around it are ignored.
        """
        return replay_code(only_code(text), cls)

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


def replay_code(body: bytes, kind: type[Game] = Game) -> Game:
    """The game in the body of a result code."""
    try:
        code = CodeReader(body)
        header = code.header
        game = kind(header.deal, header.rules)
        for _ in range(code.move_count):
            game.play(code.next_move(game.position))
        code.check(game.moves)
    except ValueError as error:
        raise SavedGameError(f"This result code is damaged: {error}") from None
    game.id, game.player = header.tag + game.id[TAG_DIGITS:], header.player
    game._used = header.used
    return game
