"""A tournament's marks: a point for each baseline that a student's best entry clearly beat."""

from ...wording import listed
from ..intake.hand_ins import HandIn, HandIns
from ..output.gradebook import Gradebook
from ..output.ledger import Ledger
from .find_entries import Entry

HEADING = "Tournament"


def write_gradebook(
    beaten: dict[Entry, int], found: HandIns, gradebook: Gradebook, ledger: Ledger
) -> list[str]:
    """Write the marks of the entries that could be played. Returns what the teacher should know."""
    marks: dict[HandIn, int | None] = dict.fromkeys(found.received)
    for entry, count in beaten.items():
        marks[entry.hand_in] = max(count, marks[entry.hand_in] or 0)
    joined = {each.student: mark for each, mark in marks.items() if not each.doubt}
    remarks = []
    for student, theirs in ledger.write(gradebook, joined).items():
        ours = "blank" if (mark := joined.get(student)) is None else gradebook.grade(mark)
        remarks.append(f"{student.name}: The gradebook keeps your {theirs}, where ours is {ours}.")
    if blank := [each.name for each, mark in marks.items() if mark is None]:
        remarks.append(
            f"No entry could be played, so the mark is blank, for {listed(blank, None)}."
        )
    return gradebook.remarks + gradebook.left_out(found.received) + remarks
