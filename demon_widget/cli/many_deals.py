"""The commands that run many deals and write CSV: survey and simulate."""

from __future__ import annotations

import contextlib
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .. import analysis
from ..analysis.simulation import run_simulation
from ..analysis.surveying import run_survey
from ..execution.given_strategies import read_strategies
from ..execution.journal import Journal
from ..execution.loader import MODULE, load, source_files
from .endings import ending_as_interrupt
from .options import (
    INTERRUPTED,
    RULES_HELP,
    Parser,
    add_budget,
    add_command,
    add_run_options,
    check_writable,
    note,
    path,
    read_deal_numbers,
)
from .resuming import checksum_of, shared_settings, write_table

if TYPE_CHECKING:
    from pandas import DataFrame

    from .options import Commands


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "survey", survey)
    _add_table_options(parser)
    add_budget(parser)

    parser = add_command(commands, "simulate", simulate)
    parser.add_argument(
        "strategies",
        nargs="+",
        metavar="STRATEGY",
        help="random, greedy, book, expert, or FILE.py:FUNCTION for one of your own",
    )
    _add_table_options(parser)
    parser.add_argument("--seed", type=int, default=0, help="fixes the results (default: 0)")


def _add_table_options(parser: Parser) -> None:
    add_run_options(parser, deals="1-100", jobs=1)
    parser.add_argument(
        "--rules", action="append", help=f"{RULES_HELP} (default: british; repeat it for several)"
    )
    parser.add_argument(
        "-o",
        "--output",
        "--csv",
        type=path,
        metavar="FILE",
        help="write the CSV to FILE, not to standard output; a run that was stopped then goes on",
    )


@ending_as_interrupt()
def survey(options: Namespace) -> int:
    """Solve many deals, and write a row of CSV for each."""
    check_writable(options.output)
    deals = read_deal_numbers(options.deals)
    budget = {"max_states": options.max_states, "max_seconds": options.max_seconds}

    def run(journal: Journal | None) -> DataFrame:
        return run_survey(
            deals,
            options.rules,
            budget,
            n_jobs=options.jobs,
            progress=not options.quiet,
            journal=journal,
        )

    own = {name.replace("_", "-"): str(limit or "not given") for name, limit in budget.items()}
    verdicts = write_table(run, options, shared_settings(options, deals) | own)
    return _finish(verdicts, options, _winnable_summary)


@ending_as_interrupt()
def simulate(options: Namespace) -> int:
    """Play strategies on the same deals, and write a row of CSV for each game."""
    check_writable(options.output)
    strategies = read_strategies({given: _strategy(given) for given in options.strategies})
    deals = read_deal_numbers(options.deals)

    def run(journal: Journal | None) -> DataFrame:
        return run_simulation(
            strategies,
            deals,
            options.rules,
            seed=options.seed,
            n_jobs=options.jobs,
            progress=not options.quiet,
            journal=journal,
        )

    own = {"strategies": "; ".join(map(_identity, strategies)), "seed": str(options.seed)}
    results = write_table(run, options, shared_settings(options, deals) | own)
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
