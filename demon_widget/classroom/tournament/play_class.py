"""A tournament: each entry in a process of its own."""

import math
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from threading import Event

from ...execution.given_deals import read_deals
from ...execution.seeds import episode_seeds
from ...execution.workers import with_progress
from ...files import FilePath
from ...model import Rules, read_deal
from ...wording import listed, quoted
from ..intake.joining import open_hand_ins
from ..intake.roster import read_roster
from ..output.gradebook import Gradebook, check_output
from ..output.ledger import Ledger
from ..runner.child import fill_caches, side_by_side
from .entry_runs import Run, run_baseline, run_entry
from .find_entries import ENTRY, Entry, find_entries
from .grades import HEADING, write_gradebook
from .standings import Standings, rank

MAX_DEALS = 100_000
OUTPUTS = ("gradebook.csv", "standings.csv", "standings.html")


def tournament(
    folder: FilePath,
    *,
    deals: Iterable[int | str] = range(1, 1001),
    rules: Rules | str = "british",
    time_limit: float = 300,
    n_jobs: int | None = -1,
    seed: int = 0,
    progress: bool = True,
    roster: FilePath | None = None,
    baselines: Iterable[str] | str = ("random", "greedy", "book"),
    output: FilePath | None = None,
    column: str | None = None,
) -> Standings:
    """Play every entry in a folder on the same deals, and rank them.

    An entry is a .py file or a notebook that defines `my_strategy(view)`. An interrupt returns the
    standings so far, and sets `table.attrs["interrupted"]`.

    Args:
        folder: The entries, in any folder or zip that `mark` takes.
        deals: The deals that every entry plays.
        rules: A preset's name or `Rules`.
        time_limit: An entry's seconds of CPU time for all its games. Unfinished ones score 0.
        n_jobs: How many entries run at once, or -1 for one a core.
        seed: Fixes `random` and `numpy.random`, as in `simulate`.
        progress: Whether to show a progress bar.
        roster: A roster such as `mark` takes, which gives the entrants their names.
        baselines: The built-in players to set beside the entries.
        output: A folder for gradebook.csv, standings.csv and standings.html. A student's mark is
            the number of baselines that it clearly outscores.
        column: The assignment, in a gradebook that has several.

    Example:
        >>> from pathlib import Path
        >>> from demon_widget import course
        >>> Path("entries").mkdir(exist_ok=True)
        >>> _ = Path("entries/ann.py").write_text("def my_strategy(view): return None")
        >>> list(course.tournament("entries", deals=[1, 2], progress=False).table["entrant"])
        ['ann']
    """
    if not 0 < time_limit < math.inf:
        raise ValueError("The time limit is a number of seconds above zero.")
    numbered, rules, bar = _numbered(deals), Rules.of(rules), _named(baselines)
    students = None if roster is None else read_roster(roster)
    folders = [] if output is None else [Path(output).expanduser()]
    files = [each / name for each in folders for name in OUTPUTS]
    if folders and not bar:
        raise ValueError("A mark is the number of baselines beaten, so give at least one.")
    if column and not folders:
        raise ValueError("A column is for the gradebook, so give a folder to write that in.")
    gradebook = Gradebook(students, HEADING, len(bar), column) if students and folders else None
    for each in folders:
        check_output(each, files, students)
    ledgers = [Ledger(each, HEADING) for each in folders]
    private = [Path(each) for each in (folder, roster, output) if each]
    seeds = list(episode_seeds(seed, numbered))
    orders = {"deals": numbered, "rules": rules.name, "seed": seed, "seeds": seeds}

    def play(player: Entry | str, stop: Event) -> Run:
        if isinstance(player, str):
            return run_baseline(player, orders, stop)
        return run_entry(player, orders, time_limit, private, stop)

    runs: dict[Entry | str, Run] = {}
    with open_hand_ins(folder, students, leave_out=[*folders, *files]) as found:
        entries, skipped = find_entries(found)
        if not entries:
            reasons = "".join(f" {name}: {why}." for name, why in list(skipped.items())[:5])
            raise ValueError(
                f"{folder} has no entries: .py files or notebooks that define {ENTRY}.{reasons}"
            )
        players: list[Entry | str] = [*bar, *entries]
        fill_caches()
        with closing(side_by_side(play, players, n_jobs)) as finished:
            try:
                runs.update(with_progress(finished, len(players), "player", progress))
            except KeyboardInterrupt:
                if not runs.keys() - bar:
                    raise
    played = {each.entrant: runs[each] for each in entries if each in runs}
    unplayed = [
        each if isinstance(each, str) else each.entrant for each in players if each not in runs
    ]
    levels = {name: runs[name] for name in bar if name in runs}
    standings = rank(played, levels, numbered, rules, skipped, interrupted=bool(unplayed))
    standings.remarks.extend(found.remarks())
    if unplayed:
        names, spared = listed(unplayed, None), " No gradebook was written." if files else ""
        standings.remarks.append(f"Interrupted before the results of {names}.{spared}")
    elif files:
        counts = dict(zip(standings.table["entrant"], standings.table["beaten"], strict=True))
        beaten = {each: int(counts[each.entrant]) for each in entries if runs[each].can_be_marked}
        gradebook = gradebook or Gradebook.listing(found.received, column or HEADING, len(bar))
        standings.remarks.extend(write_gradebook(beaten, found, gradebook, ledgers[0]))
    if files:
        folders[0].mkdir(parents=True, exist_ok=True)
        standings.write_csv(files[1])
        standings.write_html(files[2])
    return standings


def _numbered(deals: Iterable[int | str]) -> list[int | str]:
    numbered = [read_deal(deal, None) for deal in read_deals(deals)[: MAX_DEALS + 1]]  # type: ignore[arg-type]
    if not 0 < len(numbered) <= MAX_DEALS:
        raise ValueError(f"A tournament takes from 1 to {MAX_DEALS:,} deals.")
    return numbered


def _named(baselines: Iterable[str] | str) -> list[str]:
    from ...players import STRATEGIES

    given = baselines.replace(",", " ").split() if isinstance(baselines, str) else baselines
    names = [name for name in dict.fromkeys(str(each).lower() for each in given) if name != "none"]
    for name in names:
        if name not in STRATEGIES:
            raise ValueError(f"A baseline is one of {', '.join(STRATEGIES)}, not {quoted(name)}.")
    return names
