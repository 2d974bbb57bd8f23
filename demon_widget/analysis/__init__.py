"""Tables about games: statistics, surveys of deals, trials of strategies, and their intervals.

Modules import pandas, SciPy and the solver only on use, so that workers and plots start quickly.
"""

from .annotation import annotate, annotate_games
from .comparison import Comparison, compare, win_rate
from .estimates import Estimate, mean, rate
from .game_stats import stats
from .past_games import history, read_games
from .simulation import replay, simulate
from .spreadsheet import write_csv
from .surveying import rule_worth, survey, winnable_share

__all__ = [
    "Comparison",
    "Estimate",
    "annotate",
    "annotate_games",
    "compare",
    "history",
    "mean",
    "rate",
    "read_games",
    "replay",
    "rule_worth",
    "simulate",
    "stats",
    "survey",
    "win_rate",
    "winnable_share",
    "write_csv",
]
