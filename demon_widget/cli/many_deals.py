"""The commands that run many deals and write CSV: survey and simulate. A stopped run can go on."""

from __future__ import annotations

import contextlib
import sys
import zlib
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .. import analysis
from ..execution.given import MODULE, load, read_rules, read_strategies, source_files
from ..execution.journal import Journal, Settings
from ..files import checksum, package_checksum
from .declaring import (
    BUDGET,
    INTERRUPTED,
    QUIET,
    RULES_HELP,
    SEED,
    command,
    deals,
    ending_as_interrupt,
    jobs,
    option,
)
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
    run = partial(analysis.survey, numbers, options.rules, **budget)
    return _finish(_write_table(run, options, numbers, own), options, _winnable_summary)


@command("simulate", option("strategies STRATEGY", STRATEGY_HELP, nargs="+"), *RUN, SEED)
@ending_as_interrupt()
def simulate(options: Namespace) -> int:
    """Play strategies on the same deals, and write a row of CSV for each game."""
    check_writable(options.output)
    strategies = read_strategies({given: _strategy(given) for given in options.strategies})
    numbers = read_deal_numbers(options.deals)
    run = partial(analysis.simulate, strategies, numbers, options.rules, seed=options.seed)
    own = {"strategies": "; ".join(map(_identity, strategies)), "seed": str(options.seed)}
    return _finish(_write_table(run, options, numbers, own), options, _win_rate_summary)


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
    return f"{given} (checksum {checksum(source_files(path(file).resolve()))})"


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


def _write_table(
    run: Callable[..., DataFrame], options: Namespace, deals: Sequence[int], own: Settings
) -> DataFrame:
    run = partial(run, n_jobs=options.jobs, progress=not options.quiet)
    settings = _shared_settings(options, deals) | own
    output: Path | None = options.output
    if output is None:
        table = run()
        analysis.write_csv(table, sys.stdout)
        if table.attrs["interrupted"]:
            note("Only a run with --output can go on from where it stopped.")
        return table
    journal = Journal(output.resolve(), settings)
    _say_what_is_kept(journal)
    if output.exists() and not journal.earlier and not options.quiet:
        note(f"{output} is there already, and this run will replace it.")
    with journal.writing():
        table = run()
    if table.attrs["interrupted"] and output.exists():
        note(f"The run is unfinished, so {output} is left as it was.")
    else:
        analysis.write_csv(table, output)
    if not table.attrs["interrupted"]:
        journal.discard()
    elif not journal.is_empty:
        note(f"Run the same command again to go on from {journal.path.name}.")
    return table


def _shared_settings(options: Namespace, deals: Sequence[int]) -> Settings:
    """What decides the rows of any table. The number of workers does not."""
    # An installation from git can have another solver under the same version number.
    return {
        "command": options.command,
        "deals": _describe(deals),
        "rules": "; ".join(map(str, read_rules(options.rules or "british", ()))),
        "demon": f"{version('demon-widget')} (checksum {package_checksum()})",
    }


def _describe(deals: Sequence[int]) -> str:
    if isinstance(deals, range):
        return f"{deals[0]}-{deals[-1]}"
    return f"a list of {len(deals):,} (checksum {zlib.crc32(str(deals).encode()):x})"


def _say_what_is_kept(journal: Journal) -> None:
    for other, differences in journal.others():
        how = f" ({', '.join(differences)})" if differences else ""
        note(f"{other.name} is from another unfinished run{how}: it is kept, but not used.")
    if journal.earlier:
        note(f"Going on from {journal.path.name}. Rows kept: {len(journal.earlier):,}.")
    if journal.damaged:
        note(f"Rows that were cut short or damaged, and are done again: {journal.damaged:,}.")
