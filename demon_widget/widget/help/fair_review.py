"""The fair review on the board: the chance of winning, the faults and the turns of luck."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from ...analysis.annotation import Annotation, JudgedMove
from ...model import Game
from ...players.judging import change_in_words
from ...wording import sentence
from .. import protocol

TITLE = "A fair review, on the cards that you could see"
# Less luck than this is within the noise of two estimates.
TURN_OF_LUCK = {"chance": 0.15, "cards": 1.5}


class FairReview:
    """It outlasts the moves that it judged, so that the player can try again at each fault."""

    def __init__(self, game: Game, notes: Annotation) -> None:
        self.moves, self._positions = game.moves, game.positions
        self._unit, self._outlook = notes.attrs["unit"], notes.attrs["outlook"]
        rows = notes.rows
        faults = [row for row in rows if row.why]
        self.costs = {row.move_number: self._cost(row) for row in faults}
        """What each fault did to the chart, by the move's number."""
        self.worst = max(faults, key=lambda row: row.loss).move_number if faults else None
        marks = [*map(self._fault, faults), *self._turns_of_luck(rows)]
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

    def _cost(self, row: JudgedMove) -> str:
        move, before = self.moves[row.move_number - 1], self._positions[row.move_number - 1]
        what = before.describe(move) if move.card else "drawing past a play"
        had = self._outlook[row.move_number - 1]
        return sentence(f"{what} cut {self._change(had, had - row.loss)}")

    def _fault(self, row: JudgedMove) -> protocol.Mark:
        kind: Any = row.judgement
        words = f"{self.costs[row.move_number]} {row.why}"
        return {"moveNumber": row.move_number, "kind": kind, "words": words}

    def _change(self, before: float, after: float) -> str:
        return change_in_words(self._positions[0].view, before, after)

    def _turns_of_luck(self, rows: list[JudgedMove]) -> Iterator[protocol.Mark]:
        """A run of draws is one turn, in which the noise of its estimates cancels out."""
        for _, group in groupby(rows, lambda row: (row.move != "draw" or row.loss) and row):
            run = list(group)
            luck = sum(row.luck for row in run)
            if abs(luck) >= TURN_OF_LUCK[self._unit]:
                number = max(row.move_number for row in run if row.luck)
                heel = self._positions[number].heel
                from_heel = heel and heel != self._positions[number - 1].heel
                cause = f"{heel[-1].symbol} in the heel" if from_heel else "The cards that you drew"
                now = self._outlook[number]
                effect = "raised" if luck > 0 else "cut"
                yield {
                    "moveNumber": number,
                    "kind": "good luck" if luck > 0 else "bad luck",
                    "words": f"{cause} {effect} {self._change(now - luck, now)}.",
                }
