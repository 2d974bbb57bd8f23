"""The teachers' commands."""

from __future__ import annotations

import shlex
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from .. import course
from .declaring import (
    INTERRUPTED,
    LESSON_HELP,
    ONE_LESSON,
    QUIET,
    RULES_HELP,
    SEED,
    UsageError,
    command,
    deals,
    ending_as_interrupt,
    jobs,
    lesson,
    option,
)
from .values import check_writable, note, path, percentage, read_deal_numbers, seconds

if TYPE_CHECKING:
    from ..classroom.output.results import ClassTable

HAND_INS_HELP = "Moodle's or Canvas's zip, or a folder with a folder or a file for each student"
ROSTER_HELP = "Moodle's grading worksheet, Canvas's gradebook or a class list"
NEW_FOLDER = option("folder FOLDER", "where to write; no file there is overwritten")
ROSTER = option("--roster FILE", ROSTER_HELP)
COLUMN = option("--column NAME", "the assignment, in a gradebook of several")
RULES = option("--rules RULES", RULES_HELP, default="british")
CSV = option("--csv FILE", "also write the table as CSV")
HTML = option("--html FILE", "also write a page, with plots")


@command("course", NEW_FOLDER, ONE_LESSON)
def lay_out(options: Namespace) -> None:
    """Lay out the lessons as an nbgrader course."""
    from ..classroom.lessons.editions import chosen

    _say_written(course.lay_out_course(options.folder, lesson=options.lesson), options.folder)
    name = shlex.quote(chosen(options.lesson)[0].name)
    print(f"Next, in that folder: nbgrader generate_assignment {name}")


@command("solutions", NEW_FOLDER, ONE_LESSON)
def solutions(options: Namespace) -> None:
    """Write the lessons with their solutions."""
    _say_written(course.write_solutions(options.folder, lesson=options.lesson), options.folder)


def _say_written(files: list[Path], folder: Path) -> None:
    if files:
        print(f"Wrote {len(files)} {'file' if len(files) == 1 else 'files'} in {folder}")
    else:
        print(f"Everything is in {folder} already, and was left as it is")


@command(
    "mark",
    option("hand_ins HANDINS", HAND_INS_HELP, type=path),
    lesson(LESSON_HELP, required=True),
    option("-o --output FOLDER", "where to write", required=True),
    option("--time-limit S", "CPU seconds for one exercise's check", type=seconds, default=30),
    option("--late-penalty PERCENT", "the share of its mark that late work loses", type=percentage),
    *(ROSTER, COLUMN, jobs(-1), QUIET),
)
@ending_as_interrupt()
def mark(options: Namespace) -> None:
    """Mark a lesson: from the hand-ins to a gradebook, feedback and a report."""
    marks = course.mark(
        options.hand_ins,
        options.lesson,
        output=options.output,
        roster=options.roster,
        column=options.column,
        time_limit=options.time_limit,
        n_jobs=options.jobs,
        progress=not options.quiet,
        late_penalty=options.late_penalty,
    )
    if not options.quiet:
        print(marks)
        print(
            f"Read {options.output / 'report.html'} first. Import gradebook.csv, then feedback.zip."
        )


@command(
    "deal-for",
    option("students NAME", "a student's name or number", nargs="*"),
    option("--names --roster FILE", ROSTER_HELP),
    RULES,
)
def deal_for(options: Namespace) -> None:
    """Give each student a winnable deal of their own, as CSV."""
    from .. import analysis
    from ..classroom.deal_list import own_deals

    names = [name for name in options.students if name.strip()]
    if not names and not options.names:
        raise UsageError("Give some names, or a file of them with --names")
    analysis.write_csv(own_deals(names, options.names, options.rules), sys.stdout)


@command(
    "report",
    option("folder FOLDER", f"{HAND_INS_HELP}; or a form's CSV or a text file, with result codes"),
    lesson("the folder of your own lesson, to give its puzzles by title"),
    *(ROSTER, CSV, HTML),
)
def report(options: Namespace) -> None:
    """Replay a class's saved games and result codes, and report scores, hints and undos."""
    check_writable(options.csv, options.html)
    _publish(
        course.class_report(options.folder, roster=options.roster, lesson=options.lesson), options
    )


@command(
    "tournament",
    option("folder FOLDER", HAND_INS_HELP),
    option("--time-limit S", "CPU seconds for one entrant's games", type=seconds, default=300),
    option("--baselines NAMES", "built-in players to beat, or none", default="random,greedy,book"),
    option("-o --output FOLDER", "where to write a gradebook"),
    *(ROSTER, COLUMN, deals("1-1000"), RULES, SEED, jobs(-1), QUIET, CSV, HTML),
)
@ending_as_interrupt()
def tournament(options: Namespace) -> int:
    """Rank a class's strategies on the same deals."""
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
