"""A class's marks: the table of them, and the teacher's report."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from matplotlib.figure import Figure
from pandas import DataFrame

from ...course.checker import NOT_DONE, PASSED
from ...course.exercise import Exercise
from ...course.lesson import Lesson
from ...files import FilePath, write_atomically
from ...plots import style
from ...wording import counted, listed, printable
from ..output.results import ClassTable, html_document, html_table, shown
from .one_student import Marked

# With spaces, so that no exercise can have one of these names.
ADDED = ("student number", "email address", "your grade")
MAX_MISTAKES = 5


@dataclass(frozen=True, repr=False, eq=False)
class Marks(ClassTable):
    """A row for each student. A `mark` is missing, not 0, where nothing could be marked."""

    _lesson: Lesson
    _everyone: list[Marked]

    title = "Marks"

    def _for_reading(self) -> DataFrame:
        table = self.table.drop(columns=["out_of", "needs_a_look", *ADDED]).astype(object)
        return table.mask(table.isna(), "")

    def _for_terminal(self) -> DataFrame:
        """Those who may have lost the most come first, and those who handed in nothing last."""
        looks = [marked for marked in self._everyone if marked.concerns]
        looks.sort(key=lambda m: (not m.hand_in.files, not m.hand_in.doubt, bool(m.score), m.mark))
        rows = [(m.hand_in.name, m.score or "blank", _sentences(m.concerns)) for m in looks]
        return DataFrame(rows, columns=["student", "mark", "note"])

    def _draw(self, figure: Figure) -> None:
        ax, exercises = style.axes(figure.subplots()), self._lesson.exercises
        passed = [(self.table[name] == each.points).sum() for name, each in exercises.items()]
        ax.bar([each.number for each in exercises.values()], passed, color=style.BLUE)
        ax.set(xlabel="Exercise", ylabel="Students who passed")
        ax.yaxis.set_major_locator(style.whole_numbers())

    def write_html(self, path: FilePath) -> None:
        """Write the report: who needs a look, how each exercise went, and everyone's marks."""
        exercises, marked = self._lesson.exercises, [m for m in self._everyone if m.exercises]
        looks = self._for_terminal().set_axis(["Student", "Mark", "Why"], axis="columns")
        why = "<p>A flag proves nothing, and changes no mark.</p>" + self._table_html(looks)
        body = [self._opening_html(), "<h2>Who needs a look</h2>"]
        body += [why if len(looks) else "<p>Nobody does.</p>", self._skipped_html()]
        if marked:
            rows = (_exercise_row(exercise, marked) for exercise in exercises.values())
            headings = "Exercise", "Passed", "What went wrong"
            body += ["<h2>How each exercise went</h2>", html_table(headings, rows)]
        numbers = {name: each.number for name, each in exercises.items()}
        body += ["<h2>Everyone</h2>", self._table_html(self._for_reading().rename(columns=numbers))]
        title = f"Marks for lesson {self._lesson.label}"
        write_atomically(path, html_document(title, "\n".join(body)))


def tabulate(lesson: Lesson, everyone: list[Marked], strays: dict[str, str]) -> Marks:
    columns = ["student", "id", "mark", "out_of", *lesson.exercises, "late", "needs_a_look", "note"]
    table = DataFrame(list(map(_row, everyone)), columns=[*columns, *ADDED])
    for name in ("mark", *lesson.exercises):
        points = table[name].astype("Float64")
        table[name] = points if (points % 1).any() else points.astype("Int64")
    marked, looks = table["mark"].count(), table["needs_a_look"].sum()
    said = f"Lesson {lesson.label}: {marked:,} of {counted(len(table), 'student')} marked"
    said += f", with a mean of {table['mark'].mean():.1f} of {lesson.points}" if marked else ""
    if absent := sum(not each.hand_in.files for each in everyone):
        said += f"; {absent:,} handed in nothing"
    said += f"; {looks:,} {'needs' if looks == 1 else 'need'} a look."
    return Marks(said, table, strays, lesson, everyone)


def _row(marked: Marked) -> tuple[Any, ...]:
    student, lesson, results = marked.hand_in.student, marked.lesson, marked.results
    note = _sentences(marked.concerns + marked.notes)
    points = [results[name].points if results else None for name in lesson.exercises]
    email = next((each for each in student.identifiers if "@" in each), "")
    number = next((each for each in student.identifiers if "@" not in each), "")
    late = marked.late + (" (extension)" if marked.late and marked.teacher.has_extension else "")
    rest = late, bool(marked.concerns), note, number, email, marked.teacher.grade
    return student.name, student.number, marked.mark, lesson.points, *points, *rest


def _sentences(said: list[str]) -> str:
    return printable(" ".join(t if t[-1] in ".?" else f"{t}." for t in dict.fromkeys(said)))


def _exercise_row(exercise: Exercise, everyone: list[Marked]) -> tuple[str, str, str]:
    mistakes = defaultdict(list)
    for marked in everyone:
        outcome, message, *_ = marked.results[exercise.name]
        if outcome != PASSED:
            mistakes["Not done." if outcome == NOT_DONE else message].append(marked.hand_in.name)
    commonest = sorted(mistakes.items(), key=lambda item: -len(item[1]))
    lines = [
        f"<b>{len(names)}:</b> {shown(said)} <small>{shown(listed(names))}</small>"
        for said, names in commonest[:MAX_MISTAKES]
    ]
    if rest := sum(len(names) for _, names in commonest[MAX_MISTAKES:]):
        lines.append(f"<b>{rest}:</b> Other mistakes, which are in their feedback.")
    passed = len(everyone) - sum(map(len, mistakes.values()))
    meter = f'<meter value="{passed}" max="{len(everyone)}"></meter> {passed} of {len(everyone)}'
    return shown(f"{exercise.number} {exercise.label}"), meter, "<br>".join(lines)
