"""The class report."""

import csv
import shutil
import warnings
from html import escape

import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.course.personal import plain_game

NAMES = ["Zoë", "李雷", "ليلى", "=1+1", "<b>bold</b>", "$x$", 'a,"b"', "007"]


def save(path, deal=166, moves="4C-F draw", player=""):
    game = demon.Game(deal)
    game.player = player
    for move in moves.split() if isinstance(moves, str) else moves:
        game.play(move)
    path.parent.mkdir(parents=True, exist_ok=True)
    game.save(path)
    return game


def rows(report, *columns):
    return report.table[list(columns)].values.tolist()


def test_a_row_has_the_replayed_score_and_the_help_used(tmp_path):
    game = save(tmp_path / "one.json")
    game.count_hint()
    game.count_hint()
    game.count_solution()
    game.undo()
    game.save(tmp_path / "one.json")
    ending = course.puzzle("hold-1")
    save(tmp_path / "two" / "games" / "x.json", ending.position, ending.line)
    report = course.class_report(tmp_path)
    columns = "student deal status score moves hints solutions undos"
    assert rows(report, *columns.split()) == [
        ["one", 166, "playing", 2, 1, 2, 1, 1],
        ["two", "puzzle hold-1", "won", 52, 12, 0, 0, 0],
    ]
    assert report.headline == "2 games by 2 students, 1 won; 0 files skipped."
    labels = [ax.get_xlabel() for ax in report.plot().axes]
    assert labels == ["Score (52 wins)", "Hints used", "Undos used"]


def test_unreadable_files_are_listed_and_the_rest_are_read(tmp_path):
    text = save(tmp_path / "good.json").to_json()
    (tmp_path / "cut.json").write_text(text[:100])
    (tmp_path / "forged.json").write_text(text.replace("4C-F", "7D-F"))
    (tmp_path / "essay.docx").write_bytes(b"PK\x03\x04\xff")
    (tmp_path / ".DS_Store").write_bytes(b"\x00")
    windows = save(tmp_path / "windows.json").to_json().replace("\n", "\r\n")
    (tmp_path / "windows.json").write_bytes(windows.encode("utf-8-sig"))
    report = course.class_report(tmp_path)
    assert list(report.table["student"]) == ["good", "windows"]
    assert list(report.skipped) == ["cut.json", "essay.docx", "forged.json"]
    assert "move 1" in report.skipped["forged.json"]
    assert "Skipped cut.json" in repr(report) and "Skipped cut.json" in report._repr_html_()


def test_a_game_counts_once_and_a_shared_one_is_pointed_out(tmp_path):
    game = save(tmp_path / "one" / "early.json", moves="draw")
    game.play("4C-F")
    game.save(tmp_path / "one" / "late.json")
    (tmp_path / "two").mkdir()
    shutil.copy(tmp_path / "one" / "late.json", tmp_path / "two")
    report = course.class_report(tmp_path)
    note = "1 other student handed in this same saved game"
    assert rows(report, "student", "score", "note") == [["one", 2, note], ["two", 2, note]]
    assert report.skipped == {"one/early.json": "It is the same game as one/late.json"}


def test_a_game_that_was_rewound_says_how_far_it_got(tmp_path):
    game = save(tmp_path / "one.json")
    game.restart()
    game.save(tmp_path / "one.json")
    assert rows(course.class_report(tmp_path), "score", "note") == [
        [2, "since gone back to a score of 1"]
    ]


def test_of_two_saves_the_one_that_was_won_counts_though_it_was_restarted(tmp_path):
    deal = course.deal_for("Ann")
    line = plain_game(demon.start(deal))[0]
    game = save(tmp_path / "early.json", deal, line[:40], player="Ann")
    for move in line[40:]:
        game.play(move)
    game.restart()
    game.save(tmp_path / "late.json")
    assert rows(course.class_report(tmp_path), "student", "status", "score") == [["Ann", "won", 52]]


@pytest.mark.parametrize("place", ["{}.json", "{}/x.json", "submitted/{}/01-play/games/x.json"])
def test_two_students_with_one_game_that_bears_one_name_have_a_row_each(tmp_path, place):
    game = save(tmp_path / place.format("ann"), player="Ann Lee")
    (tmp_path / place.format("bob")).parent.mkdir(parents=True, exist_ok=True)
    game.save(tmp_path / place.format("bob"))
    assert list(course.class_report(tmp_path).table["student"]) == ["ann", "bob"]


def test_names_stay_text_in_the_page_the_spreadsheet_and_the_plots(tmp_path):
    for number, name in enumerate(NAMES):
        save(tmp_path / "games" / f"{number}.json", player=name)
    report = course.class_report(tmp_path / "games")
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)  # As matplotlib gives for a missing letter.
        report.write_html(tmp_path / "report.html")
    report.write_csv(tmp_path / "report.csv")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(f"<td>{escape(name)}</td>" in page for name in NAMES) and "<b>" not in page
    with (tmp_path / "report.csv").open(encoding="utf-8-sig", newline="") as file:
        students = {row["student"] for row in csv.DictReader(file)}
    assert students == {*NAMES, "'=1+1"} - {"=1+1"}


def test_a_name_cannot_command_the_terminal(tmp_path):
    save(tmp_path / "one.json", player="\x1b[2Jone")
    assert "\x1b" not in repr(course.class_report(tmp_path))


def test_an_empty_folder_gives_an_empty_report_and_a_missing_one_an_error(tmp_path):
    report = course.class_report(tmp_path)
    report.write_html(tmp_path / "report.html")
    assert repr(report) == "0 games by 0 students, 0 won; 0 files skipped."
    with pytest.raises(FileNotFoundError, match="no folder"):
        course.class_report(tmp_path / "missing")
