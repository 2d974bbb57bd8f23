"""What a student sees from `course.check`."""

import linecache
import sys
import time

import nbformat
import pytest
from nbclient import NotebookClient

from demon_widget import Card, course
from demon_widget.course import checker, feedback

from .lessons import EXERCISES, answer, checked, solution


@pytest.fixture(autouse=True)
def fresh_notebook(monkeypatch):
    monkeypatch.setattr(feedback, "_outcomes", {})
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)


def complaint(name, answer):
    with pytest.raises(AssertionError) as failure:
        course.check(name, answer)
    return str(failure.value)


def cells(*sources):
    """What these cells define. Their lines can be quoted, as in a notebook."""
    names = {}
    for number, source in enumerate(sources):
        place = f"cell-{number}"
        linecache.cache[place] = (len(source), None, source.splitlines(True), place)
        exec(compile(source, place, "exec"), names)
    return names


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


@pytest.mark.parametrize("blank", [..., lambda rank: ...])
def test_an_unfinished_exercise_raises_only_when_marking(blank, capsys, monkeypatch):
    assert course.check("next_rank", blank) is None
    assert "Exercise 2.2 (next_rank) is not done yet" in capsys.readouterr().out
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    assert "is not done yet" in complaint("next_rank", blank)


@pytest.mark.parametrize("name", [name for name, each in EXERCISES.items() if not each.played_on])
def test_each_placeholder_is_not_done(name):
    untouched = answer(name, EXERCISES[name].blank)
    assert checked(name, untouched).outcome == feedback.NOT_DONE


def test_a_half_written_answer_is_tried_and_its_printing_shown(capsys):
    def next_rank(rank):
        print("trying", rank)
        if rank < 13:
            return rank + 1
        return ...

    assert "next_rank(13) reached `return ...`" in complaint("next_rank", next_rank)
    assert capsys.readouterr().out == "Your code printed:\ntrying 13\n"


def test_an_answer_below_the_placeholder_is_not_called_untouched():
    code = EXERCISES["opposite_colours"].blank + "    return card.red != other.red"
    said = complaint("opposite_colours", cells(code)["opposite_colours"])
    assert "reached `return ...`" in said


def test_an_answer_that_uses_untouched_ones_is_sent_back_to_them(capsys):
    blanks = (EXERCISES[name].blank for name in ("opposite_colours", "next_rank"))
    names = cells(*blanks, solution("fits"), solution("columns_for"))
    for name in ("fits", "columns_for"):
        course.check(name, names[name])
        assert capsys.readouterr().out.endswith(
            "is not done yet: first do Exercise 2.1 (opposite_colours) and "
            "Exercise 2.2 (next_rank), which it uses.\n"
        )


def test_an_answer_that_uses_a_wrong_one_is_sent_back_to_it():
    wrong = "def next_rank(rank): return rank + 1"
    names = cells(solution("opposite_colours"), wrong, solution("fits"))
    assert "mend Exercise 2.2 (next_rank) first" in complaint("fits", names["fits"])


def test_an_error_inside_an_earlier_function_quotes_the_exercises_own_line():
    fits = "def fits(card, other):\n    return next_rank(card) == other"
    said = complaint("fits", cells(solution("next_rank"), fits)["fits"])
    assert "mend" not in said
    assert (
        "  on the line: return next_rank(card) == other\n"
        "  which led to this line of next_rank: return rank + 1\n"
    ) in said


def test_an_error_in_an_observer_is_quoted(capsys):
    def record_scores(board):
        scores = [board.score]
        board.observe(lambda change: scores.add(change.new), "score")
        return scores

    said = complaint("record_scores", record_scores)
    assert "has an observer that failed here" in said and "scores.add(" in said
    assert "Traceback" not in "".join(capsys.readouterr())


def test_judging_prints_and_records_nothing(capsys):
    def next_rank(rank):
        print(rank)
        raise GeneratorExit

    result = checked("next_rank", next_rank)
    assert (result.outcome, result.printed) == (feedback.FAILED, "1\n")
    assert "GeneratorExit" in result.message
    assert capsys.readouterr() == ("", "")
    course.summary(2)
    assert "(next_rank): not done" in capsys.readouterr().out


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
        (lambda rank: input(), "cannot call input()"),
        (lambda rank: rnak, "Is it misspelt"),  # noqa: F821
        (lambda rank: [][rank], "Could that pile or list be empty?"),
        (lambda rank: Card(rank, "S").colour, "A card has a `rank`"),
        (lambda rank: (Card(rank, "S"),).red, "a whole pile"),
        (lambda rank: len, "To call it, add brackets"),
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

    monkeypatch.setattr(checker, "CHECK_SECONDS", 0.2)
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
    with pytest.raises(ValueError, match="There is no lesson 99"):
        course.summary(99)


@pytest.mark.parametrize(
    ("name", "code", "advice"),
    [
        ("opposite_colours", "def opposite_colours(a, b): return true", "True with a capital"),
        ("fits", "def fits(a, b): return next_rank(a) == b.rank", "Its number is `card.rank`"),
        (
            "columns_for",
            "def columns_for(card, position):\n    ns = []\n    ns = ns.append(1)\n    return ns",
            "with no `=` before it",
        ),
    ],
)
def test_a_beginners_slip_is_named(name, code, advice):
    assert advice in complaint(name, answer(name, code))


def test_after_a_syntax_error_the_check_says_that_the_cell_has_not_run():
    sources = [
        "from demon_widget import course\ndef next_rank(rank):\n    return ...",
        "def next_rank(rank)\n    return rank % 13 + 1",
        "course.check('next_rank', next_rank)",
    ]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    said = str(NotebookClient(book, allow_errors=True).execute().cells[-1].outputs)
    assert "Its cell is not Python" in said and "dots" not in said
