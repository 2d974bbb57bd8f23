"""The table of a class's own deals."""

from collections import Counter

from pandas import DataFrame

from ..course.personal import deal_for, student_key
from ..execution.workers import say
from ..files import FilePath
from ..names import whole
from .intake.roster import Student, read_roster


def own_deals(names: list[str], roster: FilePath | None, rules: str) -> DataFrame:
    """With numbers on the roster, `types` is what each student should put in lesson 1.

    That is their name, unless another has it too: then it is their number.
    """
    students = [Student(whole(name.strip())) for name in names]
    students += read_roster(roster).students if roster else []
    namesakes = Counter(student_key(student.name) for student in students)
    rows = []
    for student in students:
        is_shared = namesakes[student_key(student.name)] > 1
        number = next(iter(student.identifiers), student.id)
        if is_shared and not number and student.line:
            say(f"{student.name}, on line {student.line}, shares a deal: add a column of numbers.")
        typed = number if is_shared and number else student.name
        rows.append((student.name, deal_for(typed, rules), student.number, typed))
    table = DataFrame(rows, columns=["student", "deal", "id", "types"])
    return table if any(table["id"]) else table[["student", "deal"]]
