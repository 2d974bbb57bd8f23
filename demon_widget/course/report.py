"""A class report: every saved game in a folder, replayed."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..analysis import read_games
from ..analysis.tables import table_of
from ..model import Game
from ..model.files import FilePath
from .exercises.lesson1 import furthest_position
from .notebooks import lesson_sources
from .puzzle_book import puzzles
from .sheets import Sheet, counted, printable
from .submissions import label, owner, tidy_name

if TYPE_CHECKING:
    from matplotlib.figure import Figure

COLUMNS = "student rules deal status score moves hints solutions undos file note"
PUZZLE = "puzzle "


class Report(Sheet):
    """A row for each saved game."""

    title = "Class report"

    @property
    def headline(self) -> str:
        students, won = self.table["student"].nunique(), (self.table["status"] == "won").sum()
        return (
            f"{counted(len(self.table), 'game')} by {counted(students, 'student')}, "
            f"{won:,} won; {counted(len(self.skipped), 'file')} skipped."
        )

    def _draw(self, figure: Figure) -> None:
        from ..plots import style

        # A puzzle starts with most of its cards up, so its score says little.
        deals = self.table[[not str(deal).startswith(PUZZLE) for deal in self.table["deal"]]]
        games = deals if len(deals) else self.table
        figure.set_size_inches(10, 3.4)
        figure.suptitle(
            counted(len(games), "game") + " (puzzles left out)" * (len(games) < len(self.table))
        )
        scores, hints, undos = (style.axes(ax) for ax in figure.subplots(1, 3))
        scores.hist(games["score"], bins=[edge + 0.5 for edge in range(0, 53, 4)], rwidth=0.9)
        scores.set(xlabel="Score (52 wins)", ylabel="Games", xticks=range(0, 53, 13))
        scores.yaxis.set_major_locator(style.whole_numbers())
        style.say_if_empty(scores, len(games))
        looked = games["solutions"] > 0
        kinds = (
            (~looked, "o", style.BLUE, "No solution"),
            (looked, "x", style.VERMILION, "Solution"),
        )
        for ax, help_used in ((hints, "hints"), (undos, "undos")):
            for chosen, marker, colour, name in kinds:
                points = games[chosen][help_used], games[chosen]["score"]
                ax.scatter(*points, marker=marker, color=colour, alpha=0.6, label=f"{name} shown")
            ax.set(xlabel=f"{help_used.capitalize()} used", ylabel="Score", yticks=range(0, 53, 13))
            ax.set_ylim(0, 55)
            ax.xaxis.set_major_locator(style.whole_numbers())
        undos.legend(**style.BESIDE)


def class_report(folder: FilePath) -> Report:
    """Replay every saved game in a folder and its sub-folders. Other files are listed as skipped.

    A game's student is the `player` saved in it, or else its sub-folder's or its file's name. In
    nbgrader's `submitted` folder it is always the sub-folder's.
    """
    top, lessons = Path(folder).expanduser(), lesson_sources()
    games, unread = read_games(top)
    by_id: dict[str, dict[str, tuple[Path, Game]]] = {}
    skipped = {}
    for path, reason in unread.items():
        relative = path.relative_to(top)
        if not (path.parent.name in lessons and path.stem in (path.parent.name, "timestamp")):
            skipped[label(relative)] = printable(reason)
    for path, game in sorted(games.items(), key=lambda item: -_effort(item[1])):
        relative = path.relative_to(top)
        is_submitted = any(part in lessons for part in relative.parts[1:2])
        student = owner(relative) if is_submitted else tidy_name(game.player) or owner(relative)
        kept, _ = by_id.setdefault(game.id, {}).setdefault(student, (relative, game))
        if kept != relative:
            skipped[label(relative)] = f"It is the same game as {label(kept)}"
    puzzle_names = {each.position: PUZZLE + each.name for each in puzzles()}
    rows = [
        _row(student, game, path, puzzle_names.get(game.start), sharers=len(holders) - 1)
        for holders in by_id.values()
        for student, (path, game) in holders.items()
    ]
    rows.sort(key=lambda row: (row[0].casefold(), row[-2]))
    return Report(table_of(rows, COLUMNS.split()), dict(sorted(skipped.items())))


def _effort(game: Game) -> int:
    """Of two saves of one game, the later has more of this."""
    return len(game.moves) + game.undos_used + game.hints_used + game.solutions_used


def _row(student: str, game: Game, path: Path, puzzle: str | None, sharers: int) -> tuple[Any, ...]:
    notes = []
    if sharers:
        notes.append(f"{counted(sharers, 'other student')} handed in this same saved game")
    furthest = furthest_position(game)
    if furthest.score > game.score:
        notes.append(f"rewound from a score of {furthest.score}")
    deal = puzzle or ("a position" if game.deal is None else game.deal)
    used = game.hints_used, game.solutions_used, game.undos_used
    outcome = game.status, game.score, len(game.moves)
    return student, game.rules.name, deal, *outcome, *used, label(path), "; ".join(notes)
