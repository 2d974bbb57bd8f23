import pytest

from demon_widget import Game
from demon_widget.analysis import history, rate, read_games

from .samples import WON_DEALS, recorded_game


def in_order(*games):
    for minute, game in enumerate(games):
        game.started = f"2030-01-01T10:{minute:02}:00+00:00"
    return list(games)


def summary(games):
    return history(games).set_index("rules").to_dict("index")


def test_games_wins_streaks_and_scores_for_each_preset():
    wins = [recorded_game(deal) for deal in WON_DEALS]
    games = in_order(*wins[:3], recorded_game(1), recorded_game(71, "forced"), *wins[3:])
    found = summary(games[::-1])
    assert found["british"] == {
        "played": 6,
        "won": 5,
        **dict(zip(["rate", "low", "high"], rate(5, 6), strict=True)),
        "streak": 2,
        "best_streak": 3,
        "mean_score": (5 * 52 + 7) / 6,
        "best_score": 52,
        "won_with_solver": 0,
    }
    assert (found["forced"]["played"], found["forced"]["won"]) == (1, 1)


def test_a_replay_or_a_copy_never_counts_twice():
    won = recorded_game(52)
    games = [recorded_game(52, moves=9), won, won, Game.from_json(won.to_json()), recorded_game(52)]
    row = summary(games)["british"]
    assert (row["played"], row["won"], row["best_streak"]) == (1, 1, 1)


def test_a_rewound_win_is_still_a_win_and_an_untouched_deal_is_not_a_game():
    game = recorded_game(52)
    game.restart()
    row = summary([game, Game(9)])["british"]
    assert (row["played"], row["won"]) == (1, 1)


def test_only_the_latest_game_may_be_unfinished_without_ending_a_streak():
    won, begun = recorded_game(52), recorded_game(157, moves=5)
    assert summary(in_order(won, begun))["british"]["streak"] == 1
    assert summary(in_order(won, begun, recorded_game(176, moves=5)))["british"]["streak"] == 0


def test_stray_and_damaged_files_are_reported_and_skipped(tmp_path, capsys):
    text = recorded_game(52).to_json()
    (tmp_path / "week 1").mkdir()
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / "week 1" / "Zoë.JSON").write_text(text, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / ".ipynb_checkpoints" / "old.json").write_text("{")
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (tmp_path / "cut.json").write_text(text[:200])
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\xff\xfe")
    games, skipped = read_games(tmp_path)
    assert [path.name for path in games] == ["Zoë.JSON"]
    assert [path.name for path in skipped] == ["cut.json", "photo.png"]

    table = history(str(tmp_path))
    assert list(table["won"]) == [1]
    assert "damaged" in table.attrs["skipped"][str(tmp_path / "cut.json")]
    assert "Skipped photo.png: This is damaged, or not a saved game" in "".join(capsys.readouterr())
    assert list(history(tmp_path.glob("*/*.JSON"))["won"]) == [1]


def test_an_empty_folder_has_no_rows_and_a_missing_one_is_named(tmp_path):
    assert history(tmp_path).empty
    with pytest.raises(FileNotFoundError, match=r"no folder .*gmaes"):
        history(str(tmp_path / "gmaes"))


def test_a_win_with_the_solver_is_told_apart_until_the_deal_is_won_without():
    aided, lost = recorded_game(WON_DEALS[0]), recorded_game(1)
    for game in (aided, lost):
        game.count_solution()
    for games, counts in [([aided, lost], [1, 1]), ([aided, recorded_game(WON_DEALS[0])], [1, 0])]:
        assert history(games)[["won", "won_with_solver"]].values.tolist() == [counts]
