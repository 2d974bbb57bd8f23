import pytest

from demon_widget import DemonWidget, Game, start

from .page import Page


def test_the_result_code_has_the_name_that_was_typed_and_the_name_is_saved(tmp_path):
    page = Page(DemonWidget(166, autosave=tmp_path))
    page.play("4C-F draw")
    game = Game.from_code(page.send("share", player=" Ann  Lee ")["shared"]["results"][0]["code"])
    assert (game.player, game.moves) == ("Ann Lee", page.board.game.moves)
    assert page.snapshot["player"] == DemonWidget(166, autosave=tmp_path).game.player == "Ann Lee"


def test_on_binder_the_link_starts_a_session_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    monkeypatch.setenv("BINDER_REQUEST", "v2/gh/owner/name/HEAD")
    page = Page(DemonWidget(42, allow_undo=False, autosave=tmp_path))
    assert page.send("share", player="")["shared"]["binderLink"] == (
        "https://mybinder.org/v2/gh/owner/name/HEAD"
        "?urlpath=voila/render/notebooks/play.ipynb%3Fdeal%3D42%26undo%3Dno"
    )
    assert "Binder deletes them" in page.games()["note"]
    shared = Page(DemonWidget(start(166).play("draw"))).send("share", player="")["shared"]
    assert shared["query"] is shared["binderLink"] is None


@pytest.mark.parametrize(
    ("player", "name"),
    [
        ("", "demon-319.json"),
        ("Lee, Ann", "demon-319-Lee-Ann.json"),
        ("../a\\b: *?", "demon-319-a-b.json"),
        ("अनीता 李", "demon-319-अनीता-李.json"),
        ("x" * 200, f"demon-319-{'x' * 40}.json"),
    ],
)
def test_a_download_is_named_for_the_player(player, name):
    page = Page(DemonWidget(319))
    page.send("share", player=player)
    assert page.send("export")["exported"]["name"] == name


@pytest.fixture
def on_lite_drive(monkeypatch):
    monkeypatch.setattr("demon_widget.widget.saves.autosave.on_lite_drive", lambda folder: True)


def test_a_slow_save_waits_for_a_pause_but_not_past_a_change_of_game(tmp_path, on_lite_drive):
    page = Page(DemonWidget(166, autosave=tmp_path))
    page.play("draw")
    assert not list(tmp_path.glob("*.json"))
    page.send("sync")
    assert len(DemonWidget(166, autosave=tmp_path).game.moves) == 1
    page.play("draw")
    page.deal(7)
    assert len(DemonWidget(166, autosave=tmp_path).game.moves) == 2


def test_a_slow_save_may_shrink_and_never_replaces_another_boards_moves(tmp_path, on_lite_drive):
    earlier = DemonWidget(166, autosave=tmp_path)
    earlier.play("draw")
    earlier.close()
    first, second = pages = [Page(DemonWidget(166, autosave=tmp_path)) for _ in range(2)]
    for page, moves in ((first, "draw draw draw"), (second, "draw draw draw draw")):
        page.play(moves)
        page.send("sync")
    first.do("restart")
    first.play("4C-F")
    first.send("sync")
    saved = {path.read_text() for path in tmp_path.glob("*.json")}
    assert saved == {page.board.game.to_json() for page in pages}
