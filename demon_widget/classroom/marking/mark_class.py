"""`mark`, which takes a class from its hand-ins to the files that a teacher needs."""

import math
from contextlib import closing
from pathlib import Path
from threading import Event

from ...course.checker import CHECK_SECONDS
from ...course.lesson import Lesson
from ...execution.tracebacks import last_line
from ...execution.workers import say, with_progress
from ...files import FilePath, read_text, write_atomically
from ..intake.hand_ins import HandIn, HandIns
from ..intake.joining import open_hand_ins
from ..intake.roster import Roster, read_roster
from ..lessons.folder import find_lesson, lesson_folder
from ..output.gradebook import Gradebook, check_output
from ..output.ledger import GRADEBOOK, PROGRESS, Ledger
from ..runner.child import MachineError, StoppedError, side_by_side
from .class_table import Marks, tabulate
from .decisions import DECISIONS, assignments, read_decisions, start_decisions
from .flags import flag_shared, flag_unproved
from .notebook_runs import NotebookRuns
from .one_student import Marked, mark_notebooks
from .played_exercises import mark_games
from .report_and_feedback import feedback_zip

OUTPUTS = (GRADEBOOK, "marks.csv", "feedback.zip", "report.html", DECISIONS)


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
    files, title = [folder / name for name in OUTPUTS], f"Lesson {chosen.label}"
    students = None if roster is None else read_roster(roster)
    gradebook = Gradebook(students, title, chosen.points, column) if students else None
    check_output(folder, files, students)
    ledger, decisions = Ledger(folder, title), read_decisions(folder, chosen)
    _require_same_lesson(files[1], chosen)
    private = [Path(each) for each in (hand_ins, folder, roster) if each]
    private += [] if isinstance(lesson, int) else [lesson_folder(lesson)]
    assigned = assignments(decisions, students)
    with open_hand_ins(hand_ins, students, [folder, *files], chosen.name, assigned) as found:
        if not found.received:
            raise ValueError(f"There are no hand-ins in {hand_ins}.")
        (folder / PROGRESS).mkdir(parents=True, exist_ok=True)
        runs = NotebookRuns(chosen, time_limit, folder / PROGRESS, private)
        everyone = _mark_all(found, runs, students, n_jobs, progress)
    gradebook = gradebook or Gradebook.listing(
        (m.hand_in for m in everyone), column or title, chosen.points
    )
    if late_penalty is not None:
        ledger.kept["late_penalty"] = late_penalty
    _add_context(everyone, gradebook, ledger.kept.get("late_penalty", 0))
    for decision in decisions:
        decision.apply(everyone)
    _write_gradebook(everyone, gradebook, ledger)
    remarks = gradebook.remarks + gradebook.left_out(found.received) + _remarks(everyone)
    marks = Marks(tabulate(chosen, everyone), found.strays, chosen, everyone, remarks=remarks)
    marks.write_csv(files[1])
    write_atomically(files[2], feedback_zip(everyone))
    marks.write_html(files[3])
    start_decisions(folder)
    return marks


def _require_same_lesson(marks: Path, lesson: Lesson) -> None:
    """Even if the folder's ledger has been deleted."""
    if marks.is_file() and not any(
        name in read_text(marks).partition("\n")[0] for name in lesson.exercises
    ):
        raise ValueError(f"{marks.parent} holds the marks of another lesson: give another folder")


def _mark_all(
    found: HandIns, runs: NotebookRuns, roster: Roster | None, n_jobs: int | None, progress: bool
) -> list[Marked]:
    """In the roster's order, followed by those who are not on it."""

    def work(hand_in: HandIn, stop: Event) -> Marked:
        try:
            return mark_notebooks(hand_in, runs, stop)
        except (StoppedError, OSError):
            raise
        except MachineError as error:
            return Marked(hand_in, runs.lesson, reason=f"{error}. It is tried again next time")
        except Exception as error:  # One student's fault must cost nobody else.
            return Marked(hand_in, runs.lesson, reason=f"Marking failed: {last_line(error)}")

    done = {}
    runs.try_solution()
    with closing(side_by_side(work, found.received, n_jobs)) as finished:
        try:
            for hand_in, marked in with_progress(
                finished, len(found.received), "hand-in", progress
            ):
                # Not in `work`, since a check takes over this process's output while it runs.
                mark_games(marked, roster)
                marked.withhold_if_hindered()
                done[hand_in] = marked
        except KeyboardInterrupt:
            say(f"Stopped at {len(done):,} of {len(found.received):,}. Run it again to go on.")
            raise
    everyone = [done[hand_in] for hand_in in found.received]
    everyone += [Marked(each, runs.lesson, reason="Nothing was handed in") for each in found.absent]
    places = {student: place for place, student in enumerate(roster.students if roster else ())}
    return sorted(everyone, key=lambda each: places.get(each.hand_in.student, len(places)))


def _add_context(everyone: list[Marked], gradebook: Gradebook, late_penalty: float) -> None:
    """What only the rest of the class, or the roster, can tell."""
    for marked in everyone:
        hand_in = marked.hand_in
        flag_unproved(marked)
        marked.late = "late" if hand_in.late else ""
        if hand_in.doubt:
            marked.flags.insert(0, f"{hand_in.doubt}, so the gradebook lacks this mark")
        elif hand_in.files:
            marked.late = gradebook.lateness(hand_in.student) or marked.late
        marked.penalty = late_penalty if marked.late else 0
    flag_shared(everyone)


def _write_gradebook(everyone: list[Marked], gradebook: Gradebook, ledger: Ledger) -> None:
    joined = {each.hand_in.student: each for each in everyone if not each.hand_in.doubt}
    teachers = ledger.write(gradebook, {student: each.mark for student, each in joined.items()})
    for student, marked in joined.items():
        ours = "" if marked.mark is None else gradebook.grade(marked.mark)
        theirs = teachers.get(student)
        if theirs and (not ours or gradebook.value(theirs) != gradebook.value(ours)):
            marked.teachers_grade = theirs
            marked.flag(
                f"The gradebook keeps your {theirs}" + (f", where ours is {ours}" if ours else "")
            )
        elif ours and gradebook.is_locked(student):
            marked.flag("Moodle has locked this grade, and will not import it")


def _remarks(everyone: list[Marked]) -> list[str]:
    canvas = [each.hand_in for each in everyone if each.hand_in.system == "Canvas"]
    penalty = max(each.penalty for each in everyone)
    remarks = {
        f"Late work loses {penalty:g}% of its mark, unless it has an extension.": penalty,
        f"To say whose a hand-in is, put its name and the student's in {DECISIONS}.": any(
            each.hand_in.doubt for each in everyone
        ),
        "For a group, Canvas's zip holds one member's files, and only that member has the mark. "
        f"For each other member, put the group's name under hand-in in {DECISIONS}.": any(
            each.group for each in canvas
        ),
        "These hand-ins are anonymous, and Canvas imports no grade until they are posted. "
        "Type the marks into SpeedGrader; feedback.zip can be uploaded as it is.": any(
            each.student.name == each.student.id for each in canvas
        ),
    }
    return [remark for remark, applies in remarks.items() if applies]
