"""A board's origin: the cell that made it, which may be run again and make another."""

from typing import Any, ClassVar


class Origin:
    _boards_made: ClassVar[int] = 0

    def __init__(self) -> None:
        Origin._boards_made += 1
        self._boards_seen = Origin._boards_made
        self._cell: str | None = None
        self.replaced = False

    def note_cell(self, run: Any) -> None:
        """Given IPython's account of each cell that ends, notes when the board is replaced."""
        # A host that gives its cells no ids leaves only their code to know them by.
        cell = getattr(run, "cell_id", None) or run.raw_cell
        replacing = cell == self._cell and Origin._boards_made > self._boards_seen
        self._cell, self._boards_seen = self._cell or cell, Origin._boards_made
        self.replaced |= replacing
