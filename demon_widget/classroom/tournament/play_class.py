"""A tournament: each entry in a process of its own."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from ...course.checker import CHECK_SECONDS
from ...execution.given import read_deals
from ...execution.referee import Outcome, episode_seeds
from ...files import FilePath
from ...model import Rules, read_deal
from ...players import STRATEGIES
from ...wording import listed, quoted
from ..intake.hand_ins import HandIn
from ..intake.joining import open_hand_ins
from ..intake.roster import read_roster
from ..output.ledger import GRADEBOOK, Ledger
from ..runner.libraries import NO_MODULE
from ..runner.parent import LONGEST_SECONDS, MachineError, Orders, Runner
from .entrant import play_entry
from .find_entries import ENTRY, LESSON, Entry, find_entries
from .standings import Run, Standings, rank

MAX_DEALS = 100_000
# One endless loop costs its entrant one game and this share of its time.
MOVE_SHARE = 0.1
OUTPUTS = ("standings.csv", "standings.html", GRADEBOOK)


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
    files = [] if output is None else [Path(output).expanduser() / name for name in OUTPUTS]
    if files and not bar:
        raise ValueError("A mark is the number of baselines beaten, so give at least one.")
    if column and not files:
        raise ValueError("A column is for the gradebook, so give a folder to write that in.")
    ledger = Ledger(files, "Tournament", len(bar), students, column) if files else None
    games = list(zip(numbered, episode_seeds(seed, numbered), strict=True))
    runner, runs = Runner(folder, roster, output), dict[Entry | str, Run]()
    play = partial(_play, runner, time_limit, {"games": games, "rules": rules.name, "seed": seed})
    with open_hand_ins(folder, students, [*files, *(file.parent for file in files)]) as found:
        entries, skipped = find_entries(found)
        if not entries:
            said = f"{folder} has no entries: .py files or notebooks that define {ENTRY}."
            raise ValueError(said + "".join(f" {n}: {why}." for n, why in [*skipped.items()][:5]))
        players: list[Entry | str] = [*bar, *entries]
        with runner.side_by_side(play, players, n_jobs, progress) as finished:
            try:
                runs.update(finished)
            except KeyboardInterrupt:
                if not runs.keys() - bar:
                    raise
    unplayed = [getattr(each, "entrant", str(each)) for each in players if each not in runs]
    played = {each.entrant: runs[each] for each in entries if each in runs}
    levels = {name: runs[name] for name in bar if name in runs}
    standings = rank(played, levels, numbered, rules, skipped, bool(unplayed))
    standings.remarks.extend(found.remarks())
    if unplayed:
        names, spared = listed(unplayed, None), " No gradebook was written." if files else ""
        standings.remarks.append(f"Interrupted before the results of {names}.{spared}")
    elif ledger:
        beaten = standings.table.set_index("entrant")["beaten"]
        marks: dict[HandIn, int | None] = dict.fromkeys(found.received)
        for entry in (each for each in entries if runs[each].can_be_marked):
            marks[entry.hand_in] = max(int(beaten[entry.entrant]), marks[entry.hand_in] or 0)
        standings.remarks.extend(_write_gradebook(marks, ledger))
    if files:
        files[0].parent.mkdir(parents=True, exist_ok=True)
        standings.write_csv(files[0])
        standings.write_html(files[1])
    return standings


def _play(runner: Runner, seconds: float, orders: Orders, player: Entry | str) -> Run:
    if isinstance(player, str):  # It has no time limit, so that a slow machine lowers no bar.
        seconds, own = LONGEST_SECONDS, {"baseline": player, "move_seconds": math.inf}
    else:
        own = {"cells": player.cells, "move_seconds": seconds * MOVE_SHARE, "lesson": LESSON.key}
        own["check_seconds"] = min(CHECK_SECONDS, seconds / 2)
    try:
        transcript = runner.run(play_entry, seconds, getattr(player, "files", {}), **orders, **own)
    except (MachineError, OSError) as error:
        why = f"It was not played, through no fault of its own: {error}."
        transcript = defaultdict(list, unloadable=[why])
    # simulate's own message for a slow move names a setting that a tournament does not have.
    slow = f"It took over {seconds * MOVE_SHARE:g} s to choose a move. Is there an endless loop?"
    outcomes = [Outcome(*game) for game in transcript["game"]]
    outcomes = [each._replace(message=slow) if each.timed_out else each for each in outcomes]
    faults = [each.message for each in outcomes if each.ended == "error"]
    lacks_a_library = faults and NO_MODULE in str(faults + transcript["note"])
    for reason in (transcript["unloadable"] + transcript["cut short"])[:1]:
        unplayed = Outcome(False, 0, 0, "error", reason, "", "")
        outcomes += [unplayed] * (len(orders["games"]) - len(outcomes))
        faults.append(reason)
    if faults and isinstance(player, str):
        raise ValueError(f"The baseline {player} does not work on this machine. {faults[0]}")
    return Run(outcomes, transcript["note"], bool(transcript["loaded"]) and not lacks_a_library)


def _write_gradebook(marks: dict[HandIn, int | None], ledger: Ledger) -> list[str]:
    """A mark is a point for each baseline beaten. Returns what the teacher should know."""
    remarks = [f"{each.name}: {concern}." for each, (_, concern) in ledger.write(marks).items()]
    if blank := listed([each.name for each, mark in marks.items() if mark is None], None):
        remarks.append(f"The mark is blank, as the entry could not be run here, for {blank}.")
    return ledger.remarks + remarks


def _numbered(deals: Iterable[int | str]) -> list[int | str]:
    numbered = [read_deal(deal, None) for deal in read_deals(deals)[: MAX_DEALS + 1]]  # type: ignore[arg-type]
    if not 0 < len(numbered) <= MAX_DEALS:
        raise ValueError(f"A tournament takes from 1 to {MAX_DEALS:,} deals.")
    return numbered


def _named(baselines: Iterable[str] | str) -> list[str]:
    given = baselines.replace(",", " ").split() if isinstance(baselines, str) else baselines
    names = [name for name in dict.fromkeys(str(each).lower() for each in given) if name != "none"]
    if unknown := [name for name in names if name not in STRATEGIES]:
        raise ValueError(f"A baseline is one of {', '.join(STRATEGIES)}, not {quoted(unknown[0])}.")
    return names
