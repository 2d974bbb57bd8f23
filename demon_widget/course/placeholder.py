"""What a student's function says of itself: whether it is untouched, and what it calls.

This reads bytecode, since the source of a cell is not always to be had.
"""

import dis
import re
from collections.abc import Container, Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any

from .exercise import Exercise


def is_untouched(exercise: Exercise, answer: Any) -> bool:
    """Whether it does no more than the lesson's own placeholder."""
    if not isinstance(answer, FunctionType):
        return answer is ...
    cell, function = compile(f"{exercise.blank}\nlambda: ...", "<lesson>", "exec"), answer.__code__
    # Lines written below `return ...` compile to no steps, but leave their names behind.
    return any(
        (_steps(code), code.co_names) == (_steps(function), function.co_names)
        for code in _inner_code(cell)
    )


def answers_used(
    others: Iterable[Exercise], exercise: Exercise, answer: Any
) -> list[tuple[Exercise, Any]]:
    """The lesson's other answers that this one calls, even through a helper, in lesson order."""
    used: dict[str, FunctionType] = {}
    waiting = [answer] if isinstance(answer, FunctionType) else []
    while waiting:
        caller = waiting.pop()
        for name in global_names(caller.__code__, ["LOAD_GLOBAL"]):
            callee = caller.__globals__.get(name)
            is_students = (
                isinstance(callee, FunctionType) and callee.__globals__ is answer.__globals__
            )
            if is_students and name not in used:
                used[name] = caller.__globals__[name]
                waiting.append(used[name])
    return [
        (each, used[each.name]) for each in others if each.name in used and each is not exercise
    ]


def keeps_what_append_gives(function: Any) -> bool:
    """As in `items = items.append(x)`."""
    code = getattr(function, "__code__", None)
    steps = " ".join(f"{action}:{name}" for action, name in _steps(code)) if code else ""
    return bool(re.search(r":append (?:(?!POP_TOP).)*?CALL\w*:\S+ (STORE|RETURN)", steps))


def _steps(code: CodeType) -> list[tuple[str, object]]:
    return [(step.opname, step.argval) for step in dis.get_instructions(code)]


def _inner_code(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def global_names(code: CodeType, actions: Container[str]) -> Iterator[str]:
    yield from (str(name) for action, name in _steps(code) if action in actions)
    for inner in _inner_code(code):
        yield from global_names(inner, actions)
