"""The tree of positions that a student's search expanded."""

from contextlib import suppress
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..wording import sentence
from . import style


def search(result: Any, ax: Axes | None = None) -> Axes:
    """A dot for each position that was expanded, joined to the one that led to it.

    Early expansions are dark and late ones light. The line that the search returned is marked.

    Args:
        result: What `course.run_search` returns.
        ax: The Axes to draw on. None makes a new figure.

    Example:
        >>> from demon_widget import course, plots
        >>> def look_once(start, expand):
        ...     expand(start)
        >>> ax = plots.search(course.run_search(look_once, course.puzzle("hold-1").position))
    """
    if not hasattr(result, "expanded"):
        raise TypeError(f"This needs what course.run_search gives, not a {type(result).__name__}.")
    ax = style.axes(ax)
    points = _lay_out(result.expanded)
    links = [(points[parent], points[each]) for each, parent in result.expanded.items() if parent]
    ax.add_collection(LineCollection(links, color=style.GREY, linewidth=0.5, zorder=1))
    depths, rows = ([point[axis] for point in points.values()] for axis in (0, 1))
    size = min(20, max(1, 4000 / (len(points) + 1)))
    ax.scatter(depths, rows, size, range(len(points)), linewidths=0, label="Expanded")
    if result.line:
        line, position = [points.get(result.start, (0, 0))], result.start
        with suppress(ValueError, TypeError):  # A student's line may hold anything.
            for move in result.line:
                position = position.play(move)
                line.append(points.get(position, (line[-1][0] + 1, line[-1][1])))
        label = "Winning line" if position.won else "Its line, which does not win"
        look: dict[str, Any] = {"color": style.VERMILION, "markevery": [-1], "ms": 12}
        drawn = ax.plot(*zip(*line, strict=True), "*-", label=label, **look)
        ax.legend(handles=drawn, **style.BELOW)
    ax.set(xlabel="Moves from the start", ylabel="Branches", title=sentence(repr(result))[:-1])
    ax.xaxis.set_major_locator(style.whole_numbers())
    ax.yaxis.set_major_locator(style.whole_numbers())
    return ax


def _lay_out(parents: dict[Any, Any]) -> dict[Any, tuple[int, float]]:
    """Each leaf has a row, and a position lies level with the middle of its leaves."""
    leaves = dict.fromkeys(parents, 0)
    for position, parent in reversed(parents.items()):
        leaves[position] = leaves[position] or 1
        if parent:
            leaves[parent] += leaves[position]
    points: dict[Any, tuple[int, float]] = {}
    free_row = {None: 0}
    for position, parent in parents.items():
        row = free_row[position] = free_row[parent]
        free_row[parent] += leaves[position]
        depth = points[parent][0] + 1 if parent else 0
        points[position] = depth, row + (leaves[position] + 1) / 2
    return points
