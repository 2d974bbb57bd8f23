"""`demon new-lesson` and `demon check-lesson`. Every mistake in a lesson names its place."""

import sys
from pathlib import Path

import pytest

import demon_widget
from demon_widget import course
from demon_widget.classroom.lessons import vetting
from demon_widget.course.exercise import Goal

from ..course.own_lesson import FILES, write_lesson

pytestmark = pytest.mark.slow

TEXT, CHECKS, KEPT = FILES
CHECK = 'course.check("hand_size", hand_size)'
SOLUTION = "return sum(len(column) for column in position.columns)"
CASE = 'Attempt(function).expect(start(1), gives=4, hint="Look at all four columns.")'
LOST = 'demon_widget.course.puzzle("hold-1").position.play("QH-F")'
PUZZLE = 'exercises.puzzle("3", "first_step", 166, title="A first step", goal=2'
# Python 3.10 puts an error in a decorator on the line of the `def` below it.
DEF = sys.version_info < (3, 11)
MISTAKES = {
    "a second exercise of one name": (
        (CHECKS, "def in_columns", "def hand_size"),
        f"checks.py, line {12 + DEF}: Exercise 2 (hand_size) has the same name as exercise 1",
    ),
    "no brackets": (
        (CHECKS, '.add("1")', ".add"),
        f"checks.py, line {7 + DEF}: This needs brackets",
    ),
    "half a point": (
        (CHECKS, "points=2", "points=1.5"),
        f"checks.py, line {12 + DEF}: Points are a whole",
    ),
    "a name in the table": (
        (CHECKS, "def hand_size", "def mark"),
        f"line {7 + DEF}: An exercise cannot",
    ),
    "not Python": ((CHECKS, "(answer):", "(answer)"), "checks.py, line 8: SyntaxError"),
    "a module beside it": ((CHECKS, "from demon_widget", "from mine"), "checks.py, line 1: Module"),
    "a misspelt part": ((KEPT, '"in_columns"', '"in_colums"'), "kept.py, line 6: There is no"),
    "a kept exercise": ((KEPT, 'part("in_columns"', 'add("4"'), "kept.py may only add parts"),
    "a bad position": ((CHECKS, ", 166,", ', "base: 14",'), "checks.py, line 23: "),
    "a goal that is met": ((CHECKS, "goal=2", "goal=1"), "line 23: The goal is a number of cards"),
    "a misspelt tag": ((TEXT, "answer=hand", "anser=hand"), "lesson.md, line 10: A tag is"),
    "an unknown name": ((TEXT, "answer=hand_size", "answer=hand"), "line 10: There is no exercise"),
    "no check cell": ((TEXT, " check=hand_size", ""), "starts ```python check=hand_size"),
    "another's check": ((TEXT, '("hand_size"', '("in_columns"'), "line 17: This cell must end"),
    "an open cell": ((TEXT, "course\n```", "course"), "lesson.md, line 3: This cell has no ```"),
    "no end": ((TEXT, "### END SOLUTION\n", ""), "lesson.md, line 10: A solution lies between"),
    "no placeholder": ((TEXT, "    return ...\n", ""), "line 23: This answer needs a placeholder"),
    "a solution in prose": ((TEXT, "python answer=hand_size", "text"), "line 12: Students would"),
    "a solution in a comment": (
        (TEXT, "cards\n", "cards\n<!-- BEGIN SOLUTION -->34<!-- END SOLUTION -->\n"),
        "line 2: Students would see this solution",
    ),
    "a slip in a cell": ((TEXT, "(position):", "(position)"), "line 23: The solved cell is not"),
    "a solution in the checks": (
        (CHECKS, "exercises = ", f"def right(position):\n    {SOLUTION}\nexercises = "),
        "checks.py, line 5: Students get this copy of the solution on line 25 of lesson.md",
    ),
    "a kept case in the checks": (
        (KEPT, "    for position", f"    {CASE}\n    for position"),
        "checks.py, line 14: Students get this copy of the case on line 9 of kept.py",
    ),
    "hidden tests": ((TEXT, CHECK, f"### BEGIN HIDDEN TESTS\n{CHECK}"), "line 18: Students get"),
    "a wrong case": ((CHECKS, "gives=5", "gives=6"), "checks.py, line 20: The solution of in_col"),
    "a broken kept check": ((KEPT, "sum(map", "sun(map"), "kept.py, line 10: The solution of in_"),
    "a check that returns": (
        (CHECKS, CASE, "return function(start(1)) == 4"),
        "checks.py, line 12: This check passes a blank answer to in_columns",
    ),
    "a cell that needs an answer": (
        (TEXT, "course.summary()", "hand_size + 1"),
        "lesson.md, line 46: In the students' copy, before any answer, this cell stops. TypeError",
    ),
    "a file beside it": ((TEXT, "course.summary()", "open('kept.py')"), "line 46: In the solved"),
    "an impossible puzzle": (
        (CHECKS, PUZZLE, f'import demon_widget\nexercises.puzzle("3", "first_step", {LOST}'),
        "Exercise 3 (first_step) cannot be done",
    ),
}


