"""The teachers' commands."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..model.files import read_text
from .options import (
    RULES_HELP,
    Parser,
    UsageError,
    add_command,
    add_run_options,
    check_writable,
    note,
    path,
    read_deal_numbers,
    seconds,
)

if TYPE_CHECKING:
    from ..course.sheets import Sheet
    from .options import Commands


def add_commands(commands: Commands) -> None:
    for name, run in (("course", lay_out), ("solutions", solutions)):
        parser = add_command(commands, name, run)
        _add_folder(parser, "where to write; no file there is overwritten")

    parser = add_command(commands, "deal-for", deal_for)
    parser.add_argument("students", nargs="*", metavar="NAME", help="a student's name or number")
    parser.add_argument("--names", type=path, metavar="FILE", help="a text file, a student a line")
    _add_rules(parser)

    parser = add_command(commands, "report", report)
    _add_folder(parser, "the saved games, in this folder and those below it")
    _add_outputs(parser)

    parser = add_command(commands, "tournament", tournament)
    _add_folder(parser, "the entries")
    add_run_options(parser, deals="1-200", jobs=-1)
    _add_rules(parser)
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=60,
        metavar="S",
        help="seconds for all of one entrant's games (default: 60)",
    )
    parser.add_argument("--seed", type=int, default=0, help="fixes the results (default: 0)")
    _add_outputs(parser)


def _add_folder(parser: Parser, about: str) -> None:
    parser.add_argument("folder", type=path, metavar="FOLDER", help=about)


def _add_rules(parser: Parser) -> None:
    parser.add_argument("--rules", default="british", help=f"{RULES_HELP} (default: british)")


def _add_outputs(parser: Parser) -> None:
    parser.add_argument("--csv", type=path, metavar="FILE", help="also write the table as CSV")
    parser.add_argument("--html", type=path, metavar="FILE", help="also write a page, with plots")


def lay_out(options: Namespace) -> None:
    """Lay out the lessons as an nbgrader course."""
    from ..course import lay_out_course

    _say_written(lay_out_course(options.folder), options.folder)
    print("Next, in that folder: nbgrader generate_assignment 01-play")


def solutions(options: Namespace) -> None:
    """Write the lessons with their solutions."""
    from ..course import write_solutions

    _say_written(write_solutions(options.folder), options.folder)


def _say_written(files: list[Path], folder: Path) -> None:
    if files:
        print(f"Wrote {len(files)} {'file' if len(files) == 1 else 'files'} in {folder}")
    else:
        print(f"Everything is in {folder} already, and was left as it is")


def deal_for(options: Namespace) -> None:
    """Give each student a winnable deal of their own, as CSV."""
    from pandas import DataFrame

    from .. import analysis, course

    listed = read_text(options.names).splitlines() if options.names else []
    names = [name.strip() for name in (*options.students, *listed) if name.strip()]
    if not names:
        raise UsageError("Give some names, or a file of them with --names")
    deals = [course.deal_for(name, options.rules) for name in names]
    analysis.write_csv(DataFrame({"student": names, "deal": deals}), sys.stdout)


def report(options: Namespace) -> None:
    """Replay a class's saved games, and report scores, hints and undos."""
    from ..course import class_report

    check_writable(options.csv, options.html)
    _publish(class_report(options.folder), options)


def tournament(options: Namespace) -> None:
    """Rank a class's strategies on the same deals.

    It runs their code with your permissions: it is no security sandbox.
    """
    from .. import course

    check_writable(options.csv, options.html)
    standings = course.tournament(
        options.folder,
        deals=read_deal_numbers(options.deals),
        rules=options.rules,
        time_limit=options.time_limit,
        n_jobs=options.jobs,
        seed=options.seed,
        progress=not options.quiet,
    )
    _publish(standings, options)


def _publish(result: Sheet, options: Namespace) -> None:
    # Files first: they must be written even if the terminal's reader has gone.
    for file, write in ((options.csv, result.write_csv), (options.html, result.write_html)):
        if file:
            write(file)
            note(f"Wrote {file}")
    print(result)
