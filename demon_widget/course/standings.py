"""A tournament's results, ranked."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..analysis import win_rate
from .sheets import Sheet, counted, printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


@dataclass(frozen=True, repr=False, eq=False)
class Standings(Sheet):
    """A row for each entrant, best first. `results` has a row for each game, as `simulate` does."""

    results: DataFrame

    title = "Tournament"

    @property
    def headline(self) -> str:
        deals, rules = counted(self.table["games"].max(), "deal"), self.results["rules"].iloc[0]
        return (
            f"{counted(len(self.table), 'entrant')} on {deals} ({rules}), "
            "ranked by wins and then by mean score. "
            "Brackets hold 95% intervals."
        )

    def _for_reading(self) -> DataFrame:
        rows = self.table.to_dict("records")
        return self.table[["rank", "entrant", "won"]].assign(
            rate=[f"{r['rate']:.1%} ({r['low']:.1%} to {r['high']:.1%})" for r in rows],
            score=[
                f"{r['score']:.1f} ({r['score_low']:.1f} to {r['score_high']:.1f})" for r in rows
            ],
            note=self.table["note"],
        )

    def _draw(self, figure: Figure) -> None:
        from ..plots import style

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
            ax.set(xlabel="Place in the table", ylabel=f"{name}, with 95% interval")
            ax.set_xlim(0.5, len(places) + 0.5)
            ax.xaxis.set_major_locator(style.whole_numbers())
        wins.yaxis.set_major_formatter(style.percentages())


def rank(results: DataFrame, skipped: dict[str, str]) -> Standings:
    table = win_rate(results).rename(columns={"strategy": "entrant"}).drop(columns="rules")
    table = table.sort_values(["won", "score"], ascending=False, kind="stable", ignore_index=True)
    merits = list(zip(table["won"], table["score"], strict=True))
    table.insert(0, "rank", [merits.index(merit) + 1 for merit in merits])
    faults = results[results["ended"].isin(["illegal", "error"])].groupby("strategy")["message"]
    notes = {
        name: f"Failed in {counted(len(said), 'game')}. {printable(said.iloc[0])}"
        for name, said in faults
    }
    table["note"] = [notes.get(name, "") for name in table["entrant"]]
    return Standings(table, skipped, results)
