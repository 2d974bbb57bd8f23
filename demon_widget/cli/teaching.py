"""The teachers' commands."""

from __future__ import annotations

import shlex
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from .endings import ending_as_interrupt
from .options import (
    INTERRUPTED,
    LESSON_HELP,
    RULES_HELP,
    Parser,
    UsageError,
    add_command,
    add_job_options,
    add_lesson_option,
    add_run_options,
    check_writable,
    note,
    path,
    read_deal_numbers,
    seconds,
)

if TYPE_CHECKING:
    from ..classroom.output.results import ClassTable
    from .options import Commands

HAND_INS_HELP = "Moodle's or Canvas's zip, or a folder with a folder or a file for each student"
ROSTER_HELP = "Moodle's grading worksheet, Canvas's gradebook or a class list"


def add_commands(commands: Commands) -> None:
    for name, run in (("course", lay_out), ("solutions", solutions)):
        parser = add_command(commands, name, run)
        _add_folder(parser, "where to write; no file there is overwritten")
        add_lesson_option(parser, f"only this one: {LESSON_HELP}")

    parser = add_command(commands, "mark", mark)
    parser.add_argument("hand_ins", type=path, metavar="HANDINS", help=HAND_INS_HELP)
    add_lesson_option(parser, LESSON_HELP, required=True)
    _add_roster(parser)
    _add_column(parser)
    parser.add_argument(
        "-o", "--output", type=path, required=True, metavar="FOLDER", help="where to write"
    )
    _add_time_limit(parser, 30, "seconds for one exercise's check")
    add_job_options(parser, jobs=-1)

    parser = add_command(commands, "deal-for", deal_for)
    parser.add_argument("students", nargs="*", metavar="NAME", help="a student's name or number")
    parser.add_argument("--names", "--roster", type=path, metavar="FILE", help=ROSTER_HELP)
    _add_rules(parser)

    parser = add_command(commands, "report", report)
    _add_folder(parser, f"{HAND_INS_HELP}; or a form's CSV or a text file, with result codes")
    _add_roster(parser)
    add_lesson_option(parser, "the folder of your own lesson, to give its puzzles by title")
    _add_outputs(parser)

    parser = add_command(commands, "tournament", tournament)
    _add_folder(parser, HAND_INS_HELP)
    _add_roster(parser)
    add_run_options(parser, deals="1-200", jobs=-1)
    _add_rules(parser)
    _add_time_limit(parser, 60, "seconds for all of one entrant's games")
    parser.add_argument("--seed", type=int, default=0, help="fixes the results (default: 0)")
    parser.add_argument(
        "--baselines",
        default="random,greedy,book",
        metavar="NAMES",
        help="the built-in players to beat, or none (default: %(default)s)",
    )
    parser.add_argument(
        "-o", "--output", type=path, metavar="FOLDER", help="where to write a gradebook"
    )
    _add_column(parser)
    _add_outputs(parser)


def _add_column(parser: Parser) -> None:
    parser.add_argument(
        "--column", metavar="NAME", help="the assignment, in a gradebook of several"
    )


def _add_folder(parser: Parser, about: str) -> None:
    parser.add_argument("folder", type=path, metavar="FOLDER", help=about)


def _add_roster(parser: Parser) -> None:
    parser.add_argument("--roster", type=path, metavar="FILE", help=ROSTER_HELP)


def _add_time_limit(parser: Parser, default: int, about: str) -> None:
    described = f"{about} (default: {default})"
    parser.add_argument("--time-limit", type=seconds, default=default, metavar="S", help=described)


def _add_rules(parser: Parser) -> None:
    parser.add_argument("--rules", default="british", help=f"{RULES_HELP} (default: british)")


def _add_outputs(parser: Parser) -> None:
    parser.add_argument("--csv", type=path, metavar="FILE", help="also write the table as CSV")
    parser.add_argument("--html", type=path, metavar="FILE", help="also write a page, with plots")


def lay_out(options: Namespace) -> None:
    """Lay out the lessons as an nbgrader course."""
    from ..classroom.lessons.editions import chosen
    from ..course import lay_out_course

    _say_written(lay_out_course(options.folder, lesson=options.lesson), options.folder)
    name = shlex.quote(chosen(options.lesson)[0].name)
    print(f"Next, in that folder: nbgrader generate_assignment {name}")


def solutions(options: Namespace) -> None:
    """Write the lessons with their solutions."""
    from ..course import write_solutions

    _say_written(write_solutions(options.folder, lesson=options.lesson), options.folder)


def _say_written(files: list[Path], folder: Path) -> None:
    if files:
        print(f"Wrote {len(files)} {'file' if len(files) == 1 else 'files'} in {folder}")
    else:
        print(f"Everything is in {folder} already, and was left as it is")


@ending_as_interrupt()
def mark(options: Namespace) -> None:
    """Mark a lesson: from the hand-ins to a gradebook, feedback and a report.

    It runs students' code with your permissions: it is no security sandbox.
    """
    from .. import course

    marks = course.mark(
        options.hand_ins,
        options.lesson,
        output=options.output,
        roster=options.roster,
        column=options.column,
        time_limit=options.time_limit,
        n_jobs=options.jobs,
        progress=not options.quiet,
    )
    if not options.quiet:
        print(marks)
        print(f"Read {options.output / 'report.html'} first, then import gradebook.csv beside it.")


def deal_for(options: Namespace) -> None:
    """Give each student a winnable deal of their own, as CSV."""
    from .. import analysis
    from ..classroom.deal_list import own_deals

    names = [name for name in options.students if name.strip()]
    if not names and not options.names:
        raise UsageError("Give some names, or a file of them with --names")
    analysis.write_csv(own_deals(names, options.names, options.rules), sys.stdout)


def report(options: Namespace) -> None:
    """Replay a class's saved games and result codes, and report scores, hints and undos."""
    from ..course import class_report

    check_writable(options.csv, options.html)
    _publish(class_report(options.folder, roster=options.roster, lesson=options.lesson), options)


@ending_as_interrupt()
def tournament(options: Namespace) -> int:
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
        roster=options.roster,
        baselines=options.baselines,
        output=options.output,
        column=options.column,
    )
    _publish(standings, options)
    if options.output:
        note(f"The files are in {options.output}")
    return INTERRUPTED if standings.table.attrs["interrupted"] else 0


def _publish(result: ClassTable, options: Namespace) -> None:
    # Files first: they must be written even if the terminal's reader has gone.
    for file, write in ((options.csv, result.write_csv), (options.html, result.write_html)):
        if file:
            write(file)
            note(f"Wrote {file}")
    print(result)
