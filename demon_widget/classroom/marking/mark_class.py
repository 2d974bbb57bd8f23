"""`mark`, which takes a class from its hand-ins to the four files that a teacher needs."""

import math
from contextlib import closing
from pathlib import Path
from threading import Event

from ...analysis import write_csv
from ...course.checker import CHECK_SECONDS
from ...execution.tracebacks import last_line
from ...execution.workers import say, with_progress
from ...files import FilePath, write_atomically
from ..intake.hand_ins import HandIn, HandIns, open_hand_ins
from ..intake.roster import Roster, read_roster
from ..lessons.folder import find_lesson
from ..output.gradebook import Gradebook, check_output
from ..runner.child import StoppedError, side_by_side
from .class_table import Marks, tabulate
from .flags import flag_shared, flag_unproved
from .notebook_runs import Runner
from .one_student import Marked, mark_notebooks
from .played_exercises import mark_games
from .report_and_feedback import feedback_zip

OUTPUTS = ("gradebook.csv", "marks.csv", "feedback.zip", "report.html")
PROGRESS = ".progress"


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
) -> Marks:
    """Mark a lesson, and write gradebook.csv, marks.csv, feedback.zip and report.html.

    Students' code runs with your own rights: this is no security sandbox. After an interrupt, the
    same call goes on from where it stopped.

    Args:
        hand_ins: Moodle's or Canvas's zip, that zip unpacked, a folder that holds a folder or a
            notebook for each student, or nbgrader's folder.
        lesson: The lesson's number, or the folder of a lesson of your own.
        output: The folder to write in. It is made if need be.
        roster: Moodle's grading worksheet, Canvas's gradebook or a class list.
        column: The assignment, in a gradebook that has several.
        time_limit: The seconds that one exercise's check may take.
        n_jobs: How many hand-ins are marked at once, or -1 for one a core.
        progress: Whether to show a progress bar.

    Example:
        >>> from demon_widget import course
        >>> _ = course.write_solutions("hand-ins/ann")
        >>> marks = course.mark("hand-ins", 2, output="marked", progress=False)
        >>> marks.table[["student", "mark", "needs_a_look"]].values.tolist()
        [['ann', 8, True]]
    """
    if not 0 < time_limit < math.inf:
        raise ValueError("The time limit is a number of seconds above zero.")
    folder, chosen = Path(output).expanduser(), find_lesson(lesson)
    files = [folder / name for name in OUTPUTS]
    students = None if roster is None else read_roster(roster)
    title = f"Lesson {chosen.label}"
    gradebook = Gradebook(students, title, chosen.points, column) if students else None
    check_output(folder, files, students)
    with open_hand_ins(hand_ins, students, leave_out=[folder, *files], lesson=chosen.name) as found:
        if not found.received:
            raise ValueError(f"There are no hand-ins in {hand_ins}.")
        (folder / PROGRESS).mkdir(parents=True, exist_ok=True)
        runner = Runner(chosen, time_limit, folder / PROGRESS)
        everyone = _mark_all(found, runner, students, n_jobs, progress)
    _add_context(everyone, gradebook)
    remarks = gradebook.remarks + gradebook.left_out(found.received) if gradebook else []
    marks = Marks(tabulate(chosen, everyone), found.strays, chosen, everyone, remarks=remarks)
    if gradebook:
        joined = {each.hand_in.student: each.mark for each in everyone if not each.hand_in.doubt}
        write_atomically(files[0], gradebook.text(joined))
    else:
        heading = {"mark": column or title}
        write_csv(marks.table[["student", "id", "mark"]].rename(columns=heading), files[0])
    marks.write_csv(files[1])
    write_atomically(files[2], feedback_zip(everyone))
    marks.write_html(files[3])
    return marks


def _mark_all(
    found: HandIns, runner: Runner, roster: Roster | None, n_jobs: int | None, progress: bool
) -> list[Marked]:
    """In the roster's order, followed by those who are not on it."""

    def work(hand_in: HandIn, stop: Event) -> Marked:
        try:
            return mark_notebooks(hand_in, runner, stop)
        except (StoppedError, OSError):
            raise
        except Exception as error:  # One student's fault must cost nobody else.
            return Marked(hand_in, runner.lesson, reason=f"Marking failed: {last_line(error)}")

    done = {}
    runner.try_solution()
    with closing(side_by_side(work, found.received, n_jobs)) as finished:
        try:
            for hand_in, marked in with_progress(
                finished, len(found.received), "hand-in", progress
            ):
                # Not in `work`, since a check takes over this process's output while it runs.
                mark_games(marked, roster)
                done[hand_in] = marked
        except KeyboardInterrupt:
            say(f"Stopped at {len(done):,} of {len(found.received):,}. Run it again to go on.")
            raise
    everyone = [done[hand_in] for hand_in in found.received]
    everyone += [
        Marked(each, runner.lesson, reason="Nothing was handed in") for each in found.absent
    ]
    places = {student: place for place, student in enumerate(roster.students if roster else ())}
    return sorted(everyone, key=lambda each: places.get(each.hand_in.student, len(places)))


def _add_context(everyone: list[Marked], gradebook: Gradebook | None) -> None:
    """What only the rest of the class, or the roster, can tell."""
    for marked in everyone:
        hand_in = marked.hand_in
        flag_unproved(marked)
        marked.late = "late" if hand_in.late else ""
        if hand_in.doubt:
            marked.flags.insert(0, f"{hand_in.doubt}, so the gradebook lacks this mark")
        elif gradebook:
            marked.late = gradebook.lateness(hand_in.student) or marked.late
            if remark := gradebook.remark_on(hand_in.student, marked.mark):
                marked.flag(remark)
    flag_shared(everyone)
