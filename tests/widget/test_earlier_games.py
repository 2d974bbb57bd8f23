"""The list of games, the way back to the last one, and the record."""

import os

import pytest

import demon_widget as demon
from demon_widget.analysis import history
from demon_widget.model.deals import dealt_cards, write_deal
from demon_widget.widget.saves import game_list
from demon_widget.widget.saves.games_in_memory import MOST_KEPT

from .positions import CHOICES, NEARLY_WON, NEARLY_WON_LINE, STUCK, turn_hand

TEXT_DEAL = write_deal(dealt_cards(7))


def play_one_move_on_each(page, deals):
    for number in deals:
        page.deal(number)
        page.play("draw")


def test_the_list_is_the_whole_folder_with_the_latest_first(show, tmp_path, monkeypatch):
    for limit in ("FIRST_PART_SECONDS", "PART_SECONDS"):
        monkeypatch.setattr(game_list, limit, -1)  # One file to a part.
    show(40, "casino", autosave=tmp_path)[1].play("draw draw")
    show(TEXT_DEAL, autosave=tmp_path)[1].play("draw")
    show(NEARLY_WON, autosave=tmp_path)[1].play(NEARLY_WON_LINE)
    show(STUCK, autosave=tmp_path)[1].play("redeal")
    play_one_move_on_each(show(1, autosave=tmp_path)[1], range(2, 42))

    board, page = show(99, autosave=tmp_path)
    games = page.games()
    current, *numbered, stuck, won, text, casino = games["rows"]
    assert (current["deal"], current["current"], games["unreadable"]) == ("Deal 99", True, [])
    assert [row["deal"] for row in numbered] == [f"Deal {n}" for n in range(41, 1, -1)]
    assert (stuck["status"], won["status"], text["status"]) == ("stuck", "won", "playing")
    assert won["deal"].startswith("Puzzle") and won["deal"].endswith(", 6 cards")
    assert text["deal"].startswith("Own layout")
    assert (casino["rules"], casino["moveCount"]) == ("casino", 2)
    unread = page.send("list_games", start=0)["games"]["unread"]
    assert [name["key"] for name in unread] == [row["key"] for row in games["rows"][2:]]
    assert unread[-1].items() <= casino.items()
    for row, deal in [(casino, 40), (text, TEXT_DEAL), (won, None)]:
        assert page.do("open_game", key=row["key"])["moveCount"] == row["moveCount"]
        assert board.game.deal == deal
    assert len(page.games()["rows"]) == len(games["rows"])


@pytest.mark.parametrize("saving", [False, True])
def test_a_key_names_its_game_however_the_list_has_changed(show, tmp_path, saving):
    board, page = show(1, autosave=tmp_path if saving else None)
    first = board.game
    page.play("draw")
    play_one_move_on_each(page, [2, 3])
    keys = {row["deal"]: row["key"] for row in page.games()["rows"]}
    play_one_move_on_each(page, [4, 5])
    for deal in (2, 3, 3, 1):
        page.do("open_game", key=keys[f"Deal {deal}"])
        assert board.game.deal == deal
    assert board.game is first


def test_what_cannot_be_read_is_named_and_what_has_gone_is_refused(show, tmp_path):
    demon.Game(5).fork(["draw"]).save(tmp_path / "from a friend.txt")
    (tmp_path / "cut.json").write_text('{"format": "demon')
    (tmp_path / ".hidden").touch()
    (tmp_path / "more").mkdir()
    board, page = show(1, autosave=tmp_path)
    games = page.games()
    assert sorted(reason.split(":")[0] for reason in games["unreadable"]) == ["cut.json", "more"]
    (tmp_path / "from a friend.txt").unlink()
    assert "no such earlier game" in page.send("open_game", key=games["rows"][1]["key"])["refusal"]
    assert (board.game.deal, page.earlier()) == (1, [])


def test_a_file_is_listed_and_opened_as_another_board_has_left_it(show, tmp_path):
    board, page = show(1, autosave=tmp_path)
    page.play("draw")
    page.deal(2)
    assert page.earlier() == [("Deal 1", 1)]
    show(1, autosave=tmp_path)[1].play("draw")
    (row,) = [row for row in page.games()["rows"] if row["moveCount"] == 2]
    page.do("open_game", key=row["key"])
    assert board.move_count == 2


def test_a_game_that_could_not_be_saved_is_listed_as_such(show, tmp_path):
    (tmp_path / "games").touch()
    _, page = show(1, autosave=tmp_path / "games")
    page.play("draw")
    page.deal(2)
    assert [row["unsaved"] for row in page.games()["rows"]] == [False, True]


