"""Solving many deals, and what the verdicts say about the rules."""

from __future__ import annotations

from collections.abc import Iterable
from math import nan
from typing import TYPE_CHECKING, Any

from .. import solver
from ..execution.given import Deal, RulesGiven, label, opening, read_deals, read_rules
from ..execution.workers import run_jobs
from ..model import Rules
from .estimates import Estimate, paired_change, rate
from .tables import check_table, paired, table_of

if TYPE_CHECKING:
    from pandas import DataFrame

COLUMNS = ("rules", "deal", "verdict", "states", "seconds")


def survey(
    deals: Iterable[Deal],
    rules: RulesGiven = None,
    *,
    max_states: int | None = None,
    max_seconds: float | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
) -> DataFrame:
    """Solve each deal under each set of rules, and return a table of the verdicts.

    With a budget of states, only the `seconds` column can differ between runs. An interrupt returns
    the finished rows, and sets `attrs["interrupted"]`.

    Args:
        deals: Deal numbers, deals' texts or positions.
        rules: A preset's name or `Rules`, or a list of them. It is british unless given.
        max_states: The budget of states for one deal, as in `solve`.
        max_seconds: The budget of time for one deal.
        n_jobs: The number of worker processes, or -1 for one a core, as in joblib.
        progress: Whether to show a progress bar.

    Example:
        >>> import demon_widget as demon
        >>> verdicts = demon.survey([319], ["british", "canfield"], progress=False)
        >>> verdicts["verdict"][0]
        'winnable'
    """
    listed = read_deals(deals)
    rule_sets = read_rules(rules, listed)
    jobs = ((deal, each, max_states, max_seconds) for deal in listed for each in rule_sets)
    rows: dict[int, tuple[Any, ...]] = {}
    total = len(listed) * len(rule_sets)
    complete = run_jobs(_solve_deal, jobs, rows.__setitem__, total, "deal", n_jobs, progress)
    by_rules = sorted(rows, key=lambda number: (number % len(rule_sets), number))
    table = table_of(map(rows.__getitem__, by_rules), COLUMNS)
    table.attrs["interrupted"] = not complete
    return table


def _solve_deal(deal: Deal, rules: Rules | None, *budget: Any) -> tuple[Any, ...]:
    position = opening(deal, rules)
    answer = solver.decide(position, *budget)
    return position.rules.name, label(deal), answer.verdict, answer.states, answer.seconds


def winnable_share(verdicts: DataFrame) -> DataFrame:
    """The share of deals that can be won under each set of rules.

    `at_least` counts unknown deals as lost and `at_most` as won. `low` and `high` widen those
    bounds into a 95% interval for all deals.

    Args:
        verdicts: The table that `survey` returns.

    Example:
        >>> import demon_widget as demon
        >>> verdicts = demon.survey([319], ["british", "canfield"], progress=False)
        >>> list(demon.analysis.winnable_share(verdicts)["deals"])
        [1, 1]
    """
    check_table(verdicts, "survey", "rules", "verdict")
    rows = []
    for rules, found in verdicts.groupby("rules", sort=False, observed=True)["verdict"]:
        won, lost = int((found == "winnable").sum()), int((found == "unwinnable").sum())
        deals = len(found)
        least, most = rate(won, deals), rate(deals - lost, deals)
        counts = (deals, won, lost, deals - won - lost)
        rows.append((rules, *counts, least.value, most.value, least.low, most.high))
    columns = "rules deals winnable unwinnable unknown at_least at_most low high"
    return table_of(rows, columns.split())


def rule_worth(verdicts: DataFrame, baseline: str | Rules = "british") -> DataFrame:
    """How each other set of rules in a survey changes the winnable share, on the same deals.

    `gained` and `lost` count the deals proved to change. `change` is measured on the `decided`
    deals, those with both verdicts known. `at_least` and `at_most` are for all the deals, counting
    each unknown both ways, but never so that stricter rules win a deal which looser ones lose. Both
    come with a 95% interval.

    Args:
        verdicts: The table that `survey` returns, for several sets of rules.
        baseline: The rules with which the others are compared.

    Example:
        >>> import demon_widget as demon
        >>> verdicts = demon.survey([319], ["british", "canfield"], progress=False)
        >>> list(demon.analysis.rule_worth(verdicts)["rules"])
        ['canfield']
    """
    check_table(verdicts, "survey", "rules", "deal", "verdict")
    usual = Rules.of(baseline)
    name = usual.name
    is_baseline = verdicts["rules"] == name
    if not is_baseline.any():
        raise ValueError(f"This survey has no deals under {name}, so nothing to compare with.")
    rows = []
    for rules, variant in verdicts[~is_baseline].groupby("rules", sort=False, observed=True):
        pairs = paired(verdicts[is_baseline], variant, ["deal"])
        if pairs.empty:
            raise ValueError(f"{name} and {rules} were surveyed on different deals.")
        other = Rules.of(str(rules))
        ways = not other.is_within(usual), not usual.is_within(other)
        rows.append((rules, *_worth(pairs["verdict_first"], pairs["verdict_second"], *ways)))
    columns = "rules deals decided gained lost change change_low change_high"
    return table_of(rows, [*columns.split(), "at_least", "at_most", "low", "high"])


def _worth(before: Any, after: Any, can_gain: bool, can_lose: bool) -> tuple[float, ...]:
    def changes(was_won: Any, is_won: Any) -> tuple[int, int]:
        gained, lost = int((is_won & ~was_won).sum()), int((was_won & ~is_won).sum())
        return gained if can_gain else 0, lost if can_lose else 0

    def estimate(gained: int, lost: int, pairs: int) -> Estimate:
        value, low, high = paired_change(gained, lost, pairs)
        return Estimate(value, low if can_lose else max(low, 0), high if can_gain else min(high, 0))

    deals = len(before)
    decided = int(((before != "unknown") & (after != "unknown")).sum())
    worst = changes(before != "unwinnable", after == "winnable")
    best = changes(before == "winnable", after != "unwinnable")
    gained, lost = worst[0], best[1]
    change = estimate(gained, lost, decided) if decided else (nan,) * 3
    least, most = estimate(*worst, deals), estimate(*best, deals)
    return deals, decided, gained, lost, *change, least.value, most.value, least.low, most.high
