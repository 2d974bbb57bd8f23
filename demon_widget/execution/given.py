"""What a run is given, read before any work starts: deals, rules, strategies and scripts."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from ..files import read_text
from ..model import Move, Position, Rules, read_deal, start
from ..players import STRATEGIES
from ..wording import function_name, several, told_apart
from .referee import Strategy

MAX_DEALS = 10_000_000

Deal = int | str | Position
RulesGiven = str | Rules | Iterable[str | Rules] | None
StrategiesGiven = str | Strategy | Iterable[str | Strategy] | Mapping[str, str | Strategy]
MODULE = "entry"


def read_deals(deals: Iterable[Deal]) -> Sequence[Deal]:
    """The deals, all checked before any work starts. A range stays a range."""
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise TypeError(
            "deals must be several deals, such as range(1, 101) for the first hundred, "
            "or [42] for deal 42 alone."
        )
    listed = deals if isinstance(deals, range) else list(islice(deals, MAX_DEALS + 1))
    if listed[MAX_DEALS:]:
        raise ValueError(f"One run takes at most {MAX_DEALS:,} deals.")
    if isinstance(listed, range):
        for end in (*listed[:1], *listed[-1:]):
            read_deal(end)
        return listed
    return [deal if isinstance(deal, Position) else read_deal(deal, None) for deal in listed]


def read_rules(rules: RulesGiven, deals: Sequence[Deal]) -> list[Rules | None]:
    """Each different set of rules. None stands for a Position's own, or else the default."""
    if rules is None:
        return [None]
    chosen: list[Rules | None] = list(dict.fromkeys(map(Rules.of, several(rules))))
    for deal in () if isinstance(deals, range) else deals:
        if isinstance(deal, Position) and chosen != [deal.rules]:
            raise ValueError(f"A position brings its own rules ({deal.rules.name}): omit rules=.")
    return chosen


def opening(deal: Deal, rules: Rules | None) -> Position:
    return deal if isinstance(deal, Position) else start(deal, rules or "british")


def label(deal: Deal) -> int | str:
    """What stands for a deal in a table."""
    return str(deal) if isinstance(deal, Position) else deal


def read_strategies(given: StrategiesGiven) -> dict[str, Strategy]:
    """A second strategy of the same name becomes "name (2)"."""
    if isinstance(given, Mapping):
        named = [(str(name), strategy) for name, strategy in given.items()]
    else:
        named = [(_name_of(strategy), strategy) for strategy in several(given)]
    if not named:
        raise ValueError("Give at least one strategy.")
    names, strategies = zip(*named, strict=True)
    return dict(zip(told_apart(names), map(_function_of, strategies), strict=True))


def is_built_in(strategy: Strategy) -> bool:
    return any(strategy is player for player in STRATEGIES.values())


def _name_of(strategy: object) -> str:
    return strategy.strip().lower() if isinstance(strategy, str) else function_name(strategy)


def _function_of(strategy: object) -> Strategy:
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


def load(path: Path) -> dict[str, Any]:
    """The names that a script defines."""
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # So that it may import the files beside it.
    exec(compile(read_text(path), path, "exec"), vars(module))
    return vars(module)


def source_files(script: Path) -> set[Path]:
    """A script, and every module beside it that it names. One may be imported only mid-game."""
    files, waiting = set(), [script]
    while waiting:
        files.add(file := waiting.pop())
        for word in set(re.findall(rb"\w{1,100}", file.read_bytes())):
            beside = script.parent / word.decode()
            modules = [beside.with_suffix(".py"), *beside.rglob("*.py")]
            waiting += [each for each in modules if each.is_file() and each not in files]
    return files
