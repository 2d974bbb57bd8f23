"""One game, move by move."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..analysis.game_stats import PILES, is_grace, pile_sizes, story
from ..model import REDEAL, Game, Move, Position, View
from . import style

if TYPE_CHECKING:
    from ..solver import Review

LINES: dict[str, dict[str, Any]] = {
    "foundations": {"color": style.BLUE, "linewidth": 3, "zorder": 5},
    "heel": {"color": style.VERMILION, "linewidth": 2, "linestyle": "--", "zorder": 4},
    "columns": {"color": style.GREEN, "linewidth": 1.6, "linestyle": "-.", "zorder": 3},
    "hand": {"color": style.ORANGE, "linewidth": 0.9},
    "waste": {"color": style.PURPLE, "linewidth": 1.2, "linestyle": ":"},
}
SHADES = {
    "winnable": ("Winnable", style.SKY, None),
    "unwinnable": ("Lost", style.VERMILION, "//"),
    "unknown": ("Unknown", style.GREY, ".."),
}
TOP = 55


def progress(
    game: Game, ax: Axes | None = None, *, review: Review | bool | None = None, chance: bool = False
) -> Axes:
    """The cards in each pile after each move, with the redeals and the grace marked.

    `review` shades the moves as winnable, lost or unknown: give the game's review, or True to make
    one. `chance` adds the fair estimate of the chance of winning, which takes a moment a move.
    """
    positions, moves = story(game)
    if review is True:
        from .. import solver

        review = solver.review(getattr(game, "game", game))
    verdicts = review.verdicts if review else ()
    if review and len(verdicts) != len(positions):
        raise ValueError("This review is of other moves: review the game again.")
    drawing = ProgressDrawing(style.axes(ax), shaded=bool(review), chance=chance)
    drawing.show(positions, moves, verdicts)
    drawing.fit(max(len(moves), 10))
    return drawing.ax


class ProgressDrawing:
    """The plot's artists, made once so that a live plot need only change their data."""

    def __init__(self, ax: Axes, *, shaded: bool, chance: bool) -> None:
        self.ax = ax
        self._piles = [self._line(pile.capitalize(), **LINES[pile]) for pile in PILES]
        self._score = self._line("", color=style.BLUE, marker="o", zorder=5)
        self._redeals = LineCollection([], colors=style.GREY, linewidths=0.7, zorder=1)
        ax.add_collection(self._redeals, autolim=False)
        self._grace = self._line(
            "Grace", color=style.ink(), marker="*", markersize=12, linestyle="none", zorder=6
        )
        redeal_key = Line2D([], [], color=style.GREY, marker="|", ms=12, ls="none", label="Redeal")
        keys: list[Artist] = [*self._piles, redeal_key, self._grace]
        self._chance = self._add_chance(keys) if chance else None
        self._shades = {verdict: self._add_shade(verdict, keys) for verdict in SHADES if shaded}
        ax.set(xlabel="Move", ylabel="Cards", ylim=(-1, TOP), yticks=range(0, 53, 13))
        ax.xaxis.set_major_locator(style.whole_numbers())
        style.grid(ax, "y")
        beside = style.BESIDE | {"bbox_to_anchor": (1.14 if chance else 1.01, 1)}
        ax.legend(handles=keys, fontsize="small", **beside)

    @property
    def changing(self) -> list[Artist]:
        """The artists that `show` changes, from the back to the front."""
        artists = [*self._shades.values(), self._redeals, *self._piles, self._score, self._grace]
        artists += [self._chance] if self._chance else []
        return sorted(artists, key=lambda artist: artist.get_zorder())

    def fit(self, moves: int) -> None:
        self.ax.set_xlim(-0.01 * moves, 1.02 * moves)

    def show(
        self, positions: Sequence[Position], moves: Sequence[Move], verdicts: Sequence[str]
    ) -> None:
        numbers = range(len(positions))
        by_pile = zip(*map(pile_sizes, positions), strict=True)
        for line, sizes in zip(self._piles, by_pile, strict=True):
            line.set_data(numbers, sizes)
        self._score.set_data([len(moves)], [positions[-1].score])
        numbered = list(enumerate(moves, start=1))
        redeals = [number for number, move in numbered if move.target == REDEAL.target]
        self._redeals.set_segments([[(number, -1), (number, TOP)] for number in redeals])
        graces = [number for number, move in numbered if is_grace(move)]
        self._grace.set_data(graces, [positions[number].score for number in graces])
        if self._chance:
            self._chance.set_data(numbers, [52 * _chance(each.view) for each in positions])
        for verdict, shade in self._shades.items():
            shade.set_verts(_bands(verdicts, verdict))

    def _line(self, label: str, **look: Any) -> Line2D:
        return self.ax.plot([], [], label=label, **look)[0]

    def _add_chance(self, keys: list[Artist]) -> Line2D:
        from ..players import CHANCE_LABEL

        scale: Any = (lambda cards: cards / 52, lambda share: share * 52)
        side = self.ax.secondary_yaxis("right", functions=scale)
        side.set_ticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
        side.set_ylabel(textwrap.fill(CHANCE_LABEL, 45), fontsize="small")
        line = self._line("Chance", color=style.ink(), linewidth=1.5, zorder=5)
        keys.append(line)
        return line

    def _add_shade(self, verdict: str, keys: list[Artist]) -> PolyCollection:
        label, colour, hatch = SHADES[verdict]
        look: dict[str, Any] = {
            "facecolor": to_rgba(colour, 0.14),
            "edgecolor": to_rgba(colour, 0.3),
            "hatch": hatch,
            "linewidth": 0,
        }
        shade = PolyCollection([], label=label, zorder=0, **look)
        self.ax.add_collection(shade, autolim=False)
        keys.append(Patch(label=label, **look))
        return shade


def _bands(verdicts: Sequence[str], wanted: str) -> list[list[tuple[float, float]]]:
    """A rectangle over each run of positions that have this verdict."""
    bands, left = [], -0.5
    for verdict, run in groupby(verdicts):
        right = left + len(list(run))
        if verdict == wanted:
            bands.append([(left, -1.0), (right, -1), (right, TOP), (left, TOP)])
        left = right
    return bands


@lru_cache(maxsize=4096)
def _chance(view: View) -> float:
    from ..players import chance

    return chance(view)
