"""A class report: every saved game and result code that was handed in, replayed."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure
from pandas import DataFrame

from ..course.endgames import puzzles
from ..files import FilePath
from ..plots import style
from ..wording import counted
from .intake.class_games import ClassReader, Save, without_repeats
from .intake.roster import read_roster
from .lessons.folder import find_lesson
from .output.results import ClassTable

COLUMNS = "student rules deal status score moves hints solutions undos file note"
PUZZLE = "puzzle "


@dataclass(frozen=True, repr=False, eq=False)
class Report(ClassTable):
    """A row for each game."""

    title = "Class report"

    def _draw(self, figure: Figure) -> None:
        # A puzzle starts with most of its cards up, so its score says little.
        deals = self.table[[not str(deal).startswith(PUZZLE) for deal in self.table["deal"]]]
        games = deals if len(deals) else self.table
        figure.set_size_inches(10, 3.4)
        left_out = " (puzzles left out)" if len(games) < len(self.table) else ""
        figure.suptitle(counted(len(games), "game") + left_out)
        scores, hints, undos = (style.axes(ax) for ax in figure.subplots(1, 3))
        scores.hist(games["score"], bins=[edge + 0.5 for edge in range(0, 53, 4)], rwidth=0.9)
        scores.set(xlabel="Score (52 wins)", ylabel="Games", xticks=range(0, 53, 13))
        scores.yaxis.set_major_locator(style.whole_numbers())
        style.say_if_empty(scores, len(games))
        looked = games["solutions"] > 0
        kinds = [(~looked, "o", style.BLUE, "No solution")]
        kinds += [(looked, "x", style.VERMILION, "Solution")]
        for ax, help_used in ((hints, "hints"), (undos, "undos")):
            for chosen, marker, colour, name in kinds:
                points = games[chosen][help_used], games[chosen]["score"]
                ax.scatter(*points, marker=marker, color=colour, alpha=0.6, label=f"{name} shown")
            ax.set(xlabel=f"{help_used.capitalize()} used", ylabel="Score", yticks=range(0, 53, 13))
            ax.set_ylim(0, 55)
            ax.xaxis.set_major_locator(style.whole_numbers())
        undos.legend(**style.BESIDE)


def class_report(
    folder: FilePath, *, roster: FilePath | None = None, lesson: int | FilePath | None = None
) -> Report:
    """Replay every game that a class handed in, as a file, in a notebook or as a result code.

    A game's student is whoever Moodle, Canvas, nbgrader or the roster says handed it in. Failing
    those, it is the `player` saved in it, or else the name in its row of a form, or its
    sub-folder's or its file's name.

    Args:
        folder: The games, in any folder or zip that `mark` takes; or codes, as `pool` takes them.
        roster: A roster such as `mark` takes, which gives the students their names.
        lesson: The folder of a lesson of your own, so that its puzzles are given by title.

    Example:
        >>> import demon_widget as demon
        >>> board = demon.DemonWidget(166, autosave="class/ann")
        >>> board.play("4C-F")
        >>> demon.course.class_report("class").headline
        '1 game by 1 student, 0 won; 0 files skipped.'
    """
    set_as_puzzles = [] if lesson is None else find_lesson(lesson).exercises.values()
    students = None if roster is None else read_roster(roster)
    games = ClassReader(folder, students).read()
    saves, repeats = without_repeats(games.saves)
    left_out = games.skipped + [(s.place, f"It is the same game as {k.place}") for s, k in repeats]
    skipped: dict[str, str] = {}
    for place, reason in sorted(left_out, key=lambda each: each[0].order):
        # One line of a chat may hold several codes.
        skipped[str(place)] = "; ".join(filter(None, (skipped.get(str(place)), reason)))
    holders = Counter(save.game.id for save in saves)
    puzzle_names = {each.position: PUZZLE + each.name for each in puzzles()}
    puzzle_names |= {e.goal.start: PUZZLE + e.label for e in set_as_puzzles if e.goal}
    rows = [_row(s, puzzle_names.get(s.game.start), holders[s.game.id] - 1) for s in saves]
    rows.sort(key=lambda row: (row[0].casefold(), row[-2]))
    named, found = {row[0] for row in rows}, games.hand_ins
    found.absent = [each for each in found.absent if each.name not in named]
    found.received = [each for each in found.received if each.name in named]
    table, codes = DataFrame(rows, columns=COLUMNS.split()), sum(bool(p.spot) for p, _ in left_out)
    headline = f"{counted(len(rows), 'game')} by {counted(len(named), 'student')}, "
    headline += f"{sum(table['status'] == 'won'):,} won; {counted(len(left_out) - codes, 'file')}"
    headline += f" and {counted(codes, 'code')} skipped." if codes else " skipped."
    return Report(headline, table, skipped, remarks=found.remarks())


def _row(save: Save, puzzle: str | None, sharers: int) -> tuple[Any, ...]:
    game, notes = save.game, []
    if sharers:
        notes.append(f"{counted(sharers, 'other student')} handed in this same saved game")
    best = game.position
    if game.furthest.score > game.score:
        best = game.furthest
        notes.append(f"since gone back to a score of {game.score}")
    deal = puzzle or ("a position" if game.deal is None else game.deal)
    used = game.hints_used, game.solutions_used, game.undos_used
    outcome = best.status, best.score, len(game.moves)
    return save.student, game.rules.name, deal, *outcome, *used, str(save.place), "; ".join(notes)