def test_a_new_lesson_works_as_it_comes_and_is_never_overwritten(demon):
    assert demon("new-lesson", "my lesson").status == 0
    result = demon("check-lesson", "my lesson")
    assert result.status == 0 and "(The hasty queen) can be done" in result.out
    assert Path("my lesson/for-students/my lesson.ipynb").exists()
    Path("my lesson/lesson.md").write_text("mine")
    assert "already" in demon("new-lesson", "my lesson").err
    assert Path("my lesson/lesson.md").read_text() == "mine"


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_names_its_place_and_nothing_is_handed_out(demon, mistake):
    edit, said = MISTAKES[mistake]
    result = demon("check-lesson", write_lesson(Path("mine"), edit))
    assert result.status == 1 and said in result.out + result.err
    assert not Path("mine/for-students").exists()


@pytest.mark.parametrize("command", ["lab", "course", "solutions", "lite"])
def test_no_command_hands_out_a_lesson_that_shows_a_solution(demon, command):
    write_lesson(Path("mine"), MISTAKES["a solution in prose"][0])
    result = demon(command, "out", "--lesson", "mine")
    assert result.status == 1 and "lesson.md, line 12" in result.err
    assert not Path("out").exists()


def test_a_lesson_as_people_type_and_save_it_keeps_its_marks(demon):
    folder = write_lesson(
        Path("2-mine"),
        (TEXT, CHECK, "# Now check it.\ncourse.check( 'hand_size', hand_size )  # Shift+Enter"),
        (TEXT, "```python answer=hand_size", "```Python answer = 'hand_size'  "),
        (TEXT, "### BEGIN SOLUTION", "# begin solution "),
        (TEXT, "hand_size = ...", "hand_size=... # a number"),
    )
    for name in FILES:
        text = (folder / name).read_text("utf-8")
        (folder / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert "3 exercises and 7 points" in demon("check-lesson", "2-mine/lesson.md").out
    assert "= 34" not in Path("2-mine/for-students/2-mine.ipynb").read_text("utf-8")
    demon("solutions", "class/ann", "--lesson", "2-mine")
    assert "mean of 6.0 of 7" in demon("mark", "class", "--lesson", "2-mine", "-o", "out").out


def test_what_students_will_lack_is_named(demon):
    edits = (TEXT, "course.summary()", "import nbgrader"), (TEXT, "cards\n", "cards ![](a.png)\n")
    result = demon("check-lesson", write_lesson(Path("mine"), *edits))
    assert result.status == 0
    assert "line 46: Students must install nbgrader" in result.out
    assert "line 1: Hand out a.png too" in result.out


def test_a_goal_that_is_one_move_away_is_shown_in_one_move():
    verdict, line = vetting.reach(Goal(demon_widget.start(166), 2))
    assert (verdict, [str(move) for move in line]) == ("winnable", ["4C-F"])


def test_a_goal_short_of_a_win_is_searched_for_where_there_is_no_win(monkeypatch):
    lost = course.puzzle("hold-1").position.play("QH-F")
    verdicts = [vetting.reach(Goal(lost, lost.score + more)) for more in (1, 51 - lost.score)]
    assert [verdict for verdict, _ in verdicts] == ["winnable", "unwinnable"]
    game = demon_widget.Game(lost)
    for move in verdicts[0][1]:
        game.play(move)
    assert game.score == lost.score + 1
    monkeypatch.setattr(vetting, "NEAR_POSITIONS", 2)
    monkeypatch.setattr(vetting, "MAX_POSITIONS", 2)
    assert vetting.reach(Goal(lost, 51))[0] == "unknown"
