"""The plot of a player's record."""

from matplotlib.axes import Axes

from ..analysis.past_games import GamesGiven, read_record, streaks
from . import style

MARKERS = "osD^vP"


def history(games: GamesGiven, ax: Axes | None = None) -> Axes:
    """Each game's score, in order, for each set of rules. A streak is a run along the top.

    A win made with the solver's help is hollow.

    Args:
        games: An autosave folder, or a list of games or files.
        ax: The Axes to draw on. None makes a new figure.

    Example:
        >>> import demon_widget as demon
        >>> game = demon.Game(166)
        >>> game.play("4C-F")
        >>> ax = demon.plots.history([game])
    """
    record, _skipped = read_record(games)
    ax = style.axes(ax, (style.SIZE[0], max(style.SIZE[1], 0.5 * len(record) + 0.6)))
    lines, labels = [], []
    for number, (rules, played) in enumerate(record.items()):
        scores = [game.score for game in played]
        marker = MARKERS[number % len(MARKERS)]
        lines += ax.plot(
            range(1, len(scores) + 1), scores, marker=marker, linewidth=1, **style.series(number)
        )
        aided = [place for place, game in enumerate(played, start=1) if not game.unaided]
        if aided:
            paper, ink, top = ax.get_facecolor(), lines[-1].get_color(), [52] * len(aided)
            ax.scatter(aided, top, s=49, marker=marker, facecolor=paper, edgecolor=ink, zorder=3)
        streak, best_streak = streaks(played)
        labels.append(
            f"{rules}: won {scores.count(52):,} of {len(scores):,}\n"
            + (f"{len(aided):,} with the solver (hollow)\n" if aided else "")
            + f"streak {streak}, best {best_streak}"
        )
    ax.set(xlabel="Game", ylabel="Score", ylim=(-1, 55))
    ax.set_xlim(0.5, max([5, *map(len, record.values())]) + 0.5)
    ax.set_yticks(range(0, 53, 13), ["0", "13", "26", "39", "Won"])
    ax.xaxis.set_major_locator(style.whole_numbers())
    style.grid(ax, "y")
    style.legend(ax, lines, labels)
    style.say_if_empty(ax, len(record))
    return ax
