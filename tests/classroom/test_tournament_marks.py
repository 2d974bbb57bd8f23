"""Baselines in the standings, and marks by the baselines beaten."""

import re

import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.cli import main

from . import classroom
from .classroom import Pupil, records_of, write, zipped

pytestmark = pytest.mark.slow


def entry(player):
    return f"from demon_widget.players import {player} as my_strategy".encode()


PUPILS = [
    Pupil("Ann", "Lee", 1, {"entry.py": entry("book")}),
    Pupil("Ann", "Lee", 2, {"entry.py": b"def my_strategy(view): return None"}),
    Pupil("Bo", "Wu", 3, {"old.py": entry("random"), "new.py": entry("greedy")}),
    Pupil("Cy", "Orr", 4, {"entry.py": b"def my_strategy(view)"}),
    Pupil("Di", "Fox", 5, {"essay.docx": b"PK"}),
    Pupil("Ed", "Roe", 6, {}),
]


@pytest.mark.parametrize(
    ("files", "roster", "column", "marks"),
    [
        (classroom.moodle_files, classroom.moodle_worksheet, "Grade", "3 0 3"),
        (classroom.canvas_files, classroom.canvas_gradebook, "Lesson 2 (50101)", "3 0 3"),
        (classroom.moodle_files, None, "Tournament", "1 0 1"),
    ],
)
def test_from_a_systems_zip_to_its_gradebook(tmp_path, capsys, files, roster, column, marks):
    write(tmp_path, {"all.zip": zipped(files(PUPILS))})
    options = ["--deals", "1-60", "-o", tmp_path / "out", "--column", column]
    if roster:
        write(tmp_path, {"class.csv": roster(PUPILS, "9.00")})
        options += ["--roster", tmp_path / "class.csv"]
    assert main(list(map(str, ["tournament", tmp_path / "all.zip", *options]))) == 0

    rows = records_of(tmp_path / "out/gradebook.csv")
    students = rows[2:-1] if "Student" in rows[0] else rows
    assert [row[column] for row in students] == marks.split() + [""] * (3 if roster else 2)
    said = capsys.readouterr().out
    assert re.search("The mark is blank, .* for .*Orr.* and .*Fox", said)
    assert said.index("book (baseline)") < said.index("Lee") < said.index("greedy (baseline)")
    assert "random (baseline)" in (tmp_path / "out/standings.html").read_text(encoding="utf-8")
    assert len(records_of(tmp_path / "out/standings.csv")) == 5


def test_a_library_that_the_teacher_lacks_gives_a_blank_even_behind_a_try(tmp_path):
    guard = b"try:\n    import unheard_of\nexcept ImportError:\n    unheard_of = None\n"
    entries = {
        "ann.py": b"def my_strategy(view):\n    import unheard_of",
        "bo.py": guard + b"def my_strategy(view): return unheard_of.best(view)",
        "cy.py": guard + b"def my_strategy(view): return 1 / 0",
    }
    folder = write(tmp_path / "entries", entries)
    course.tournament(folder, deals=[1, 2], baselines="random", output=tmp_path, progress=False)
    assert [row["Tournament"] for row in records_of(tmp_path / "gradebook.csv")] == ["", "", "0"]


def test_one_deal_gives_the_score_no_interval(tmp_path):
    standings = course.tournament(write(tmp_path, {"ann.py": entry("book")}), deals=[1])
    assert sorted(standings.baselines["entrant"]) == ["book", "greedy", "random"]
    assert "nan" not in repr(standings) + standings._repr_html_()
    assert f"{demon.analysis.mean([8]):.1f}" == "8.0"


def test_a_lead_that_may_be_luck_beats_no_baseline(tmp_path):
    entries = write(tmp_path, {"ann.py": entry("book")})
    standings = course.tournament(entries, deals=range(1, 31), baselines="greedy", progress=False)
    (ann,), (greedy,) = (each.to_dict("records") for each in (standings.table, standings.baselines))
    assert ann["won"] > greedy["won"] and ann["beaten"] == 0


def test_a_mean_scores_interval_holds_only_scores():
    games = demon.simulate("greedy", [1, 2], progress=False).assign(score=[1, 52])
    (row,) = demon.analysis.win_rate(games).to_dict("records")
    assert (row["score_low"], row["score_high"]) == (0, 52)
