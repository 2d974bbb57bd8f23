"""Estimates with their 95% intervals."""

import math
import statistics
from collections.abc import Iterable
from typing import NamedTuple

Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A value and its 95% interval. A format applies to all three.

    Example:
        >>> from demon_widget import analysis
        >>> f"{analysis.Estimate(0.5, 0.4, 0.6):.0%}"
        '50% (95% interval 40% to 60%)'
    """

    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        value, low, high = (format(number, spec or ".3g") for number in self)
        return value if math.isnan(self.low) else f"{value} (95% interval {low} to {high})"

    def __str__(self) -> str:
        return format(self)


def rate(wins: int, games: int) -> Estimate:
    """The share won, with Wilson's interval, which stays sensible when nothing was won.

    Args:
        wins: The number of games won.
        games: The number played.

    Example:
        >>> from demon_widget import analysis
        >>> print(f"{analysis.rate(0, 50):.1%}")
        0.0% (95% interval 0.0% to 7.1%)
    """
    from scipy.stats import binomtest

    if games < 1 or not 0 <= wins <= games or wins % 1 or games % 1:
        raise ValueError(
            f"A rate needs whole numbers: at least one game, and no more wins than games. "
            f"This is {wins} wins in {games} games."
        )
    low, high = binomtest(int(wins), int(games)).proportion_ci(method="wilson")
    return Estimate(float(wins / games), float(low), float(high))


def mean(values: Iterable[float]) -> Estimate:
    """The mean, with Student's t interval. One value gives no interval: its ends are NaN.

    Args:
        values: Numbers, such as scores.

    Example:
        >>> from demon_widget import analysis
        >>> print(f"{analysis.mean([8, 10, 12]):.1f}")
        10.0 (95% interval 5.0 to 15.0)
    """
    from scipy.stats import sem, t

    numbers = [float(value) for value in values]
    if not numbers:
        raise ValueError("A mean needs at least one value.")
    middle = statistics.fmean(numbers)
    margin = float(t.ppf(0.975, len(numbers) - 1) * sem(numbers)) if numbers[1:] else math.nan
    return Estimate(middle, middle - margin, middle + margin)


def paired_change(gained: int, lost: int, pairs: int) -> Estimate:
    """The change in a rate between two trials of the same deals.

    The interval is Bonett and Price's: one imaginary pair is added each way, so that it does not
    shrink to nothing when the two trials never differ.
    """
    up, down = (gained + 1) / (pairs + 2), (lost + 1) / (pairs + 2)
    margin = Z_95 * math.sqrt((up + down - (up - down) ** 2) / (pairs + 2))
    low, high = max(-1.0, up - down - margin), min(1.0, up - down + margin)
    return Estimate((gained - lost) / pairs, low, high)


def mean_score(scores: Iterable[float]) -> Estimate:
    """As `mean`, within the scores that there can be."""
    value, low, high = mean(scores)
    return Estimate(value, 0.0 if low < 0 else low, 52.0 if high > 52 else high)
