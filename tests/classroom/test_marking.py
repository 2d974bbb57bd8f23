"""An invented class with every odd hand-in, marked through Moodle's files and Canvas's."""

from types import SimpleNamespace

import nbformat
import pytest

from demon_widget import course

from .classroom import (
    ANSWERS,
    Pupil,
    canvas_files,
    canvas_gradebook,
    feedback_in,
    moodle_files,
    moodle_worksheet,
    records_of,
    rows_of,
    solved,
    write,
    zipped,
)
from .odd_hand_ins import CASES, FILE

CLASS = [
    Pupil("Pat", name, 100 + number, files if isinstance(files, dict) else {FILE: files})
    for number, (name, (files, *_)) in enumerate(CASES.items())
]
CLASS += [
    Pupil("Ann", "Lee", 201, {FILE: solved("x")}, late=True),
    Pupil("Ann", "Lee", 202, {FILE: solved("y").delete("count_red-answer")}),
    Pupil("=Zoë", "<b>李", 203, {FILE: solved("z")}),
]
MARKS = [mark for _, mark, *_ in CASES.values()] + [8, 7, 8]
STRANGER = Pupil("Not", "Enrolled", 300, {FILE: solved("zz")})


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    """Shared, so that the second system's run finds the notebooks marked."""
    return tmp_path_factory.mktemp("marked")


@pytest.fixture(scope="module", params=["Moodle", "Canvas"])
def run(request, tmp_path_factory, output):
    is_moodle = request.param == "Moodle"
    files = (moodle_files if is_moodle else canvas_files)([*CLASS, STRANGER])
    roster = (moodle_worksheet if is_moodle else canvas_gradebook)(CLASS)
    top = write(tmp_path_factory.mktemp("class"), {"all.zip": zipped(files), "roster.csv": roster})
    for earlier in ("gradebook.csv", ".progress/ledger.json"):
        (output / earlier).unlink(missing_ok=True)
    marks = course.mark(
        top / "all.zip",
        2,
        roster=top / "roster.csv",
        column=None if is_moodle else "lesson 2",
        output=output,
        progress=False,
    )
    return SimpleNamespace(
        is_moodle=is_moodle,
        marks=marks,
        roster=rows_of(top / "roster.csv"),
        gradebook=rows_of(output / "gradebook.csv"),
        records={int(record["id"]): record for record in records_of(output / "marks.csv")},
        report=(output / "report.html").read_text(encoding="utf-8"),
        feedback=feedback_in(output),
    )


def feedback_for(run, case):
    number = 100 + list(CASES).index(case)
    (page,) = (page for name, page in run.feedback.items() if f"_{number}_" in name)
    return page


@pytest.mark.parametrize("case", CASES)
def test_each_odd_hand_in_gets_the_right_mark(run, case):
    _, mark, needs_a_look, words = CASES[case]
    record = run.records[100 + list(CASES).index(case)]
    assert record["mark"] == ("" if mark is None else str(mark)), record["note"]
    assert record["needs_a_look"] == str(needs_a_look) and words in record["note"], record["note"]


def test_the_gradebook_is_the_roster_with_only_the_marks_added(run):
    first, column = (1, 4) if run.is_moodle else (3, 6)
    wanted = [row.copy() for row in run.roster]
    for row, mark in zip(wanted[first:], MARKS, strict=False):
        row[column] = "" if mark is None else str(mark)
    if run.is_moodle:
        assert run.gradebook[-1][1] == "'=Zoë <b>李"
        run.gradebook[-1][1] = wanted[-1][1]
    else:  # Its import would put the other assignments back as they were.
        wanted = [[*row[:5], row[column]] for row in wanted]
    assert run.gradebook == wanted


def test_marks_has_each_exercise_and_lateness(run):
    assert [run.records[202][name] for name in ANSWERS] == ["1", "1", "1", "0", "2", "2"]
    late = {number: record["late"] for number, record in run.records.items() if record["late"]}
    assert late == {201: "2 hours 5 mins late" if run.is_moodle else "late"}


def test_a_student_who_is_not_on_the_roster_is_marked_and_pointed_out(run):
    assert run.records[300]["mark"] == "8" and "not on the roster" in run.records[300]["note"]
    assert len(run.records) == len(CLASS) + 1
    assert "gradebook.csv leaves out 1 hand-in not matched to the roster." in run.marks.remarks


def test_feedback_is_named_as_the_system_wants(run):
    if run.is_moodle:
        page = run.feedback["Ann Lee_201_assignsubmission_file/feedback.html"]
    else:  # It reaches the student under this name, so it has to be a notebook.
        (cell,) = nbformat.reads(run.feedback[f"leeann_LATE_201_2010_{FILE}"], 4).cells
        page = cell.source
    assert "<b>8 of 8</b>" in page
    assert len(run.feedback) == len(CLASS)


def test_feedback_says_what_went_wrong_and_names_nobody_else(run):
    assert "count_red(" in feedback_for(run, "Wrong")
    assert "def next_rank(rank)" in feedback_for(run, "Syntax")
    assert "could not be marked" in feedback_for(run, "Cut")
    assert "OtherTwin" not in feedback_for(run, "Twin")


def test_feedback_quotes_no_line_of_a_solution_that_stood_in(run):
    page = feedback_for(run, "StandIn")
    assert "TypeError" in page and "rank + 1" not in page and "rank == 13" not in page


def test_marks_can_be_joined_to_another_lessons(run):
    heading, wanted = (
        ("email address", "u201@example.org") if run.is_moodle else ("student number", "002017")
    )
    assert run.records[201][heading] == wanted


def test_the_report_opens_with_who_needs_a_look_and_then_the_exercises(run):
    looks, exercises = run.report.split("<h2>")[1:3]
    assert looks.startswith("Who needs a look") and "Rebinds" in looks and "Clean" not in looks
    assert "next_rank(13) gave 14" in exercises


def test_those_who_may_have_lost_the_most_head_the_report(run):
    looks = run.report.split("<h2>")[1].lower()
    names = ["enrolled", "printed", "rebinds", "othertwin", "absent"]
    assert sorted(names, key=looks.index) == names


def test_names_stay_text(run):
    assert "<b>李" not in run.report + "".join(run.feedback.values())
    assert "&lt;b&gt;李" in run.report and not run.records[203]["student"].startswith("=")
