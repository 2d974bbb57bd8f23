"""Trying a student's function on cases."""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

from ...execution.capture import Printed, isolated
from ...execution.referee import play_episode
from ...model import Game, Position, Rules, Table
from ..exercise import APPEND, MistakeError, NotDoneError, explain
from ..placeholder import keeps_what_append_gives
from .answers import kind_of, require, shown

if TYPE_CHECKING:
    from ...widget.jupyter.board import DemonWidget

MOVE_SECONDS = 10


class Attempt:
    """A student's function. Whatever goes wrong in a call becomes a mistake that names the call.

    Calling the attempt calls the function. A position or a view among the arguments is drawn above
    the feedback, unless `picture` gives another. A `seed` fixes what `random` gives the function.

    Args:
        function: The answer that the check was given.

    Example:
        >>> from demon_widget.course.authoring import Attempt
        >>> Attempt(abs).expect(-2, gives=2, hint="Drop the sign.")
    """

    def __init__(self, function: Any) -> None:
        require(
            callable(function),
            f"The check needs your function, but was given {shown(function)}. "
            "Pass its name alone, with no brackets after it.",
        )
        self._function = function
        self._name = getattr(function, "__name__", "your function")
        self._last_call = ""
        self._observer_errors: list[Exception] = []
        self.picture: Table[Any] | None = None

    def __call__(
        self, *arguments: Any, picture: Table[Any] | None = None, seed: int | None = None
    ) -> Any:
        self._last_call = f"{self._name}({', '.join(map(shown, arguments))})"
        self.picture = picture or next((a for a in arguments if isinstance(a, Table)), None)
        _forget_printing()
        try:
            with nullcontext() if seed is None else isolated(seed):
                result = self._function(*arguments)
        except MistakeError:
            raise
        except NotImplementedError:
            raise NotDoneError("write your answer, and run that cell") from None
        except (Exception, SystemExit) as error:
            raise self.mistake("stopped with an error.", error) from None
        self.require(
            result is not ...,
            "reached `return ...`, so it gave no answer. "
            "What should it give here? Put that in place of the three dots.",
        )
        return result

    def mistake(self, complaint: str, error: BaseException | None = None) -> MistakeError:
        """An error to raise. It names the last call, and quotes the student's lines in `error`."""
        cause = f"\n{explain(error)}" if error else ""
        return MistakeError(f"{self._last_call} {complaint}{cause}", self.picture)

    def require(self, condition: object, complaint: str) -> None:
        """Unless the condition holds, fail with the last call followed by the complaint."""
        if self._observer_errors:
            raise self.mistake("has an observer that failed here.", self._observer_errors[0])
        if not condition:
            raise self.mistake(complaint)

    def expect(
        self,
        *arguments: Any,
        gives: Any,
        hint: str = "",
        picture: Table[Any] | None = None,
        any_order: bool = False,
    ) -> None:
        """One case: with these arguments, the function `gives` this. Feedback never shows it."""
        result = self(*arguments, picture=picture)
        if result is None and gives is not None:
            why = "Does every path end with `return`? Printing is not the same as returning."
            raise self.mistake(
                f"gave None. {APPEND if keeps_what_append_gives(self._function) else why}"
            )
        if callable(result):
            raise self.mistake(f"gave the function {shown(result)}. To call it, add brackets.")
        self.require(
            kind_of(result) == kind_of(gives),
            f"gave {shown(result)}, but must give {kind_of(gives)}.",
        )
        is_right = _same(
            *(sorted(each, key=str) if any_order else each for each in (result, gives))
        )
        self.require(is_right, f"gave {shown(result)}, which is not right.\n{hint}".strip())

    def play(self, deals: Iterable[int], rules: Rules | str = "british") -> list[Game]:
        """Let a strategy play each deal to its end. An error or an illegal move is a mistake."""
        games = [Game(deal, rules) for deal in deals]
        for seed, game in enumerate(games):
            if not seed:
                self(game.position.view, seed=seed)  # This names a function that is unfinished.
            outcome = play_episode(self._function, game.start, seed, MOVE_SECONDS)
            for move in outcome.moves.split():
                game.play(move)
            if outcome.ended in ("illegal", "error"):
                view = game.position.view
                if not outcome.timed_out:
                    self(view)  # If it fails again, this quotes the student's lines.
                fault = f"It failed in this position, on deal {game.deal}. {outcome.message}"
                raise MistakeError(fault, view)
        return games

    @contextmanager
    def board(self, start: int | Position) -> Iterator[DemonWidget]:
        """A board to give to the function. An error in an observer of it fails `require`."""
        from ...widget.jupyter.board import DemonWidget

        board = DemonWidget(start)
        vars(board._state)["report"] = lambda _source, error: self._observer_errors.append(error)
        try:
            yield board
        finally:
            board.close()


def _same(given: Any, wanted: Any) -> bool:
    if isinstance(wanted, list | tuple):
        is_as_long = isinstance(given, list | tuple) and len(given) == len(wanted)
        return is_as_long and all(map(_same, given, wanted))
    if isinstance(wanted, float):
        return kind_of(given) == "a number" and math.isclose(
            given, wanted, rel_tol=2e-3, abs_tol=1e-9
        )
    return bool(given == wanted)


def _forget_printing() -> None:
    """Only what the failing call printed is of use, not what thousands of others did."""
    if isinstance(sys.stdout, Printed):
        sys.stdout.text = ""
