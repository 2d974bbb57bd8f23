"""`mark`, which takes a class from its hand-ins to the files that a teacher needs."""

import math
from functools import partial
from pathlib import Path

from ...course.checker import CHECK_SECONDS
from ...execution.tracebacks import last_line
from ...execution.workers import say
from ...files import FilePath, read_text, write_atomically, write_new
from ..intake.hand_ins import HandIn
from ..intake.joining import open_hand_ins
from ..intake.roster import read_roster
from ..lessons.folder import find_lesson, lesson_folder
from ..output.ledger import GRADEBOOK, PROGRESS, Ledger
from ..runner.parent import MachineError, Runner
from .class_table import Marks, tabulate
from .decisions import BLANK_DECISIONS, DECISIONS, assignments, read_decisions
from .feedback_pages import feedback_zip
from .flags import flag_shared, flag_unproved
from .notebook_runs import NotebookRuns
from .one_student import Marked, mark_notebooks
from .played_exercises import mark_games

OUTPUTS = ("marks.csv", "feedback.zip", "report.html", GRADEBOOK, DECISIONS)


def mark(
    hand_ins: FilePath,
    lesson: int | FilePath,
    *,
    output: FilePath,
    roster: FilePath | None = None,
    column: str | None = None,
    time_limit: float = CHECK_SECONDS,
    n_jobs: int | None = -1,
    progress: bool = True,
    late_penalty: float | None = None,
) -> Marks:
    """Mark a lesson, and write gradebook.csv, marks.csv, feedback.zip and report.html.

    Run it again after an interrupt, for late work, or after editing decisions.csv. A grade that
    you gave yourself always stays.

    Args:
        hand_ins: Moodle's or Canvas's zip, that zip unpacked, a folder that holds a folder or a
            notebook for each student, or nbgrader's folder.
        lesson: The lesson's number, or the folder of a lesson of your own.
        output: The folder to write in. It is made if need be.
        roster: Moodle's grading worksheet, Canvas's gradebook or a class list.
        column: The assignment, in a gradebook that has several.
        time_limit: The seconds of CPU time that one exercise's check may take.
        n_jobs: How many hand-ins are marked at once, or -1 for one a core.
        progress: Whether to show a progress bar.
        late_penalty: The percentage of its mark that late work loses. Later runs remember it.

    Example:
        >>> from demon_widget import course
        >>> _ = course.write_solutions("hand-ins/ann")
        >>> marks = course.mark("hand-ins", 2, output="marked", progress=False)
        >>> marks.table[["student", "mark", "needs_a_look"]].values.tolist()
        [['ann', 8, True]]
    """
    if not 0 < time_limit < math.inf:
        raise ValueError("The time limit is a number of seconds above zero.")
    if not 0 <= (late_penalty or 0) <= 100:
        raise ValueError("The late penalty is a percentage, from 0 to 100.")
    folder, chosen = Path(output).expanduser(), find_lesson(lesson)
    table, feedback, report, *_ = files = [folder / name for name in OUTPUTS]
    students = None if roster is None else read_roster(roster)
    ledger = Ledger(files, f"Lesson {chosen.label}", chosen.points, students, column)
    # The ledger knows its lesson, but a teacher may have deleted the hidden folder that holds it.
    if table.is_file() and not any(n in read_text(table).split("\n")[0] for n in chosen.exercises):
        raise ValueError(f"{folder} holds the marks of another lesson: give another folder")
    decisions = list(read_decisions(folder, chosen))
    own_lesson = None if isinstance(lesson, int) else lesson_folder(lesson)
    runner = Runner(hand_ins, folder, roster, own_lesson)
    runs = NotebookRuns(chosen, time_limit, folder / PROGRESS, runner)
    assigned, done = assignments(decisions, students), {}
    with open_hand_ins(hand_ins, students, [folder, *files], chosen.name, assigned) as found:
        if not found.received:
            raise ValueError(f"There are no hand-ins in {hand_ins}.")
        write_new(folder, {DECISIONS: BLANK_DECISIONS})
        (folder / PROGRESS).mkdir(exist_ok=True)
        runs.try_solution()
        with runner.side_by_side(partial(_try, runs), found.received, n_jobs, progress) as finished:
            try:
                for hand_in, marked in finished:
                    # Not side by side, since a check takes over this process's output.
                    mark_games(marked, students)
                    marked.withhold_if_hindered()
                    done[hand_in] = marked
            except KeyboardInterrupt:
                say(f"Stopped at {len(done):,} of {len(found.received):,}. Run it again to go on.")
                raise
    everyone = [done[hand_in] for hand_in in found.received]
    everyone += [Marked(each, chosen, reason="Nothing was handed in") for each in found.absent]
    places = {student: n for n, student in enumerate(students.students if students else ())}
    everyone.sort(key=lambda each: places.get(each.hand_in.student, len(places)))
    if late_penalty is not None:
        ledger.memory["late_penalty"] = late_penalty
    _add_context(everyone, ledger)
    for decision in decisions:
        decision.apply(everyone)
    overruled = ledger.write({each.hand_in: each.mark for each in everyone})
    for marked in (each for each in everyone if each.hand_in in overruled):
        marked.teacher.grade, concern = overruled[marked.hand_in]
        marked.flag(concern)
    write_atomically(feedback, feedback_zip(everyone))
    marks = tabulate(chosen, everyone, found.strays)
    marks.remarks.extend(ledger.remarks + _remarks(everyone))
    marks.write_csv(table)
    marks.write_html(report)
    return marks


def _try(runs: NotebookRuns, hand_in: HandIn) -> Marked:
    try:
        return mark_notebooks(hand_in, runs)
    except OSError:
        raise
    except MachineError as error:
        return Marked(hand_in, runs.lesson, reason=f"{error}. It is tried again next time")
    except Exception as error:  # One student's fault must cost nobody else.
        return Marked(hand_in, runs.lesson, reason=f"Marking failed: {last_line(error)}")


def _add_context(everyone: list[Marked], ledger: Ledger) -> None:
    """What only the rest of the class, or the roster, can tell."""
    for marked in everyone:
        flag_unproved(marked)
        marked.late = ledger.lateness(marked.hand_in)
        marked.late_penalty = ledger.memory.get("late_penalty", 0)
        if doubt := marked.hand_in.doubt:
            marked.flags.insert(0, f"{doubt}, so the gradebook lacks this mark")
    flag_shared(everyone)


def _remarks(everyone: list[Marked]) -> list[str]:
    canvas = [each.hand_in for each in everyone if each.hand_in.system == "Canvas"]
    remarks = []
    if penalty := max(each.late_penalty if each.late else 0 for each in everyone):
        remarks.append(f"Late work loses {penalty:g}% of its mark, unless it has an extension.")
    if any(each.hand_in.doubt for each in everyone):
        remarks.append(f"To say whose a hand-in is, put its name and the student's in {DECISIONS}.")
    if any(each.group for each in canvas):
        remarks.append(
            "For a group, Canvas's zip holds one member's files, and only that member has the "
            f"mark. For each other member, put the group's name under hand-in in {DECISIONS}."
        )
    if any(each.student.name == each.student.id for each in canvas):
        remarks.append(
            "These hand-ins are anonymous, and Canvas imports no grade until they are posted. "
            "Type the marks into SpeedGrader; feedback.zip can be uploaded as it is."
        )
    return remarks
