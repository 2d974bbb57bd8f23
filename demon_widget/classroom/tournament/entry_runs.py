"""Running one entrant in a child process, and reading its games from the transcript."""

import re
from collections.abc import Sequence
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from ...execution.referee import Outcome
from ..runner.child import LONGEST_SECONDS, Child, ChildExit, MachineError, Orders
from .find_entries import Entry

PROCESS = f"{__package__}.entry_process"
# One endless loop costs its entrant one game and this share of its time.
MOVE_SHARE = 0.1


class Run(NamedTuple):
    """An outcome for every deal, and what was left out of the entry."""

    outcomes: list[Outcome]
    notes: list[str]
    can_be_marked: bool


def run_baseline(name: str, orders: Orders, stop: Event) -> Run:
    """With no time limit, so that a slow machine does not lower the bar."""
    orders = orders | {"baseline": name, "move_seconds": float("inf")}
    run = _run(Child(PROCESS, LONGEST_SECONDS, stop=stop), orders)
    if fault := next((each.message for each in run.outcomes if each.ended == "error"), ""):
        raise ValueError(f"The baseline {name} does not work on this machine. {fault}")
    return run


def run_entry(
    entry: Entry, orders: Orders, seconds: float, private: Sequence[Path], stop: Event
) -> Run:
    orders = orders | {"move_seconds": seconds * MOVE_SHARE, "entry": entry.copy_name}
    return _run(Child(PROCESS, seconds, private, stop), orders, entry.lay_out)


def _run(child: Child, orders: Orders, *lay_out: Any) -> Run:
    try:
        transcript, cut_short = child.run(orders, *lay_out)
    except (MachineError, OSError) as error:
        transcript, cut_short = ChildExit(
            [], f"It was not played, through no fault of its own: {error}."
        )

    def written(kind: str) -> list[Any]:
        return [line[-1] for line in transcript if line[0] == kind]

    (reason,) = written("unloadable") or [cut_short]
    outcomes = [_as_played(Outcome(*game), orders["move_seconds"]) for game in written("game")]
    unplayed = [Outcome(False, 0, 0, "error", reason, "", "")] * (
        len(orders["deals"]) - len(outcomes)
    )
    faults = [each.message for each in outcomes if each.ended == "error"]
    lacks_a_library = faults and re.search("No module named", str([*faults, *written("note")]))
    return Run(
        outcomes + unplayed, written("note"), bool(written("loaded")) and not lacks_a_library
    )


def _as_played(outcome: Outcome, move_seconds: float) -> Outcome:
    """simulate's own message for a slow move names a setting that a tournament does not have."""
    slow = f"It took over {move_seconds:g} s to choose a move. Is there an endless loop?"
    return outcome._replace(message=slow) if outcome.timed_out else outcome
