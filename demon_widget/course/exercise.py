"""What an exercise is, and the ways in which an answer can fall short."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..execution.tracebacks import describe_error
from ..model import Card, Game, Position, Table

Check = Callable[[Any], None]
GameTest = Callable[[Game], bool]

APPEND = (
    "`append` changes its list and gives None, so write `items.append(x)` with no `=` before it."
)


class Part(NamedTuple):
    """A check, which earns its points by raising nothing."""

    check: Check
    points: int


class Goal(NamedTuple):
    """A puzzle: to play from a position until so many cards are up."""

    start: Position
    score: int


@dataclass(frozen=True)
class Exercise:
    name: str
    number: str
    parts: tuple[Part, ...]
    played_on: GameTest | None = None
    """If it is answered by playing: whether a game is one of this exercise's."""
    goal: Goal | None = None
    title: str = ""
    withheld: int = 0
    """In a student's copy, the points of the parts that are kept for marking."""
    blank: str = ""
    """Its answer cell, as the student first sees it."""

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts) + self.withheld

    @property
    def label(self) -> str:
        return self.title or self.name

    def __str__(self) -> str:
        return f"Exercise {self.number} ({self.label})"


class NotDoneError(Exception):
    """The student has not tried the exercise. Its message says what to do."""


class MistakeError(Exception):
    """Where an answer goes wrong, and the position that shows it. It never holds the answer."""

    def __init__(self, message: str, picture: Table[Any] | None = None) -> None:
        super().__init__(message)
        self.picture = picture


def explain(error: BaseException) -> str:
    """An error in a student's code, with advice on those that beginners find most puzzling."""
    return f"{describe_error(error)}\n{_advice_on(error)}".rstrip()


def _advice_on(error: BaseException) -> str:
    match error:
        case UnboundLocalError():
            return "Give that name a first value inside the function, before it is used."
        case NameError(name="true" | "false" | "none" as word):
            return f"Python writes {word.capitalize()} with a capital letter."
        case NameError():
            return (
                "Is it misspelt, or text that needs quotes, or from a cell that has not been run?"
            )
        case IndexError():
            return "Could that pile or list be empty? Python counts from 0."
        case TypeError() if "'Card'" in str(error) and "'int'" in str(error):
            return "That is a whole card, where a number is wanted. Its number is `card.rank`."
        case AttributeError(obj=None, name="append"):
            return APPEND
        case AttributeError(obj=Card()):
            return "A card has a `rank`, a `suit` and `red`."
        case AttributeError(obj=tuple(), name="rank" | "suit" | "red"):
            return "That is a whole pile, not one card. Square brackets pick a card out."
    return ""
