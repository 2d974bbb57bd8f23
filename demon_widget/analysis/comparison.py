"""How well strategies did, alone and against each other."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pandas import DataFrame
from scipy.stats import binomtest, ttest_1samp

from .estimates import Estimate, mean, mean_score, paired_change, rate
from .tables import check_table, paired, table_of

SIGNIFICANT = 0.05


def check_results(results: DataFrame) -> None:
    check_table(results, "simulate", "strategy", "rules", "deal", "won", "score")


def win_rate(results: DataFrame) -> DataFrame:
    """Each strategy's win rate and mean score, with 95% intervals.

    Args:
        results: The table that `simulate` returns.

    Example:
        >>> import demon_widget as demon
        >>> results = demon.simulate(["random", "greedy"], range(1, 4), progress=False)
        >>> list(demon.analysis.win_rate(results)["games"])
        [3, 3]
    """
    check_results(results)
    rows = []
    for key, games in results.groupby(["strategy", "rules"], sort=False, observed=True):
        won = int(games["won"].sum())
        rows.append((*key, len(games), won, *rate(won, len(games)), *mean_score(games["score"])))
    columns = "strategy rules games won rate low high score score_low score_high"
    return table_of(rows, columns.split())


@dataclass(frozen=True, repr=False)
class Comparison:
    """Two strategies on the same deals. Each difference is the first less the second.

    `compare` makes one. `wins` is the difference in the share won and `score` that in the mean
    score. Each has a p-value: how often luck alone would give a difference as large.
    """

    first: str
    second: str
    games: int
    only_first_won: int
    only_second_won: int
    wins: Estimate
    wins_p: float
    score: Estimate
    score_p: float

    def __repr__(self) -> str:
        points = Estimate(*(100 * share for share in self.wins))
        return (
            f"{self.first} against {self.second}, on the same {self.games:,} deals\n"
            f"Wins: only {self.first} won {self.only_first_won:,}, "
            f"only {self.second} won {self.only_second_won:,}.\n"
            f"  Difference in percentage points: {points:+.1f}. "
            f"{self._finding(self.wins, self.wins_p)}\n"
            f"Score:\n"
            f"  Difference in cards: {self.score:+.2f}. {self._finding(self.score, self.score_p)}"
        )

    def _finding(self, difference: Estimate, p: float) -> str:
        evidence = "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
        if p < SIGNIFICANT:
            return f"{self.first if difference.value > 0 else self.second} is better ({evidence})."
        return f"These games cannot tell them apart ({evidence})."


def compare(
    results: DataFrame,
    first: str | Callable[..., Any] | None = None,
    second: str | Callable[..., Any] | None = None,
) -> Comparison:
    """Compare two strategies deal by deal, on wins and on score.

    Wins get McNemar's exact test, and scores a paired t test. Deals that only one of them played
    are left out.

    Args:
        results: The table that `simulate` returns.
        first: A strategy's name or function. It is not needed if the table holds only two.
        second: The other strategy.

    Example:
        >>> import demon_widget as demon
        >>> results = demon.simulate(["random", "greedy"], range(1, 4), progress=False)
        >>> demon.analysis.compare(results, "greedy", "random").games
        3
    """
    check_results(results)
    names = _two_names(list(results["strategy"].unique()), first, second)
    one, other = (results[results["strategy"] == name] for name in names)
    pairs = paired(one, other, ["rules", "deal"])
    if pairs.empty:
        raise ValueError(f"{names[0]} and {names[1]} have no deal in common under the same rules.")
    gained = int((pairs["won_first"] > pairs["won_second"]).sum())
    lost = int((pairs["won_first"] < pairs["won_second"]).sum())
    differences = list(pairs["score_first"] - pairs["score_second"])
    return Comparison(
        *names,
        games=len(pairs),
        only_first_won=gained,
        only_second_won=lost,
        wins=paired_change(gained, lost, len(pairs)),
        wins_p=float(binomtest(gained, gained + lost).pvalue) if gained + lost else 1.0,
        score=mean(differences),
        score_p=_t_test(differences),
    )


def _two_names(played: list[str], first: object, second: object) -> tuple[str, str]:
    if first is None and second is None and len(played) == 2:
        return played[0], played[1]
    one, other = (getattr(given, "__name__", given) for given in (first, second))
    if one not in played or other not in played or one == other:
        raise ValueError(
            "Name two different strategies to compare. "
            f"This table has: {', '.join(map(repr, played)) or 'none'}."
        )
    return str(one), str(other)


def _t_test(differences: list[int]) -> float:
    if len(set(differences)) == 1:
        # With no spread t is undefined, but the sign test still applies.
        return math.ldexp(1, 1 - len(differences)) if differences[0] else 1.0
    return float(ttest_1samp(differences, 0).pvalue)
