"""What an exercise is, and the tools that its check uses on a student's answer."""

from __future__ import annotations

import math
import reprlib
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..analysis.isolation import Printed
from ..model import Card, Position, Table, View

Check = Callable[[Any], None]
PACKAGE = __name__.partition(".")[0]


@dataclass(frozen=True)
class Exercise:
    name: str
    number: str
    points: int
    check: Check

    @property
    def lesson(self) -> int:
        return int(self.number.partition(".")[0])

    def __str__(self) -> str:
        return f"Exercise {self.number} ({self.name})"


EXERCISES: dict[str, Exercise] = {}


def exercise(number: str, *, points: int = 1) -> Callable[[Check], Check]:
    """Register a check under its function's name."""

    def register(check: Check) -> Check:
        EXERCISES[check.__name__] = Exercise(check.__name__, number, points, check)
        return check

    return register


class NotDoneError(Exception):
    """The student has not tried the exercise."""


class MistakeError(Exception):
    """Where an answer goes wrong, and the position that shows it. It never holds the answer."""

    def __init__(self, message: str, picture: Table[Any] | None = None) -> None:
        super().__init__(message)
        self.picture = picture


def require(condition: object, message: str, picture: Table[Any] | None = None) -> None:
    if not condition:
        raise MistakeError(message, picture)


class Attempt:
    """A student's function. Whatever goes wrong in a call becomes a mistake that names the call."""

    def __init__(self, function: Any) -> None:
        require(
            callable(function),
            f"The check needs your function, but was given {shown(function)}. "
            "Pass its name alone, with no brackets after it.",
        )
        self.function = function
        self.name = getattr(function, "__name__", "your function")
        self.last_call = ""
        self.picture: Table[Any] | None = None

    def __call__(self, *arguments: Any, picture: Table[Any] | None = None) -> Any:
        self.last_call = f"{self.name}({', '.join(map(shown, arguments))})"
        self.picture = picture or next((a for a in arguments if isinstance(a, Table)), None)
        _forget_printing()
        try:
            result = self.function(*arguments)
        except MistakeError:
            raise
        except NotImplementedError:
            result = ...
        except (Exception, SystemExit) as error:
            raise self.mistake(f"stopped with an error.\n{describe_error(error)}") from None
        if result is ...:
            raise NotDoneError("replace `...` and run that cell")
        return result

    def mistake(self, complaint: str) -> MistakeError:
        return MistakeError(f"{self.last_call} {complaint}", self.picture)

    def require(self, condition: object, complaint: str) -> None:
        if not condition:
            raise self.mistake(complaint)

    def expect(
        self, *arguments: Any, gives: Any, hint: str, picture: Table[Any] | None = None
    ) -> None:
        result = self(*arguments, picture=picture)
        self.require(
            result is not None or gives is None,
            "gave None. Does every path end with `return`? Printing is not the same as returning.",
        )
        self.require(
            _kind(result) == _kind(gives), f"gave {shown(result)}, but must give {_kind(gives)}."
        )
        self.require(same(result, gives), f"gave {shown(result)}, which is not right.\n{hint}")


def same(given: Any, wanted: Any) -> bool:
    if isinstance(wanted, list | tuple):
        is_as_long = isinstance(given, list | tuple) and len(given) == len(wanted)
        return is_as_long and all(map(same, given, wanted))
    if isinstance(wanted, float):
        return _kind(given) == "a number" and math.isclose(
            given, wanted, rel_tol=2e-3, abs_tol=1e-9
        )
    return bool(given == wanted)


def _kind(value: object) -> str:
    # NumPy's booleans are not Python's.
    if type(value).__name__ in ("bool", "bool_"):
        return "True or False"
    if isinstance(value, Real):
        return "a number"
    return "a list" if isinstance(value, list | tuple) else f"a {type(value).__name__}"


def number(answer: Any) -> float:
    require(_kind(answer) == "a number", f"The answer is a number, not {shown(answer)}.")
    return float(answer)


def shown(value: object) -> str:
    """A value as it should appear in feedback. A position is drawn above the message."""
    if isinstance(value, Position | View):
        return type(value).__name__.lower()
    if isinstance(value, Card):
        return value.symbol
    if callable(value):
        return str(getattr(value, "__name__", "board" if hasattr(value, "game") else "function"))
    if hasattr(value, "game"):
        return "board"
    brief = reprlib.Repr()
    brief.maxlist = brief.maxtuple = 20
    brief.maxstring = brief.maxother = 60
    return brief.repr(value)


def describe_error(error: BaseException) -> str:
    """The error, and the student's own line that led to it."""
    places = zip(
        traceback.walk_tb(error.__traceback__),
        traceback.extract_tb(error.__traceback__),
        strict=True,
    )
    own = [
        f"\n  on the line: {place.line}"
        for (frame, _), place in places
        if place.line
        and "site-packages" not in place.filename
        and not str(frame.f_globals.get("__name__")).startswith(f"{PACKAGE}.")
    ]
    return f"  {traceback.format_exception_only(error)[-1].strip()[:300]}{''.join(own[-1:])}"


def _forget_printing() -> None:
    """Only what the failing call printed is of use, not what thousands of others did."""
    if isinstance(sys.stdout, Printed):
        sys.stdout.text = ""
