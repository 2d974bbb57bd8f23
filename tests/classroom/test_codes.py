"""Result codes as teachers collect them. The report and the pool read them in the same way."""

import html
import textwrap

import pytest

from demon_widget import course
from demon_widget.cli import main

from .classroom import zipped
from .one_deal import chat, form, mistyped, played

GAMES = [played(name, seed, most=30) for seed, name in enumerate(["Ann", "Zoë", "李雷"])]
SCORES = {game.player: game.score for game in GAMES}
ROWS = [(f"Sender {n}", game.to_code()) for n, game in enumerate(GAMES)]
ROWS.insert(1, ("Bob Roy", mistyped(played("Bob").to_code())))
GOOGLE = form(ROWS)
MICROSOFT = "\r\n".join(
    [
        "ID;Start time;Completion time;Email;Name;Paste your code (DEMON1…);Your name",
        *(f"1;1/5/26 9:41:07;1/5/26 9:42:00;anonymous;;{code};{name}" for name, code in ROWS),
    ]
)
FILES = {
    "google.csv": (GOOGLE.encode(), "row 3 (Bob Roy)"),
    "google.csv.zip": (zipped({"Demon.csv": GOOGLE.encode()}), "row 3 (Bob Roy)"),
    "microsoft.csv": (MICROSOFT.encode("utf-8-sig"), "row 3 (Bob Roy)"),
    "excel.csv": (MICROSOFT.encode("cp1252"), "row 3 (Bob Roy)"),
    "titled.csv": (f"Year 9,,,\r\r{GOOGLE},,,\r".replace("\n", "").encode(), "row 5 (Bob Roy)"),
    "wrapped.csv": (form((n, textwrap.fill(c, 9)) for n, c in ROWS).encode(), "row 3 (Bob Roy)"),
    "tabs.txt": (form(ROWS, delimiter="\t").encode(), "row 3 (Bob Roy)"),
    "unicode.txt": (form(ROWS, delimiter="\t").encode("utf-16"), "row 3 (Bob Roy)"),
    "headless.csv": (GOOGLE.partition("\n")[2].encode(), "line 2"),
    "chat.txt": (chat(ROWS).encode(), "09:41 - Bob Roy)"),
    "zoom.txt": ("".join(f"9:41 From {n}:\n\t{c}\n" for n, c in ROWS).encode(), "From Bob Roy)"),
}


def reported(source, **options):
    table = course.class_report(source, **options).table
    return dict(zip(table["student"], table["score"], strict=True))


@pytest.mark.parametrize("name", FILES)
def test_a_file_as_people_save_it_gives_every_whole_code_and_names_the_other(tmp_path, name):
    contents, place = FILES[name]
    (tmp_path / name).write_bytes(contents)
    pool = course.pool(str(tmp_path / name))
    assert {name: game.score for name, game in pool.games.items()} == SCORES
    (problem,) = pool.problems
    assert place in problem and "mistyped or cut short" in problem
    assert reported(tmp_path / name) == SCORES


@pytest.mark.parametrize(
    "text", [GOOGLE, chat(ROWS), " ".join(code for _, code in ROWS)], ids="abc"
)
def test_pasted_text_is_read(text):
    assert set(course.pool(text).games) == set(SCORES)
    assert course.class_report(text).headline.endswith("0 files and 1 code skipped.")


def test_a_row_with_no_code_is_named_and_another_columns_identifier_is_not():
    rows = [("Al", "I ran out of time"), ("Cy", ROWS[0][1][4:]), ("X7" * 15, ROWS[0][1])]
    nothing, headless = course.pool(form(rows)).problems
    assert nothing == "row 2 (Al): There is no result code in this row."
    assert headless.startswith("row 3 (Cy): This looks like a result code, but its start")


def test_a_nameless_code_takes_a_name_from_its_row_or_its_later_code_or_else_a_number():
    first, second, third = (played("", seed, most=9) for seed in range(3))
    rows = [("Al", first.to_code()), ("", second.to_code()), ("", third.to_code())]
    second.player = "Bo"
    text = form([*rows, ("", second.to_code())])
    assert set(course.pool(text).games) == set(reported(text)) == {"Al", "Bo", "No name 1"}


def test_a_code_typed_into_moodle_is_its_students(tmp_path):
    for number, student in enumerate(["Ann Lee", "Bob Roy"]):
        folder = tmp_path / f"{student}_{number}_assignsubmission_onlinetext"
        folder.mkdir()
        code = "<br>&nbsp;".join(map(html.escape, textwrap.wrap(GAMES[0].to_code(), 20)))
        (folder / "onlinetext.html").write_text(f"<html><p>{code}</p></html>")
    assert set(reported(tmp_path)) == {"Ann Lee", "Bob Roy"}
    assert all("also handed in under another name" in p for p in course.pool(tmp_path).problems)


def test_a_code_and_a_save_of_one_game_count_once(tmp_path):
    GAMES[0].save(tmp_path / "ann.json")
    (tmp_path / "codes.txt").write_text(GAMES[0].to_code())
    report = course.class_report(tmp_path)
    assert report.skipped == {"codes.txt, line 1": "It is the same game as ann.json"}


def test_the_command_reads_a_form_against_a_roster(tmp_path, capsys):
    (tmp_path / "form.csv").write_bytes(GOOGLE.encode())
    (tmp_path / "class.txt").write_bytes("ANN\nZoe\n李雷\nBob Roy\n".encode())
    assert (
        main(["report", str(tmp_path / "form.csv"), "--roster", str(tmp_path / "class.txt")]) == 0
    )
    printed = capsys.readouterr().out
    assert "3 games by 3 students" in printed and "ANN" in printed
    assert "Skipped form.csv, row 3 (Bob Roy)" in printed
    assert "Nothing was handed in by Bob Roy" in printed


def test_what_cannot_be_a_source_is_refused_with_the_reason(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder or file"):
        course.pool("responses.cvs")
    with pytest.raises(ValueError, match="CSV UTF-8"):
        course.pool(tmp_path / "responses.ods")
    with pytest.raises(ValueError, match="limit of 5,000,000"):
        course.pool("\n" * 5_000_001)
    with pytest.raises(TypeError, match="pasted text"):
        course.pool(42)
