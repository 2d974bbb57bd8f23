"""Declaring a lesson's exercises."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...model import PACK, Game, Position, start
from ...wording import quoted
from ..exercise import Check, Exercise, GameTest, Goal, NotDoneError, Part
from .answers import read_game, require

# The table of marks has a column for each exercise, beside these.
RESERVED = ("student", "id", "mark", "out_of", "late", "needs_a_look", "note", "course")


class Exercises:
    """A lesson's exercises, in order. A file of checks makes one, and calls it `exercises`.

    Example:
        >>> from demon_widget.course.authoring import Attempt, Exercises
        >>> exercises = Exercises()
        >>> @exercises.add("1", points=2)
        ... def double(function):
        ...     Attempt(function).expect(4, gives=8, hint="Multiply by two.")
    """

    def __init__(self) -> None:
        self._by_name: dict[str, Exercise] = {}

    def add(
        self, number: str | int, *, points: int = 1, played_on: GameTest | None = None
    ) -> Callable[[Check], Check]:
        """A decorator that makes a check into an exercise, under the check's own name.

        Args:
            number: As the lesson's heading gives it, such as "1" or "2.3".
            points: What an answer earns if the check raises nothing.
            played_on: For an exercise that is played on a board: whether a game belongs to it.
        """
        _require_text(number, '@exercises.add("1")')

        def register(check: Check) -> Check:
            self._add(Exercise(check.__name__, str(number), (_part(check, points),), played_on))
            return check

        return register

    def part(self, name: str, *, points: int = 1) -> Callable[[Check], Check]:
        """A decorator that gives an exercise another check, which earns points of its own.

        Args:
            name: The exercise's name.
            points: These are added to the exercise's.
        """
        _require_text(name, '@exercises.part("count_red")')
        if name not in self._by_name:
            known = ", ".join(self._by_name) or "none"
            raise ValueError(f"There is no exercise {quoted(name)}. So far there are: {known}")

        def register(check: Check) -> Check:
            old = self._by_name[name]
            self._by_name[name] = replace(old, parts=(*old.parts, _part(check, points)))
            return check

        return register

    def puzzle(
        self,
        number: str | int,
        name: str,
        position: Position | str | int,
        *,
        title: str = "",
        goal: int = 52,
        hint: str = "",
        points: int = 1,
    ) -> None:
        """Add an exercise that is answered by playing from a position.

        Args:
            number, points: As for `add`.
            name: What the student's board is called.
            position: A position, its text as `print(position)` writes it, or a deal's number.
            title: What feedback and reports call it.
            goal: How many cards must be on the foundations. All 52 is a win.
            hint: What to say to a student who has not got there yet.
        """
        if not isinstance(position, Position):
            position = Position.parse(position) if isinstance(position, str) else start(position)
        if not isinstance(goal, int) or not position.score < goal <= len(PACK):
            raise ValueError(f"The goal is a number of cards up, from {position.score + 1} to 52")
        if twin := [e for e in self._by_name.values() if e.goal and e.goal.start == position]:
            raise ValueError(f"{twin[0]} has this position too, and the two would share one game")

        def is_on_it(game: Game) -> bool:
            return game.start == position

        def check(board: Any) -> None:
            game = read_game(board)
            require(
                is_on_it(game),
                "The board holds a different game. Run its cell again to go back to the puzzle.",
            )
            if not game.moves and not game.undone:
                raise NotDoneError("play on its board, then check again")
            said = f"You have {game.score} of the {goal} cards up. {hint}".strip()
            is_done = game.furthest.score >= goal
            free = " Undo and Restart are free." if getattr(board, "allow_undo", False) else ""
            require(is_done, said + free, game.position)

        parts, aim = (_part(check, points),), Goal(position, goal)
        self._add(Exercise(name, str(number), parts, is_on_it, aim, " ".join(title.split())))

    def _add(self, new: Exercise) -> None:
        if not new.name.isidentifier() or new.name in RESERVED:
            raise ValueError(
                f"An exercise cannot be called {quoted(new.name)}. Give it a name that a Python "
                f"variable could have, other than {', '.join(RESERVED)}"
            )
        for old in self._by_name.values():
            if old.name == new.name:
                raise ValueError(f"{new} has the same name as exercise {old.number}")
            if old.number == new.number:
                raise ValueError(f"{new} has the same number as {old.name}")
        self._by_name[new.name] = new


def _part(check: Check, points: int) -> Part:
    if not isinstance(points, int) or isinstance(points, bool) or points < 0:
        raise ValueError(f"Points are a whole number, 0 or more, not {quoted(points)}")
    return Part(check, points)


def _require_text(value: object, example: str) -> None:
    if not isinstance(value, str | int):
        raise ValueError(f"This needs brackets with text in quotes between them, as in {example}")
