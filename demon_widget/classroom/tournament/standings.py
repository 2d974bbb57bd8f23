"""A tournament's results, ranked."""

import math
import re
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from matplotlib.figure import Figure
from pandas import DataFrame

from ...analysis import mean, win_rate
from ...analysis.simulation import COLUMNS
from ...execution.referee import Outcome
from ...model import Rules
from ...plots import style
from ...wording import counted, listed, printable
from ..output.results import ClassTable

MERIT = ["won", "score"]
MAX_NOTES = 3
PARTIAL = "The standings are partial."
RANKING = (
    "ranked by wins and then by mean score. Brackets hold 95% intervals. "
    "A baseline is beaten only by a lead in score that is too large to be luck."
)


class Run(NamedTuple):
    """An outcome for every deal, and what was left out of the entry."""

    outcomes: list[Outcome]
    notes: list[str]
    can_be_marked: bool


@dataclass(frozen=True, repr=False, eq=False)
class Standings(ClassTable):
    """A row for each entrant, best first. `results` has a row for each game, as `simulate` does.

    `baselines` has a row for each built-in player. Those are shown with the entrants, unranked.
    """

    results: DataFrame
    baselines: DataFrame

    title = "Tournament"

    def _for_reading(self) -> DataFrame:
        """With the baselines among the entrants, each above those that only equal it."""
        bars = [
            row | {"rank": "", "entrant": f"{row['entrant']} (baseline)", "beaten": "", "note": ""}
            for row in self.baselines.to_dict("records")
        ]
        rows = [*bars, *self.table.to_dict("records")]
        rows.sort(key=itemgetter(*MERIT), reverse=True)
        for row in rows:
            row["rate"] = _with_interval(row["rate"], row["low"], row["high"], ".1%")
            row["score"] = _with_interval(row["score"], row["score_low"], row["score_high"], ".1f")
        columns = ["rank", "entrant", "won", "rate", "score", *(["beaten"] if bars else []), "note"]
        return DataFrame(rows, columns=columns)

    def _draw(self, figure: Figure) -> None:
        # Ranks, not names, mark the axis: matplotlib's font cannot write every script.
        figure.set_size_inches(10, 3.4)
        wins, scores = (style.axes(ax) for ax in figure.subplots(1, 2))
        places = range(1, len(self.table) + 1)
        for ax, columns, name in (
            (wins, ["rate", "low", "high"], "Games won"),
            (scores, ["score", "score_low", "score_high"], "Mean score"),
        ):
            middle, low, high = (self.table[column] for column in columns)
            ax.vlines(places, low, high, color=style.GREY)
            ax.plot(places, middle, "o", color=style.BLUE, markersize=4)
            for bar in self.baselines.to_dict("records"):
                height = bar[columns[0]]
                ax.axhline(height, color=style.GREY, linestyle=":", linewidth=1)
                style.side_note(ax, height, bar["entrant"])
            ax.set(xlabel="Place in the table", ylabel=f"{name}, with 95% interval")
            ax.set_xlim(0.5, len(places) + 0.5)
            ax.xaxis.set_major_locator(style.whole_numbers())
        wins.yaxis.set_major_formatter(style.percentages())


def rank(
    entrants: dict[str, Run],
    baselines: dict[str, Run],
    deals: list[int | str],
    rules: Rules,
    skipped: dict[str, str],
    interrupted: bool,
) -> Standings:
    def games(runs: dict[str, Run]) -> DataFrame:
        rows = (
            (name, rules.name, deal, *outcome[:-1])
            for name, run in runs.items()
            for deal, outcome in zip(deals, run.outcomes, strict=True)
        )
        return DataFrame(list(rows), columns=list(COLUMNS))

    results = games(entrants)
    table = _best_first(results)
    levels = _best_first(games(baselines)) if baselines else table[:0].copy()
    merits = list(zip(table["won"], table["score"], strict=True))
    table.insert(0, "rank", [merits.index(merit) + 1 for merit in merits])
    runs, warning = [entrants[name] for name in table["entrant"]], [PARTIAL] if interrupted else []
    table["note"] = [" ".join(warning + _notes(run)) for run in runs]
    table["beaten"] = [sum(_clearly_outscores(run, b) for b in baselines.values()) for run in runs]
    table.attrs["interrupted"] = interrupted
    played = f"{counted(len(table), 'entrant')} on {counted(len(deals), 'deal')} ({rules.name}),"
    return Standings(" ".join([*warning, played, RANKING]), table, skipped, results, levels)


def _clearly_outscores(one: Run, other: Run) -> bool:
    """Whether the lead would hold on other deals. Wins are too rare to tell that by."""
    pairs = zip(one.outcomes, other.outcomes, strict=True)
    return mean(mine.score - theirs.score for mine, theirs in pairs).low > 0


def _best_first(results: DataFrame) -> DataFrame:
    table = win_rate(results).rename(columns={"strategy": "entrant"}).drop(columns="rules")
    return table.sort_values(MERIT, ascending=False, kind="stable", ignore_index=True)


def _notes(run: Run) -> list[str]:
    faults = [each.message for each in run.outcomes if each.ended in ("illegal", "error")]
    notes = [f"Failed in {counted(len(faults), 'game')}. {faults[0]}"] if faults else []
    notes += run.notes[:MAX_NOTES]
    if more := run.notes[MAX_NOTES:]:
        places = [re.split(" (was|stopped|is|has) ", note)[0] for note in more]
        notes.append(f"Also left out: {listed(places, 30)}.")
    return [printable(note if note.endswith((".", "?")) else f"{note}.") for note in notes]


def _with_interval(value: float, low: float, high: float, form: str) -> str:
    """One game gives its score no interval."""
    return f"{value:{form}}" + ("" if math.isnan(low) else f" ({low:{form}} to {high:{form}})")
