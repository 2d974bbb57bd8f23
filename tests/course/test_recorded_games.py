"""Games kept in the notebook: no earned mark is lost, and nobody gets another's."""

import json

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

import demon_widget as demon
from demon_widget import course
from demon_widget.course.personal import plain_game
from demon_widget.course.recorded_games import MIMETYPE, recorded_in

from .lessons import checked, marked_cell, notebook, with_proofs

LESSON = "01-play"
ENDING = course.puzzle("straight-2")
WIN = demon.Game(ENDING.position).fork(ENDING.line)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    (tmp_path / "games").mkdir()


def own_deal(name, won=False):
    game = demon.Game(course.deal_for(name))
    game.player = name
    return game.fork(plain_game(game.start)[0] if won else [])


def save(path, *games):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(with_proofs(notebook(LESSON, "student"), games), path)


def passes(name="first_win", game=None):
    course.check(name, game or demon.Game(ENDING.position))
    return course.ready(name)


@pytest.mark.parametrize(
    "odd",
    [
        [],
        {"cells": 3},
        {"cells": [None, {"outputs": {}}, {"outputs": [7, {"data": []}]}]},
        {"cells": [{"outputs": [{"data": {MIMETYPE: value}} for value in ({}, [1], None, "")]}]},
    ],
)
def test_an_odd_notebook_has_no_proofs(odd):
    assert recorded_in(odd) == []


def test_a_proof_is_read_once_whether_it_is_text_or_lines():
    text = WIN.to_json()
    outputs = [{"data": {MIMETYPE: value}} for value in (text, text.splitlines(True))]
    assert recorded_in({"cells": [{"outputs": outputs}]}) == [text]


@pytest.mark.parametrize(
    ("typed", "error"), [('"KS"', "not right yet"), ("3S", "SyntaxError"), ("KS", "NameError")]
)
def test_a_run_that_stops_at_the_first_exercise_keeps_every_game(tmp_path, typed, error):
    games = [WIN, own_deal("Zoë", won=True)]
    save(tmp_path / "renamed.ipynb", *games)
    book = notebook(LESSON, "student")
    marked_cell(book.cells, "last_spade-answer").source = f"last_spade = {typed}"
    with pytest.raises(CellExecutionError, match=error):
        NotebookClient(book).execute()
    assert recorded_in(json.loads(nbformat.writes(book))) == [game.to_json() for game in games]
    assert list((tmp_path / "games").iterdir()) == []


def test_a_blank_board_is_credited_with_a_win_in_the_games_folder(tmp_path, capsys):
    (tmp_path / "games/damaged.json").write_text("{")
    assert not passes()
    WIN.save(tmp_path / "games/won.json")
    assert passes() and "An earlier game counts" in capsys.readouterr().out


def test_a_pass_stands_when_the_board_has_moved_on():
    assert passes(game=WIN) and passes(game=demon.Game(1))
    assert passes("own_deal", own_deal("Ann", won=True)) and passes("own_deal", demon.Game(1))


def test_the_running_notebooks_own_proofs_count(tmp_path, monkeypatch):
    save(tmp_path / "mine.ipynb", WIN)
    save(tmp_path / "blank.ipynb")
    (tmp_path / "damaged.ipynb").write_text("[" * 100_000)
    assert not passes(), "nothing says which of the two is running"
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "blank.ipynb"))
    assert not passes()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "mine.ipynb"))
    assert passes()


def test_the_checkpoint_counts_if_the_outputs_were_cleared_and_autosaved(tmp_path):
    save(tmp_path / "mine.ipynb")
    save(tmp_path / ".ipynb_checkpoints/mine-checkpoint.ipynb", WIN)
    assert passes()


def test_the_solution_notebooks_games_never_count(tmp_path):
    book = notebook(LESSON, "solution")
    book.cells[1].outputs = [nbformat.v4.new_output("display_data", {MIMETYPE: WIN.to_json()})]
    nbformat.write(book, tmp_path / f"{LESSON}.ipynb")
    assert not passes()


def test_an_own_deal_counts_only_under_its_own_name(tmp_path, capsys):
    own_deal("Bo", won=True).save(tmp_path / "games/bo.json")
    save(tmp_path / "mine.ipynb")
    assert not passes("own_deal", own_deal("your name"))
    save(tmp_path / "mine.ipynb", own_deal("Ann", won=True))
    assert not passes("own_deal", own_deal("Ann Lee"))
    said = capsys.readouterr().out
    assert 'under the name "Ann"' in said and "Bo" not in said
    assert passes("own_deal", own_deal("ann")) and passes("own_deal", own_deal("Bo"))


def test_no_game_is_kept_where_nbgrader_would_hand_it_out(tmp_path, monkeypatch):
    (tmp_path / "nbgrader_config.py").touch()
    (folder := tmp_path / "release" / LESSON).mkdir(parents=True)
    monkeypatch.chdir(folder)
    board = demon.DemonWidget(ENDING.position, autosave="games")
    board.play(ENDING.line[0])
    assert list(folder.rglob("*.json")) == []


def test_undo_is_called_free_only_where_there_is_one():
    for allow_undo in (True, False):
        board = demon.DemonWidget(ENDING.position, allow_undo=allow_undo)
        board.play(ENDING.line[0])
        assert ("Undo and Restart are free" in checked("first_win", board).message) == allow_undo
