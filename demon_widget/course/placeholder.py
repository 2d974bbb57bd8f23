"""What a student's function says of itself: whether it is untouched, and what it calls.

This reads bytecode, since the source of a cell is not always to be had.
"""

import dis
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from .exercise import Exercise
from .lesson import Lesson


def is_untouched(exercise: Exercise, answer: Any) -> bool:
    if not isinstance(answer, FunctionType):
        return answer is ...
    return is_placeholder(answer.__code__, exercise.blank)


def is_placeholder(function: CodeType, blank_cell: str = "") -> bool:
    """Whether a function does no more than `return ...`, or than one in the lesson's own cell."""
    cell = compile(f"{blank_cell}\nlambda: ...", "<lesson>", "exec")
    # Lines written below `return ...` compile to no steps, but leave their names behind.
    return any(
        (_steps(code), code.co_names) == (_steps(function), function.co_names)
        for code in inner_code(cell)
    )


def answers_used(lesson: Lesson, exercise: Exercise, answer: Any) -> list[tuple[Exercise, Any]]:
    """The lesson's other answers that this one calls, even through a helper, in lesson order."""
    used: dict[str, FunctionType] = {}
    waiting = [answer] if isinstance(answer, FunctionType) else []
    while waiting:
        caller = waiting.pop()
        for name in _global_names(caller.__code__):
            callee = caller.__globals__.get(name)
            is_students = (
                isinstance(callee, FunctionType) and callee.__globals__ is answer.__globals__
            )
            if is_students and name not in used:
                used[name] = caller.__globals__[name]
                waiting.append(used[name])
    others = (each for each in lesson.exercises.values() if each is not exercise)
    return [(each, used[each.name]) for each in others if each.name in used]


def _steps(code: CodeType) -> list[tuple[str, object]]:
    return [(step.opname, step.argval) for step in dis.get_instructions(code)]


def inner_code(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (str(name) for action, name in _steps(code) if action == "LOAD_GLOBAL")
    for inner in inner_code(code):
        yield from _global_names(inner)
