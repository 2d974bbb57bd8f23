"""A tournament's marks: a point for each baseline that a student's best entry beat."""

from pathlib import Path

from ...analysis import write_csv
from ...analysis.tables import table_of
from ...files import write_atomically
from ...wording import listed
from ..intake.hand_ins import HandIn, HandIns
from ..output.gradebook import Gradebook
from .find_entries import Entry

HEADING = "Tournament"


def write_gradebook(
    file: Path, beaten: dict[Entry, int], found: HandIns, gradebook: Gradebook | None, heading: str
) -> list[str]:
    """Write the marks of the entries that could be loaded. Returns what the teacher should know."""
    marks: dict[HandIn, int | None] = dict.fromkeys([*found.received, *found.absent])
    for entry, count in beaten.items():
        marks[entry.hand_in] = max(count, marks[entry.hand_in] or 0)
    blank = [each.name for each in found.received if marks[each] is None]
    said = f"No entry could be played, so the mark is blank, for {listed(blank, None)}."
    remarks = [said] if blank else []
    if not gradebook:
        rows = [(each.name, each.student.number, mark) for each, mark in marks.items()]
        table = table_of(rows, ["student", "id", heading]).astype({heading: "Int64"})
        write_csv(table, file)
        return remarks
    joined = {each: mark for each, mark in marks.items() if not each.doubt}
    write_atomically(file, gradebook.text({each.student: mark for each, mark in joined.items()}))
    changes = {each.name: gradebook.remark_on(each.student, mark) for each, mark in joined.items()}
    remarks += [f"{name}: {change}." for name, change in changes.items() if change]
    return gradebook.remarks + gradebook.left_out(found.received) + remarks
