"""A class's marks: the table of them, and the report."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ...analysis.tables import table_of
from ...course.lesson import Lesson
from ...files import FilePath, write_atomically
from ...wording import counted, printable
from ..output.results import ClassTable, html_document
from .one_student import Marked
from .report_and_feedback import how_it_went, needs_a_look

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

# With spaces, so that no exercise can have one of these names.
ADDED = ("student number", "email address", "your grade")


@dataclass(frozen=True, repr=False, eq=False)
class Marks(ClassTable):
    """A row for each student. A `mark` is missing, not 0, where nothing could be marked."""

    _lesson: Lesson
    _everyone: list[Marked]

    title = "Marks"

    @property
    def headline(self) -> str:
        table, absent = self.table, sum(not each.hand_in.files for each in self._everyone)
        marked, looks = table["mark"].count(), table["needs_a_look"].sum()
        mean = f", with a mean of {table['mark'].mean():.1f} of {self._lesson.points}"
        parts = [f"{marked:,} of {counted(len(table), 'student')} marked{mean if marked else ''}"]
        if absent:
            parts.append(f"{absent:,} handed in nothing")
        parts += [f"{looks:,} {'needs' if looks == 1 else 'need'} a look"]
        return f"Lesson {self._lesson.label}: {'; '.join(parts)}."

    def _for_reading(self) -> DataFrame:
        table = self.table.drop(columns=["out_of", "needs_a_look", *ADDED]).astype(object)
        return table.mask(table.isna(), "")

    def _for_terminal(self) -> DataFrame:
        table = self._for_reading().assign(student=[each.hand_in.name for each in self._everyone])
        return table[self.table["needs_a_look"]][["student", "mark", "note"]]

    def _draw(self, figure: Figure) -> None:
        from ...plots import style

        ax = style.axes(figure.subplots())
        exercises = self._lesson.exercises
        passed = [(self.table[name] == each.points).sum() for name, each in exercises.items()]
        ax.bar([each.number for each in exercises.values()], passed, color=style.BLUE)
        ax.set(xlabel="Exercise", ylabel="Students who passed")
        ax.yaxis.set_major_locator(style.whole_numbers())

    def write_html(self, path: FilePath) -> None:
        """Write the report: who needs a look, how each exercise went, and everyone's marks."""
        body = [
            self._opening_html(),
            needs_a_look(self._everyone),
            self._skipped_html(),
            how_it_went(self._lesson.exercises.values(), self._everyone),
            "<h2>Everyone</h2>",
            self._table_html(self._for_reading().rename(columns=self._numbers)),
        ]
        write_atomically(
            path, html_document(f"Marks for lesson {self._lesson.label}", "\n".join(body))
        )

    @property
    def _numbers(self) -> dict[str, str]:
        return {name: each.number for name, each in self._lesson.exercises.items()}


def tabulate(lesson: Lesson, everyone: list[Marked]) -> DataFrame:
    columns = ["student", "id", "mark", "out_of", *lesson.exercises, "late", "needs_a_look", "note"]
    table = table_of(map(_row, everyone), [*columns, *ADDED])
    for name in ("mark", *lesson.exercises):
        points = table[name].astype("Float64")
        table[name] = points if (points % 1).any() else points.astype("Int64")
    return table


def _row(marked: Marked) -> tuple[Any, ...]:
    student, lesson = marked.hand_in.student, marked.lesson
    said = dict.fromkeys(filter(None, [marked.reason, *marked.flags, *marked.notes]))
    note = printable(" ".join(text if text[-1] in ".?" else f"{text}." for text in said))
    points = marked.mark, lesson.points, *map(marked.points, lesson.exercises)
    needs_a_look = bool(marked.reason or marked.flags)
    email, number = (
        next((each for each in student.identifiers if ("@" in each) == is_email), "")
        for is_email in (True, False)
    )
    late = f"{marked.late} (extension)" if marked.late and marked.has_extension else marked.late
    added = number, email, marked.teachers_grade
    return student.name, student.number, *points, late, needs_a_look, note, *added
