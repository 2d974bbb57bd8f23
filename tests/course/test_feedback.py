"""What a student sees from `course.check`."""

import sys
import time

import nbformat
import pytest
from nbclient import NotebookClient

from demon_widget import course
from demon_widget.course import checking


@pytest.fixture(autouse=True)
def fresh_notebook(monkeypatch):
    monkeypatch.setattr(checking, "_outcomes", {})
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)


def complaint(name, answer):
    with pytest.raises(AssertionError) as failure:
        course.check(name, answer)
    return str(failure.value)


def test_in_a_notebook_a_failure_is_a_picture_and_a_few_lines():
    code = (
        "from demon_widget import course\n"
        "def fits(card, other):\n"
        "    return card.red != other.red and card.rank + 1 == other.rank\n"
        "course.check('fits', fits)"
    )
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    picture, error = NotebookClient(book, allow_errors=True).execute().cells[0].outputs
    assert "<svg" in picture.data["image/svg+xml"]
    assert error.output_type == "error" and len(error.traceback) == 4
    assert error.traceback[1].startswith("fits(K♣, A♦) gave False")


def test_a_failure_does_not_give_the_answer():
    assert "3" not in complaint("last_spade", "KS").partition("\n")[2]
    assert "0.039" not in complaint("chance_of_fit", 0.5)
    assert "-47" not in complaint("profit", lambda score: 0)


@pytest.mark.parametrize("blank", [..., lambda rank: ..., lambda rank: 2 if rank == 1 else ...])
def test_an_unfinished_exercise_raises_only_when_marking(blank, capsys, monkeypatch):
    assert course.check("next_rank", blank) is None
    assert "Exercise 2.2 (next_rank) is not done yet" in capsys.readouterr().out
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert "is not done yet" in complaint("next_rank", blank)


def test_a_right_answer_that_writes_to_stderr_loses_no_marks(capsys):
    def next_rank(rank):
        print("thinking", file=sys.stderr)
        return rank % 13 + 1

    course.check("next_rank", next_rank)
    assert capsys.readouterr() == ("✓ Exercise 2.2 (next_rank) is right.\n", "")


def test_only_what_the_failing_call_printed_is_shown(capsys):
    def next_rank(rank):
        print("trying", rank)
        return rank + 1

    assert "next_rank(13) gave 14" in complaint("next_rank", next_rank)
    assert capsys.readouterr().out == "Your code printed:\ntrying 13\n"


def test_an_error_names_the_call_and_the_students_line():
    def next_rank(rank):
        return rank.rank + 1

    said = complaint("next_rank", next_rank)
    assert "next_rank(1) stopped with an error" in said and "AttributeError" in said
    assert said.endswith("on the line: return rank.rank + 1")


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda rank: None, "Printing is not the same as returning"),
        (lambda rank: "2", "must give a number"),
        (lambda rank: sys.exit(), "SystemExit"),
        (lambda rank: input(), "stopped with an error"),
        (lambda: 2, "TypeError"),
        (2, "with no brackets after it"),
    ],
)
def test_a_beginners_slip_gets_advice(answer, advice):
    assert advice in complaint("next_rank", answer)


def test_an_endless_loop_is_stopped(monkeypatch):
    def next_rank(rank):
        ceiling = time.monotonic() + 20
        while time.monotonic() < ceiling:
            pass

    monkeypatch.setattr(checking, "CHECK_SECONDS", 0.2)
    assert "Does every loop end?" in complaint("next_rank", next_rank)


def test_ready_and_summary_follow_the_last_check(capsys):
    course.check("next_rank", lambda rank: rank % 13 + 1)
    complaint("fits", lambda card, other: True)
    capsys.readouterr()
    assert course.ready("next_rank") and not course.ready("next_rank", "fits")
    course.summary(2)
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Come back to this cell when you have passed Exercise 2.3 (fits)."
    assert [line[0] for line in lines[1:-1]] == list("○✓✗○○○")
    assert lines[-1] == "1 of 8 points"
    complaint("next_rank", lambda rank: rank)
    assert not course.ready("next_rank")


def test_an_unknown_name_is_refused():
    with pytest.raises(ValueError, match="There is no exercise 'fit'"):
        course.check("fit", len)
    with pytest.raises(ValueError, match="There is no lesson 8"):
        course.summary(8)
