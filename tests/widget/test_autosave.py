import errno
import json
import os

import pytest

import demon_widget as demon
from demon_widget.analysis import history

from .positions import CHOICES, NEARLY_WON, NEARLY_WON_LINE


def saved_moves(folder):
    games = map(demon.Game.load, folder.glob("*.json"))
    return sorted(" ".join(map(str, game.moves)) for game in games)


def test_each_game_has_a_file_that_follows_every_change(show, tmp_path):
    folder = tmp_path / "new" / "games"
    board, page = show(1, autosave=folder)
    assert not folder.exists()
    page.play("draw draw")
    board.undo()
    assert saved_moves(folder) == ["draw"]
    page.deal(2)
    page.play("draw draw")
    assert saved_moves(folder) == ["draw", "draw draw"]


@pytest.mark.parametrize("deal", [42, None, CHOICES])
def test_running_the_cell_again_resumes_in_the_same_file(show, tmp_path, deal):
    first, page = show(deal, autosave=tmp_path)
    page.play("draw draw")
    first.undo()
    again, page = show(deal, autosave=str(tmp_path))
    assert again.game.to_json() == first.game.to_json()
    page.play("draw draw")
    assert saved_moves(tmp_path) == ["draw draw draw"]


def test_another_deal_or_other_rules_start_afresh_and_list_the_saved_game(show, tmp_path):
    show(42, autosave=tmp_path)[1].play("draw")
    for deal, rules in [(43, None), (42, "canfield"), (None, "canfield")]:
        board, page = show(deal, rules, autosave=tmp_path)
        assert board.move_count == 0
        assert page.earlier() == [("Deal 42", 1)]


def test_two_boards_that_resumed_one_file_do_not_overwrite_each_other(show, tmp_path):
    _, first = show(CHOICES, autosave=tmp_path)
    first.play("6D-F")
    _, second = show(CHOICES, autosave=tmp_path)
    second.play("9D-4")
    first.play("draw")
    second.play("draw")
    assert saved_moves(tmp_path) == ["6D-F 9D-4 draw", "6D-F draw"]


def test_two_boards_on_one_game_share_its_file(show, tmp_path):
    board, first = show(1, autosave=tmp_path)
    _, second = show(board.game, autosave=tmp_path)
    first.play("draw")
    second.play("draw")
    assert saved_moves(tmp_path) == ["draw draw"]


def test_loading_an_older_copy_keeps_the_later_moves_and_is_what_resumes(show, tmp_path):
    board, page = show(1, autosave=tmp_path)
    page.play("draw")
    older = board.game.to_json()
    page.play("draw draw")
    page.do("load", text=older)
    assert saved_moves(tmp_path) == ["draw", "draw draw draw"]
    assert show(1, autosave=tmp_path)[0].move_count == 1


def test_going_back_to_an_earlier_game_makes_it_the_one_to_resume(show, tmp_path):
    _, page = show(1, autosave=tmp_path)
    page.play("draw draw")
    page.deal(1)
    page.play("draw")
    page.go_back()
    assert saved_moves(tmp_path) == ["draw", "draw draw"]
    assert show(1, autosave=tmp_path)[0].move_count == 2


def test_replays_neither_count_twice_nor_lose_a_win(show, tmp_path):
    _, page = show(NEARLY_WON, autosave=tmp_path)
    page.play(NEARLY_WON_LINE)
    page.do("restart")
    page.play("KC-F QH-F QS-F KD-F KH-F KS-F")
    page.do("restart")
    page.play("KD-F")
    assert history(tmp_path)[["played", "won"]].values.tolist() == [[1, 1]]
    assert show(NEARLY_WON, autosave=tmp_path)[0].game.moves == ("KD-F",)


def test_the_order_of_resuming_survives_a_copy_and_leaves_the_games_dates_alone(show, tmp_path):
    board, page = show(1, autosave=tmp_path)
    started = board.game.started
    page.play("draw draw")
    page.deal(1)
    page.play("draw")
    page.go_back()
    os.utime(next(tmp_path.glob(f"*{board.game.id[:12]}.json")), (0, 0))
    resumed = show(1, autosave=tmp_path)[0]
    assert (resumed.move_count, resumed.game.started) == (2, started)


def test_a_damaged_save_is_reported_and_left_alone(show, tmp_path):
    show(1, autosave=tmp_path)[1].play("draw")
    (path,) = tmp_path.iterdir()
    path.write_text("{")
    _, page = show(1, autosave=tmp_path)
    assert path.name in page.play("draw")["problems"][0]
    assert path.read_text() == "{"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failing_disk_is_reported_until_it_mends(show, tmp_path, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    board, page = show(1, autosave=tmp_path)
    page.play("draw")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        (problem,) = page.play("draw draw")["problems"]
    assert os.strerror(code) in problem and board.move_count == 3
    assert saved_moves(tmp_path) == ["draw"]
    assert page.play("draw")["problems"] == []
    assert saved_moves(tmp_path) == ["draw draw draw draw"]


def test_a_file_in_the_folders_place_is_reported(show, tmp_path):
    (tmp_path / "games").touch()
    _, page = show(1, autosave=tmp_path / "games")
    assert "not being saved" in page.play("draw")["problems"][0]


def test_the_folder_stays_put_when_the_notebook_changes_directory(show, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, page = show(1, autosave="games")
    monkeypatch.chdir(tmp_path.parent)
    page.play("draw")
    assert saved_moves(tmp_path / "games") == ["draw"]


def test_a_game_saved_in_format_1_goes_on_in_its_own_file(show, tmp_path):
    show(166, autosave=tmp_path)[0].play("draw")
    (file,) = tmp_path.glob("*.json")
    fields = json.loads(file.read_text()) | {"version": 1}
    del fields["furthest"]
    file.write_text(json.dumps(fields))
    show(166, autosave=tmp_path)[0].play("draw")
    assert list(tmp_path.glob("*.json")) == [file] and saved_moves(tmp_path) == ["draw draw"]


def test_an_older_board_that_is_shown_again_says_that_the_game_has_gone_on(show, tmp_path):
    older, page = show(1, autosave=tmp_path)
    older.play("draw")
    assert page.do("open")["offer"] is None
    show(1, autosave=tmp_path)[0].play("draw")
    offer = page.do("open")["offer"]
    assert "now at move 2" in offer["words"]
    assert page.do("open_game", key=offer["key"])["moveCount"] == 2
