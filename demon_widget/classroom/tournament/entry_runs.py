"""Running one entrant, and again without any statement that hangs or ends Python."""

from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any, NamedTuple

from ...execution.referee import Outcome
from ..runner.child import LONGEST_SECONDS, ChildExit, Orders, run_child
from .find_entries import Entry

PROCESS = f"{__package__}.entry_process"
MAX_RUNS = 4
# One endless loop costs its entrant one game and this share of its time.
MOVE_SHARE = 0.1


class Run(NamedTuple):
    """An outcome for every deal, and what was left out of the entry."""

    outcomes: list[Outcome]
    notes: list[str]
    loaded: bool


def run_baseline(name: str, orders: Orders, stop: Event) -> Run:
    """With no time limit, so that a slow machine does not lower the bar."""
    own = {"baseline": name, "move_seconds": float("inf")}
    run = _read(
        run_child(PROCESS, orders | own, LONGEST_SECONDS, stop), orders | own, LONGEST_SECONDS
    )
    if fault := next((each.message for each in run.outcomes if each.ended == "error"), ""):
        raise ValueError(f"The baseline {name} does not work on this machine. {fault}")
    return run


def run_entry(entry: Entry, orders: Orders, seconds: float, stop: Event) -> Run:
    orders = orders | {"move_seconds": seconds * MOVE_SHARE, "modules": entry.module_folders}
    fatal: dict[str, str] = {}
    for _ in range(MAX_RUNS):
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                own = {"entry": str(entry.lay_out(Path(folder))), "fatal": list(fatal)}
            except OSError as error:
                ending = ChildExit([["unloadable", f"It could not be read: {error.strerror}."]], 0)
                break
            ending = run_child(PROCESS, orders | own, seconds, stop)
        if not ending.transcript or ending.transcript[-1][0] != "doing":
            break
        fatal[ending.transcript[-1][1]] = _why_cut_short(ending, seconds)
    run = _read(ending, orders, seconds)
    return run._replace(notes=[f"{s} was left out: {why}" for s, why in fatal.items()] + run.notes)


def _read(ending: ChildExit, orders: Orders, seconds: float) -> Run:
    def written(kind: str) -> list[Any]:
        return [line[-1] for line in ending.transcript if line[0] == kind]

    (reason,) = written("unloadable") or [_why_cut_short(ending, seconds)]
    outcomes = [_as_played(Outcome(*game), orders["move_seconds"]) for game in written("game")]
    unplayed = [Outcome(False, 0, 0, "error", reason, "", "")] * (
        len(orders["deals"]) - len(outcomes)
    )
    return Run(outcomes + unplayed, written("note"), bool(written("loaded")))


def _why_cut_short(ending: ChildExit, seconds: float) -> str:
    if ending.status is None:
        return f"It used up its {seconds:g} s."
    return f"Its process ended early, with exit status {ending.status}."


def _as_played(outcome: Outcome, move_seconds: float) -> Outcome:
    """simulate's own message for a slow move names a setting that a tournament does not have."""
    slow = f"It took over {move_seconds:g} s to choose a move. Is there an endless loop?"
    return outcome._replace(message=slow) if outcome.timed_out else outcome
