"""Noticing and undoing changes that a student's code makes to the checks."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType
from typing import Any

from ...course.lesson import Lesson

PACKAGE = __name__.partition(".")[0]
Held = tuple[Any, str, Any]


def mend(sealed: list[Held]) -> list[str]:
    """Put back whatever has changed since it was `held`, and name it."""
    changed = []
    for owner, name, value in sealed:
        now = owner.__code__ if name == "__code__" else vars(owner).get(name, sealed)
        if now is not value:
            changed.append(owner.__name__ if name == "__code__" else name)
            with suppress(AttributeError, TypeError):
                # An exercise is frozen, and refuses the usual way.
                (setattr if isinstance(owner, type) else object.__setattr__)(owner, name, value)
    return changed


def held(lesson: Lesson) -> Iterator[Held]:
    """What the package's modules, classes, functions and exercises hold now."""
    owners: list[Any] = [m for name, m in sys.modules.items() if name.partition(".")[0] == PACKAGE]
    owners += lesson.exercises.values()
    for owner in owners:
        for name, value in vars(owner).items():
            if name.startswith("__") and not callable(value):
                continue  # Python's own bookkeeping.
            yield owner, name, value
            if isinstance(value, FunctionType):
                yield value, "__code__", value.__code__
            elif isinstance(value, type) and value.__module__ == getattr(owner, "__name__", ""):
                owners += [value] if value not in owners else []
