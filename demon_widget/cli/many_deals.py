"""The commands that run many deals and write CSV: survey and simulate."""

from __future__ import annotations

import contextlib
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from .. import analysis
from ..analysis.simulation import run_simulation
from ..analysis.surveying import run_survey
from ..execution.given_strategies import read_strategies
from ..execution.loader import MODULE, load, source_files
from .declaring import BUDGET, INTERRUPTED, QUIET, RULES_HELP, SEED, command, deals, jobs, option
from .endings import ending_as_interrupt
from .resuming import checksum_of, write_table
from .values import check_writable, note, path, read_deal_numbers

if TYPE_CHECKING:
    from pandas import DataFrame

RUN = (
    *(deals("1-100"), jobs(1), QUIET),
    option("--rules RULES", f"{RULES_HELP} (default: british; may be repeated)", action="append"),
    option("-o --output --csv FILE", "write the CSV to FILE, so that a stopped run can go on"),
)
STRATEGY_HELP = "random, greedy, book, expert, or FILE.py:FUNCTION for one of your own"


@command("survey", *RUN, *BUDGET)
@ending_as_interrupt()
def survey(options: Namespace) -> int:
    """Solve many deals, and write a row of CSV for each."""
    check_writable(options.output)
    numbers = read_deal_numbers(options.deals)
    budget = {"max_states": options.max_states, "max_seconds": options.max_seconds}
    own = {name.replace("_", "-"): str(limit or "not given") for name, limit in budget.items()}
    verdicts = write_table(
        partial(run_survey, numbers, options.rules, budget), options, numbers, own
    )
    return _finish(verdicts, options, _winnable_summary)


@command("simulate", option("strategies STRATEGY", STRATEGY_HELP, nargs="+"), *RUN, SEED)
@ending_as_interrupt()
def simulate(options: Namespace) -> int:
    """Play strategies on the same deals, and write a row of CSV for each game."""
    check_writable(options.output)
    strategies = read_strategies({given: _strategy(given) for given in options.strategies})
    numbers = read_deal_numbers(options.deals)
    run = partial(run_simulation, strategies, numbers, options.rules, seed=options.seed)
    own = {"strategies": "; ".join(map(_identity, strategies)), "seed": str(options.seed)}
    results = write_table(run, options, numbers, own)
    return _finish(results, options, _win_rate_summary)


def _strategy(given: str) -> Any:
    if given.endswith(".py"):
        raise ValueError(f"Name the function too, as in {given}:my_strategy")
    file, _, name = given.rpartition(":")
    if not file.endswith(".py"):
        return given
    script = path(file).resolve(strict=True)
    try:
        with contextlib.redirect_stdout(sys.stderr):  # Its prints must stay out of the CSV.
            names = load(script)
        # Workers cannot import it. With no module to name, its functions are sent to them whole.
        del sys.modules[MODULE]
    except (Exception, SystemExit) as error:
        raise ValueError(f"{file} failed to run: {type(error).__name__}: {error}") from None
    if not callable(names.get(name)):
        raise ValueError(f"{file} has no function called {name!r}")
    return names[name]


def _identity(given: str) -> str:
    """A strategy that has been edited since a run was stopped is another strategy."""
    file = given.rpartition(":")[0]
    if not file.endswith(".py"):
        return given
    return f"{given} ({checksum_of(source_files(path(file).resolve()))})"


def _finish(table: DataFrame, options: Namespace, summary: Callable[[DataFrame], str]) -> int:
    if not options.quiet and not table.empty:
        note(summary(table))
    return INTERRUPTED if table.attrs["interrupted"] else 0


def _winnable_summary(verdicts: DataFrame) -> str:
    return "\n".join(
        f"{row.rules}: {row.winnable:,} winnable, {row.unwinnable:,} unwinnable and "
        f"{row.unknown:,} unknown (95% interval for winnable: {row.low:.1%} to {row.high:.1%})"
        for row in _rows(analysis.winnable_share(verdicts))
    )


def _win_rate_summary(results: DataFrame) -> str:
    return "\n".join(
        f"{row.strategy} ({row.rules}): won {row.won:,} of {row.games:,} "
        f"(95% interval: {row.low:.1%} to {row.high:.1%}), mean score {row.score:.1f}"
        for row in _rows(analysis.win_rate(results))
    )


def _rows(table: DataFrame) -> list[Any]:
    return list(table.itertuples())
