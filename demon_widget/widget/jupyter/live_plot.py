"""The live plot: an observer of a board, which shows the cards in each pile.

The page draws it, from a few characters a move. That costs a click next to nothing, cannot flicker
and needs no matplotlib.
"""

from ..protocol import PlotSnapshot
from ..session import Session
from .one_way import STATIC, OneWayWidget

REPLACED = (
    "This plot follows an earlier board: the board's cell has been run again. "
    "Run this cell again to follow the new one."
)


class LivePlot(OneWayWidget):
    _esm, _css = STATIC / "plot.js", STATIC / "plot.css"

    def __init__(self) -> None:
        super().__init__({})

    def follow(self, session: Session, *, replaced: bool) -> None:
        played = len(session.state.game.moves)
        rows, verdicts = session.state.log.rows(played), session.help.verdicts[: played + 1]
        self._snapshot = PlotSnapshot(
            rows=rows, verdicts=verdicts, notice=REPLACED if replaced else None
        )

    def __repr__(self) -> str:
        return "<A live plot of a game of Demon: run the cell to see it>"
