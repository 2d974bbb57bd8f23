"""Memoization: work that the expert keeps between moves. It saves time, and changes no answer."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_erasers: list[Callable[[], None]] = []


def remembered(most: int) -> Callable[[Function], Function]:
    """Keep a function's latest results."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(maxsize=most)(function)
        _erasers.append(cached.cache_clear)
        return cast(Function, cached)

    return decorate


def forget() -> None:
    """Start afresh, so as to time or test a hint on its own."""
    for erase in _erasers:
        erase()
