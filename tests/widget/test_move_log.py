"""The list of moves that the page is given."""

import json

import demon_widget as demon

from .positions import position, turn_hand


def words(part):
    return [entry["words"] for entry in part["entries"]]


def test_the_log_holds_undone_moves_until_another_is_played(show):
    board, page = show(166)
    tail = page.play("4C-F draw")["logTail"]
    drawn = ", ".join(card.symbol for card in board.position.waste)
    assert words(tail) == ["The deal.", words(tail)[1], f"Drew {drawn}."]
    assert words(tail)[1].startswith("4♣ from") and words(tail)[1].endswith("to its foundation.")
    assert page.do("restart")["logTail"] == tail
    deal, draw = page.play("draw")["logTail"]["entries"]
    assert deal == tail["entries"][0]
    assert draw["stamp"] not in [entry["stamp"] for entry in tail["entries"]]


def test_forced_cards_are_named(show):
    start = position("9D", "TS", "KH", "KD", up="4C 4D 4H 4S", heel="QC 6H 5H 8C", rules="forced")
    _, page = show(start)
    assert words(page.play("9D-2")["logTail"])[-1].endswith("Then 5♥, 6♥ had to go up.")


def test_a_long_game_has_a_short_snapshot_and_the_whole_log_on_request(show):
    board, page = show(1)
    turn_hand(board, 20)
    early = len(json.dumps(page.do("sync")))
    turn_hand(board, 13 * 40)
    assert len(json.dumps(page.do("sync"))) < early + 100
    whole, tail = page.post({"do": "log"})["log"], page.snapshot["logTail"]
    assert (whole["first"], len(whole["entries"])) == (0, 541)
    assert whole["entries"][tail["first"] :] == tail["entries"]


def test_without_redo_the_undone_moves_of_a_saved_game_stay_hidden(show):
    game = demon.Game(166).fork(["draw", "draw"])
    game.restart()
    _, page = show(game, allow_undo=False)
    assert words(page.snapshot["logTail"]) == words(page.send("log")["log"]) == ["The deal."]
