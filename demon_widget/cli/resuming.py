"""Writing a long run's table, so that the same command goes on from where it was stopped."""

from __future__ import annotations

import hashlib
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from .. import analysis
from ..execution.given_deals import read_rules
from ..execution.journal import Journal, Settings
from .values import note

if TYPE_CHECKING:
    from pandas import DataFrame

PACKAGE = Path(__file__).parents[1]


def write_table(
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
        table = run(journal=journal)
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
    deciders = (file for part in ("solver", "players") for file in (PACKAGE / part).rglob("*.py"))
    return {
        "command": options.command,
        "deals": _describe(deals),
        "rules": "; ".join(map(str, read_rules(options.rules or "british", ()))),
        "demon": f"{version('demon-widget')} ({checksum_of(deciders)})",
    }


def checksum_of(files: Iterable[Path]) -> str:
    return _checksum(b"".join(file.read_bytes() for file in sorted(files)))


def _checksum(data: bytes) -> str:
    return f"checksum {hashlib.sha256(data).hexdigest()[:12]}"


def _describe(deals: Sequence[int]) -> str:
    if isinstance(deals, range):
        return f"{deals[0]}-{deals[-1]}"
    return f"a list of {len(deals):,} ({_checksum(str(deals).encode())})"


def _say_what_is_kept(journal: Journal) -> None:
    for path, differences in journal.others():
        how = f" ({', '.join(differences)})" if differences else ""
        note(f"{path.name} is from another unfinished run{how}: it is kept, but not used.")
    if journal.earlier:
        note(f"Going on from {journal.path.name}. Rows kept: {len(journal.earlier):,}.")
    if journal.damaged:
        note(f"Rows that were cut short or damaged, and are done again: {journal.damaged:,}.")
