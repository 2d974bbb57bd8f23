"""Playing strategies on many deals."""

from __future__ import annotations

import math
import pickle
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..execution.capture import plain_exit
from ..execution.given import (
    Deal,
    RulesGiven,
    StrategiesGiven,
    is_built_in,
    label,
    opening,
    read_deals,
    read_rules,
    read_strategies,
)
from ..execution.referee import Outcome, Strategy, episode_seeds, play_episode
from ..execution.workers import run_jobs, say, uses_workers
from ..model import Game, Position, Rules
from ..model.given_games import game_in_row
from .tables import table_of

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = ("strategy", "rules", "deal", *Outcome._fields[:-1])
MOVE_SECONDS = 5
TIME_OUTS_IN_A_ROW = 3
NOT_PLAYED = f"Not played: it had run out of time in {TIME_OUTS_IN_A_ROW} games in a row."


def simulate(
    strategies: StrategiesGiven,
    deals: Iterable[Deal],
    rules: RulesGiven = None,
    *,
    seed: int | None = 0,
    max_move_seconds: float | None = MOVE_SECONDS,
    n_jobs: int | None = None,
    progress: bool = True,
) -> DataFrame:
    """Play each strategy on the same deals, and return a table with a row for each game.

    `ended` is "won", "stuck", "stalled", "resigned", "illegal" or "error", and `message` says why.
    An interrupt returns the finished games, and sets `attrs["interrupted"]`.

    Args:
        strategies: Built-in players' names and functions of a view, or a mapping of names to them.
        deals: Deal numbers, deals' texts or positions.
        rules: A preset's name or `Rules`, or a list of them. It is british unless given.
        seed: Fixes the built-in players, `random` and `numpy.random`, whatever `n_jobs` is. None
            draws a new one.
        max_move_seconds: The time after which a move of your own strategy is stopped, or None.
        n_jobs: The number of worker processes, or -1 for one a core, as in joblib.
        progress: Whether to show a progress bar.

    Example:
        >>> import demon_widget as demon
        >>> results = demon.simulate(["random", "greedy"], range(1, 4), progress=False)
        >>> len(results), results["strategy"][0]
        (6, 'random')
    """
    if max_move_seconds is not None and not max_move_seconds > 0:
        raise ValueError("max_move_seconds must be above zero, or None for no limit.")
    seed = secrets.randbits(64) if seed is None else seed
    entrants = read_strategies(strategies)
    listed = read_deals(deals)
    all_series = [
        _Series(name, strategy, rule_set, max_move_seconds)
        for rule_set in read_rules(rules, listed)
        for name, strategy in entrants.items()
    ]

    def keep(number: int, outcome: Outcome) -> None:
        place, series = divmod(number, len(all_series))
        all_series[series].keep(place, Outcome(*outcome))

    jobs, total = _jobs(all_series, listed, seed), len(all_series) * len(listed)
    with plain_exit():
        n_jobs = n_jobs if uses_workers(n_jobs) and _can_travel(entrants) else 1
        complete = run_jobs(_play, jobs, keep, total, "game", n_jobs, progress)
    table = table_of((row for series in all_series for row in series.rows(listed)), COLUMNS)
    table.attrs["interrupted"] = not complete
    if progress:
        _point_out_faults(table)
    return table


def replay(row: Any) -> Game:
    """The game in one row of `simulate`'s table, to show on a board and step through.

    Args:
        row: A row of that table, such as `results.iloc[0]`.

    Example:
        >>> import demon_widget as demon
        >>> results = demon.simulate(["random", "greedy"], range(1, 4), progress=False)
        >>> demon.analysis.replay(results.iloc[0]).deal
        1
    """
    return game_in_row(row)


class _Series:
    """One strategy's games under one set of rules.

    An endless loop would cost the whole time limit on every deal, so a strategy is withdrawn after
    running out of time on three deals in a row. That depends on the order of the deals, and not on
    the order in which workers finish them.
    """

    def __init__(self, name: str, strategy: Strategy, rules: Rules | None, seconds: float | None):
        self.name, self.strategy, self.rules = name, strategy, rules
        self.move_seconds = math.inf if is_built_in(strategy) or seconds is None else seconds
        self.last_place = math.inf
        self._outcomes: dict[int, Outcome] = {}
        self._timed_out: set[int] = set()

    def keep(self, place: int, outcome: Outcome) -> None:
        self._outcomes[place] = outcome
        if outcome.timed_out:
            self._timed_out.add(place)
            for end in range(place, place + TIME_OUTS_IN_A_ROW):
                if all(end - back in self._timed_out for back in range(TIME_OUTS_IN_A_ROW)):
                    self.last_place = min(self.last_place, end)

    def rows(self, deals: Sequence[Deal]) -> Iterator[tuple[Any, ...]]:
        own_rules = (self.rules or Rules()).name
        for place in sorted(self._outcomes):
            deal, outcome = deals[place], self._outcomes.pop(place)
            if place > self.last_place:
                outcome = _not_played(deal, self.rules)
            rules = deal.rules.name if isinstance(deal, Position) else own_rules
            yield self.name, rules, label(deal), *outcome[:-1]


def _jobs(all_series: list[_Series], deals: Sequence[Deal], seed: int) -> Iterator[tuple[Any, ...]]:
    """Deal by deal, so that an interrupt leaves every strategy with the same deals."""
    for place, (deal, game_seed) in enumerate(zip(deals, episode_seeds(seed, deals), strict=True)):
        for series in all_series:
            strategy = series.strategy if place <= series.last_place else None
            yield strategy, deal, series.rules, game_seed, series.move_seconds


def _play(
    strategy: Strategy | None, deal: Deal, rules: Rules | None, seed: int, move_seconds: float
) -> Outcome:
    if strategy is None:
        return _not_played(deal, rules)
    return play_episode(strategy, opening(deal, rules), seed, move_seconds)


def _not_played(deal: Deal, rules: Rules | None) -> Outcome:
    return Outcome(False, opening(deal, rules).score, 0, "error", NOT_PLAYED, "", "")


def _can_travel(entrants: dict[str, Strategy]) -> bool:
    """A function that uses an open file or a board, say, cannot be sent to a worker."""
    from joblib import wrap_non_picklable_objects

    for name, strategy in entrants.items():
        try:
            pickle.dumps(wrap_non_picklable_objects([strategy]))
        except Exception as error:
            say(f"{name} cannot be sent to workers ({error}), so all the games are played here.")
            return False
    return True


def _point_out_faults(table: DataFrame) -> None:
    """A beginner may never look at the `message` and `printed` columns."""
    faulty = table[table["ended"].isin(["illegal", "error"])]
    for name, games in faulty.groupby("strategy", sort=False):
        say(
            f"{name} failed in {len(games):,} of its games. "
            f"The first is row {games.index[0]}: {games['message'].iloc[0]}"
        )
    for name, games in table[table["printed"] != ""].groupby("strategy", sort=False):
        start = "\n".join(games["printed"].iloc[0].splitlines()[:10])
        say(
            f"What {name} printed is in the `printed` column. Row {games.index[0]} begins:\n{start}"
        )