def test_without_undo_an_older_copy_of_a_game_cannot_be_opened(show, tmp_path):
    board, page = show(1, autosave=tmp_path, allow_undo=False)
    page.play("draw")
    board.game.save(tmp_path / "copy.json")
    page.play("draw")
    page.deal(2)
    keys = {row["moveCount"]: row["key"] for row in page.games()["rows"]}
    assert "cannot be taken back" in page.send("open_game", key=keys[1])["refusal"]
    assert page.do("open_game", key=keys[2])["moveCount"] == 2


def test_short_games_are_dropped_before_a_restarted_one_or_a_win(show):
    board, page = show(NEARLY_WON)
    won = board.game
    page.play(NEARLY_WON_LINE)
    page.deal(1)
    turn_hand(board, 60)
    page.do("sync")
    page.do("restart")
    for number in range(2, MOST_KEPT + 3):
        page.deal(number)
        page.play(["draw"] * 7)
    assert len(page.earlier()) == MOST_KEPT
    assert page.games()["note"].endswith("the shortest are dropped: 2 so far.")
    assert page.go_back(MOST_KEPT - 2)["redoCount"] == 60
    page.go_back(MOST_KEPT - 1)
    assert board.game is won


@pytest.mark.parametrize("deal", [2, TEXT_DEAL, CHOICES])
def test_the_cell_of_another_deal_offers_the_game_played_last(show, tmp_path, deal):
    _, page = show(deal, autosave=tmp_path)
    page.play("draw")
    assert show(deal, autosave=tmp_path)[1].snapshot["offer"] is None
    page.deal(5, "casino")
    page.play("draw draw")
    board, page = show(deal, autosave=tmp_path)
    offer = page.snapshot["offer"]
    assert board.move_count == 1 and offer["words"].endswith("casino · deal 5, to move 2.")
    page.do("open_game", key=offer["key"])
    assert (board.game.deal, board.move_count) == (5, 2)
    assert show(deal, autosave=tmp_path)[1].play("draw")["offer"] is None


def test_one_puzzles_board_does_not_offer_another_puzzle(show, tmp_path):
    show(CHOICES, autosave=tmp_path)[1].play("draw")
    assert show(NEARLY_WON, autosave=tmp_path)[1].snapshot["offer"] is None


@pytest.mark.parametrize("deal", [TEXT_DEAL, CHOICES])
@pytest.mark.parametrize("rules", [None, "british"])
def test_a_game_without_a_number_resumes_like_any_other(show, tmp_path, deal, rules):
    show(1, autosave=tmp_path)[1].play("draw")
    first, page = show(deal, autosave=tmp_path)
    page.play("draw")
    assert show(None, rules, autosave=tmp_path)[0].game.id == first.game.id


def test_a_damaged_latest_game_is_named_when_an_older_one_resumes(show, tmp_path):
    show(1, autosave=tmp_path)[1].play("draw")
    show(2, autosave=tmp_path)[1].play("draw")
    (path,) = tmp_path.glob("british-2-*")
    os.truncate(path, 100)
    board, page = show(autosave=tmp_path)
    assert board.game.deal == 1 and path.name in page.snapshot["problems"][0]


def test_the_record_is_historys_and_tells_the_solvers_wins_apart(show, tmp_path):
    board, page = show(NEARLY_WON, autosave=tmp_path)
    page.play(NEARLY_WON_LINE)
    assert not page.do("review")["solverHelped"], "looking back over a win is no help"
    page.deal(86)
    board.show_solution()
    while board.step():
        pass
    assert page.do("sync")["solverHelped"]
    play_one_move_on_each(page, [3])

    games = page.games()
    assert [row["solverHelped"] for row in games["rows"]] == [False, True, False]
    assert games["record"] == [
        {"rules": "british", "scores": [52, 52, 1], "solverWins": [1], "streak": 2, "bestStreak": 2}
    ]
    columns = ["played", "won", "won_with_solver", "streak"]
    assert history(tmp_path)[columns].values.tolist() == [[3, 2, 1, 2]]


def test_a_given_deal_is_played_again_or_left_under_the_same_name(show):
    board, page = show(NEARLY_WON)
    board.game.player = "Ann Lee"
    assert page.play(NEARLY_WON_LINE)["onGivenDeal"]
    page.do("restart")
    assert page.play("KD-F")["onGivenDeal"]
    assert (board.game.player, board.game.furthest.won) == ("Ann Lee", True)
    for kind in ("any", "winnable"):
        assert not page.deal(kind=kind)["onGivenDeal"]
        assert board.game.player == "Ann Lee"
    assert not show()[1].snapshot["onGivenDeal"]
