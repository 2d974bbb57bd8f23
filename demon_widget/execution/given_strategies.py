"""Reading the strategies that `simulate` is given, and giving each a name of its own."""

from collections.abc import Iterable, Mapping

from ..model import Move
from ..wording import function_name, told_apart
from .referee import Strategy

StrategiesGiven = str | Strategy | Iterable[str | Strategy] | Mapping[str, str | Strategy]


def read_strategies(given: StrategiesGiven) -> dict[str, Strategy]:
    """A second strategy of the same name becomes "name (2)"."""
    if isinstance(given, Mapping):
        named = [(str(name), strategy) for name, strategy in given.items()]
    else:
        alone = isinstance(given, str) or not isinstance(given, Iterable)
        named = [(_name_of(strategy), strategy) for strategy in ([given] if alone else given)]  # type: ignore[union-attr]
    if not named:
        raise ValueError("Give at least one strategy.")
    names, strategies = zip(*named, strict=True)
    return dict(zip(told_apart(names), map(_function_of, strategies), strict=True))


def is_built_in(strategy: Strategy) -> bool:
    from ..players import STRATEGIES

    return any(strategy is player for player in STRATEGIES.values())


def _name_of(strategy: object) -> str:
    return strategy.strip().lower() if isinstance(strategy, str) else function_name(strategy)


def _function_of(strategy: object) -> Strategy:
    from ..players import STRATEGIES

    if callable(strategy):
        return strategy
    if not isinstance(strategy, str):
        called = strategy is None or isinstance(strategy, Move)
        raise TypeError(
            f"A strategy is a function or a built-in player's name, not {strategy!r}."
            + (" Give the function itself, with no brackets after it." if called else "")
        )
    if _name_of(strategy) not in STRATEGIES:
        raise ValueError(
            f"There is no built-in player called {strategy!r}: choose from "
            f"{', '.join(STRATEGIES)}, or give your own function, without quotes."
        )
    return STRATEGIES[_name_of(strategy)]
