"""The fair review on the board: the chance of winning, the faults and the turns of luck."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ...model import Game
from ...wording import sentence
from .. import protocol

if TYPE_CHECKING:
    from ...analysis.annotation import Annotation, JudgedMove

TITLE = "A fair review, on the cards that you could see"
# Less luck than this is within the noise of two estimates.
TURN_OF_LUCK = {"chance": 0.15, "cards": 1.5}


class FairReview:
    """It outlasts the moves that it judged, so that the player can try again at each fault."""

    def __init__(self, game: Game, notes: Annotation) -> None:
        self.moves, self._positions = game.moves, game.positions
        self._unit, self._outlook = notes.attrs["unit"], notes.attrs["outlook"]
        rows = notes.rows
        faults = [row for row in rows if row.judgement not in ("best", "good")]
        self.faults = {row.move_number: self._fault(row) for row in faults}
        self.worst = max(faults, key=lambda row: row.loss).move_number if faults else None
        marks = [*self.faults.values(), *self._turns_of_luck(rows)]
        self.shown: protocol.FairReview = {
            "summary": notes.attrs["summary"],
            "outlook": [round(float(each), 2) for each in notes.attrs["outlook"]],
            "unit": self._unit,
            "marks": sorted(marks, key=lambda mark: mark["moveNumber"]),
        }

    def covers(self, game: Game) -> bool:
        return self.moves[: len(game.moves)] == game.moves

    def shown_beside(self, game: Game) -> protocol.FairReview:
        if self.covers(game):
            return self.shown
        label = "This review is of your earlier play, and not of the moves on the board."
        return self.shown | {"summary": f"{label} {self.shown['summary']}"}

    def _fault(self, row: JudgedMove) -> protocol.Mark:
        move, before = self.moves[row.move_number - 1], self._positions[row.move_number - 1]
        what = before.describe(move) if move.card else "drawing past a play"
        had = self._outlook[row.move_number - 1]
        left = max(0, had - row.loss)
        cut = f"cut your chance of winning from about {had:.0%} to {left:.0%}"
        if self._unit == "cards":
            cut = f"cut the score to expect from {had:.1f} to {left:.1f}"
        words = sentence(f"{what} {cut}")
        kind: Any = row.judgement
        return {"moveNumber": row.move_number, "kind": kind, "words": f"{words} {row.why}"}

    def _turns_of_luck(self, rows: list[JudgedMove]) -> Iterator[protocol.Mark]:
        """A run of draws is one turn, in which the noise of its estimates cancels out."""
        for _, group in groupby(rows, lambda row: row.move != "draw" and row.move_number):
            run = list(group)
            luck = sum(row.luck for row in run)
            if abs(luck) >= TURN_OF_LUCK[self._unit]:
                number = max(row.move_number for row in run if row.luck)
                heel = self._positions[number].heel
                from_heel = heel and heel != self._positions[number - 1].heel
                cause = f"{heel[-1].symbol} in the heel" if from_heel else "The cards that you drew"
                effect = "added" if luck > 0 else "took away"
                yield {
                    "moveNumber": number,
                    "kind": "good luck" if luck > 0 else "bad luck",
                    "words": f"{cause} {effect} about {amount(luck, self._unit)}.",
                }


def amount(change: float, unit: str) -> str:
    return f"{abs(change):.1f} cards" if unit == "cards" else f"{abs(100 * change):.0f} points"
