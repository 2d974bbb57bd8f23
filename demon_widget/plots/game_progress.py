"""The plot of one game: a line for each pile, move by move."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..analysis.game_stats import PILES, is_grace, pile_sizes, story
from ..model import REDEAL, Game, Move, Position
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
    "unwinnable": ("Lost", style.VERMILION, "////"),
    "unknown": ("Unknown", style.GREY, "...."),
}
BOTTOM, RIBBON, TOP = -1, 54, 57


def progress(
    game: Game, ax: Axes | None = None, *, review: Review | bool | None = None, chance: bool = False
) -> Axes:
    """The cards in each pile after each move, with the redeals and the grace marked.

    Args:
        game: A game, or a board.
        ax: The Axes to draw on. None makes a new figure.
        review: Shades the moves as winnable, lost or unknown. Give the game's review, or True to
            make one.
        chance: Adds the fair estimate of the chance of winning, which takes a moment a move.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> ax = demon.plots.progress(game)
        >>> ax.figure.savefig("progress.png")
    """
    positions, moves = story(game)
    if review is True:
        from .. import solver

        review = solver.review(getattr(game, "game", game))
    if review and len(review.verdicts) != len(positions):
        raise ValueError("This review is of other moves: review the game again.")
    ax = style.axes(ax)
    keys = [*_draw_piles(ax, positions), *_mark_events(ax, positions, moves)]
    if chance:
        keys.append(_draw_chance(ax, positions))
    if review:
        keys += [_shade(ax, review.verdicts, verdict) for verdict in SHADES]
    span = max(len(moves), 10)
    ax.set(xlabel="Move", xlim=(-0.01 * span, 1.02 * span))
    ax.set(ylabel="Cards", ylim=(BOTTOM, TOP), yticks=range(0, 53, 13))
    ax.xaxis.set_major_locator(style.whole_numbers())
    style.grid(ax, "y")
    beside: dict[str, Any] = {**style.BESIDE, "bbox_to_anchor": (1.16 if chance else 1.01, 1)}
    ax.legend(handles=keys, fontsize="small", **beside)
    return ax


def _draw_piles(ax: Axes, positions: Sequence[Position]) -> list[Artist]:
    lines: list[Artist] = []
    for pile, sizes in zip(PILES, zip(*map(pile_sizes, positions), strict=True), strict=True):
        look = LINES[pile]
        lines += ax.plot(sizes, label=pile.capitalize(), **look)
        # Before the first move, these dots are all there is to see.
        ax.scatter(len(sizes) - 1, sizes[-1], 12 * look["linewidth"], look["color"], zorder=5)
    return lines


def _mark_events(ax: Axes, positions: Sequence[Position], moves: Sequence[Move]) -> list[Artist]:
    redeals = [number for number, move in enumerate(moves, start=1) if move == REDEAL]
    ax.vlines(redeals, BOTTOM, TOP, style.GREY, label="Redeal", linewidth=0.7, alpha=0.6, zorder=1)
    keys: list[Artist] = [
        Line2D([], [], color=style.GREY, marker="|", ms=12, ls="", label="Redeal")
    ]
    if positions[0].grace_left:
        graces = [number for number, move in enumerate(moves, start=1) if is_grace(move)]
        scores = [positions[number].score for number in graces]
        keys += ax.plot(graces, scores, "*", color=style.ink(), ms=12, label="Grace", zorder=6)
    return keys


def _draw_chance(ax: Axes, positions: Sequence[Position]) -> Artist:
    from ..players import CHANCE_LABEL, chance

    scale: Any = (lambda cards: cards / 52, lambda share: share * 52)
    side = ax.secondary_yaxis("right", functions=scale)
    side.set_ticks([0, 0.25, 0.5, 0.75, 1], ["0%", "25%", "50%", "75%", "100%"])
    side.set_ylabel(textwrap.fill(CHANCE_LABEL, 45), fontsize="small")
    heights = [52 * chance(position.view) for position in positions]
    return ax.plot(heights, label="Chance", color=style.ink(), linewidth=1.5, zorder=5)[0]


def _shade(ax: Axes, verdicts: Sequence[str], wanted: str) -> Artist:
    """A faint tint behind the lines, and above them a bold ribbon that needs no colour."""
    label, colour, hatch = SHADES[wanted]
    spans, left = [], -0.5
    for verdict, run in groupby(verdicts):
        width = len(list(run))
        if verdict == wanted:
            spans.append((left, width))
        left += width
    look: dict[str, Any] = {"facecolor": colour, "edgecolor": "white", "linewidth": 0}
    ax.broken_barh(spans, (BOTTOM, TOP - BOTTOM), alpha=0.12, zorder=0, **look)
    return ax.broken_barh(spans, (RIBBON, TOP - RIBBON), label=label, hatch=hatch, zorder=2, **look)
