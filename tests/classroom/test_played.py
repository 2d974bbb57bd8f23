"""Lesson 1, whose marks come from games."""

import pytest

import demon_widget as demon
from demon_widget import course
from demon_widget.course.personal import plain_game
from demon_widget.course.recorded_games import MIMETYPE

from .classroom import Book, Pupil, canvas_files, canvas_gradebook, write, zipped

FILE = "01-play.ipynb"
ENDINGS = {
    "first_win": "straight-2",
    "building": "build-1",
    "holding_back": "hold-1",
    "using_the_grace": "grace-2",
}


def played(deal, moves, player=""):
    game = demon.Game(deal).fork(moves)
    game.player = player
    return game


def games(player):
    won = {
        name: played(course.puzzle(p).position, course.puzzle(p).line)
        for name, p in ENDINGS.items()
    }
    deal = course.deal_for(player)
    return won | {"own_deal": played(deal, plain_game(demon.start(deal))[0], player)}


def book(proofs=None):
    book = Book("01-play").answer(last_spade='last_spade = "3S"', fit_on_ace='fit_on_ace = "KH KD"')
    for name, game in (proofs or {}).items():
        book.output(name, {"output_type": "display_data", "data": {MIMETYPE: game.to_json()}})
    return book


def saves(games, folder=""):
    return {f"{folder}{name}.json": game.to_json().encode() for name, game in games.items()}


def gone_back(games):
    for game in games.values():
        game.restart()
        game.play(game.position.legal_moves()[-1])
    return games


def unsigned(games):
    games["own_deal"].player = ""
    return games


def shown(games):
    games["building"].count_solution()
    return games


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    shared = games("Ivy Lend")
    files = {
        "Ann Lee": {FILE: book(games("Lee, Ann"))},
        "Bo Number": {FILE: book(games("1027"))},
        "Cy Zip": {FILE: book(), "games.zip": zipped(saves(games("cy"), "games/"))},
        "Di Loose": {FILE: book(), **saves(games("Di Loose"))},
        "Ed Back": {FILE: book(gone_back(games("Ed Back")))},
        "Flo Shown": {FILE: book(shown(games("Flo Shown")))},
        "Gus Nick": {FILE: book(games("Gussie"))},
        "Hal Games": saves(games("Hal Games")),
        "Ivy Lend": {FILE: book(shared)},
        "Jo Copy": {FILE: book(shared)},
        "Kay Login": {FILE: book(games("20417"))},
        "Kit None": {FILE: book()},
        "Mo Import": {FILE: book(games("Mo Import")).insert("import unheard_of")},
        "Lu Unsigned": {FILE: book(), **saves(unsigned(games("Unsigned, Lu")))},
    }
    pupils = [Pupil(*name.split(), 101 + n, own) for n, (name, own) in enumerate(files.items())]
    roster = canvas_gradebook(pupils).replace(b"u111", b"s20417@example.org")
    class_files = {"all.zip": zipped(canvas_files(pupils)), "roster.csv": roster}
    return write(tmp_path_factory.mktemp("class"), class_files)


@pytest.fixture(scope="module")
def table(top):
    options = {"roster": top / "roster.csv", "column": "50101", "progress": False}
    return course.mark(top / "all.zip", 1, output=top / "out", **options).table.set_index("student")


@pytest.mark.parametrize(
    ("student", "mark", "words"),
    [
        ("Lee, Ann", 8, ""),
        ("Number, Bo", 8, ""),
        ("Zip, Cy", 8, ""),
        ("Loose, Di", 8, ""),
        ("Back, Ed", 8, ""),
        ("Shown, Flo", 8, "The solver was asked for a solution or a review in 1.4"),
        ("Nick, Gus", 8, "played as 'Gussie', which is not on the roster"),
        ("Games, Hal", 6, "no notebook"),
        ("Lend, Ivy", 8, "same as one from Copy, Jo"),
        ("Copy, Jo", 6, "another student's deal"),
        ("Login, Kay", 8, ""),
        ("None, Kit", 2, "No game of 1.2, 1.4, 1.5, 1.6 and 1.7 was found"),
        ("Import, Mo", 8, ""),
        ("Unsigned, Lu", 8, ""),
    ],
)
def test_games_count_however_they_were_handed_in(table, student, mark, words):
    row = table.loc[student]
    assert (row["mark"], row["needs_a_look"]) == (mark, bool(words)) and words in row["note"]


def test_the_terminal_tells_namesakes_apart(tmp_path):
    pupils = [Pupil("Ann", "Lee", number, {FILE: book()}) for number in (11, 12)]
    write(tmp_path / "class", canvas_files(pupils))
    said = repr(course.mark(tmp_path / "class", 1, output=tmp_path / "out", progress=False))
    assert "leeann (11)" in said and "leeann (12)" in said


def test_the_report_reads_the_same_zip_and_roster(top):
    report = course.class_report(top / "all.zip", roster=top / "roster.csv")
    wins = report.table.query("status == 'won'").groupby("student").size()
    assert list(wins) == [5] * 13 and "Lee, Ann" in wins
    assert report.skipped == {"nonekit_112_1120_01-play.ipynb": "It holds no game"}
