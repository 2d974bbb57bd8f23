"""The play page's Python half. tests/hosts has it in a browser."""

import json
from datetime import date
from pathlib import Path

import pytest

from demon_widget import Game, Rules
from demon_widget.model.daily import deal_of_the_day
from demon_widget.widget.jupyter.play_page import PlayPage

from .page import Page

STORED = Path(__file__).parents[1] / "data" / "browser-storage-1.json"


class Tab:
    """A visit to the play page, by a browser whose storage is `files`."""

    def __init__(self, query="", files=None, place="", today="2027-01-31"):
        self.files = {} if files is None else files
        self.widget = PlayPage()
        self.widget.send = lambda file: self.files.update({file["name"]: file["text"]})
        self.tell(do="visit", query=query, place=place, today=today, files=dict(self.files))
        self.board = Page(self.widget.board)
        self.query = query

    def tell(self, **message):
        self.widget._on_message(None, message, [])

    def reload(self, **changes):
        return Tab(self.query, self.files, self.shown["place"], **changes)

    @property
    def shown(self):
        return self.widget._snapshot

    @property
    def game(self):
        return self.widget.board.game


def test_the_link_sets_the_game_and_the_board_copies_the_same_link():
    query = "deal=42&rules=forced&hints=no&undo=no&name=ask"
    tab = Tab(f"?{query}")
    assert (tab.game.deal, tab.game.rules.name, tab.shown["notes"]) == (42, "forced", [])
    assert not any(tab.board.snapshot[key] for key in ("allowHints", "allowUndo", "handMap"))
    assert tab.board.send("share", player="")["shared"]["query"] == query


def test_a_bad_link_still_gives_a_game():
    tab = Tab("deal=<b>&hints=no")
    assert "<b>" in tab.shown["notes"][0] and not tab.board.snapshot["allowHints"]
    assert tab.game.deal == deal_of_the_day(date(2027, 1, 31), Rules())


def test_today_is_the_visitors_date_and_a_date_names_that_deal_for_ever():
    today = Tab("deal=today")
    assert today.shown["title"] == "The deal for 31 January 2027 can be won."
    assert Tab("deal=2027-01-31", today="2030-05-05").game.deal == today.game.deal
    assert today.reload(today="2027-02-01").game.deal != today.game.deal
    today.board.play("draw")
    assert today.reload(today="2027-02-01").game.moves == today.game.moves
    assert "may be lost" in Tab("deal=today&rules=british,passes=1").shown["title"]


def test_a_reload_resumes_the_game_on_the_board_and_the_link_its_own():
    tab = Tab("deal=42")
    tab.board.play("draw draw")
    tab.board.do("undo")
    assert tab.reload().game.to_json() == tab.game.to_json()
    tab.board.deal(7, "canfield")
    assert tab.reload().game.start == tab.game.start
    tab.board.play("draw")
    assert tab.reload().game.to_json() == tab.game.to_json() == Tab("", tab.files).game.to_json()
    again = Tab("deal=42", tab.files)
    assert (again.game.deal, len(again.game.moves)) == (42, 1)
    assert again.board.earlier() == [("Deal 7", 1)]
    assert again.board.games()["note"] == "The games are saved in this browser."


def test_two_tabs_on_one_game_keep_both_lines():
    first = Tab("deal=166")
    first.board.play("draw")
    second = Tab("deal=166", first.files)
    first.board.play("draw draw")
    second.tell(do="restore", files=first.files)
    second.board.play("4C-F")
    assert sorted(row["moveCount"] for row in Tab("", first.files).board.games()["rows"]) == [2, 3]


def test_pupils_who_share_a_computer_each_have_their_own_game():
    tab = Tab("deal=42&undo=no&name=ask")
    tab.tell(do="sign_in", player=" Ann \n Lee ")
    tab.board.play("draw draw")
    tab = Tab(tab.query, tab.files)
    assert tab.shown["player"] == "Ann Lee"
    tab.tell(do="sign_in", player="Bo")
    assert (tab.game.player, tab.game.deal, tab.game.moves) == ("Bo", 42, ())
    tab.board.play("draw")
    assert tab.reload().game.player == "Bo"
    tab.tell(do="sign_in", player="Ann Lee")
    assert len(tab.game.moves) == 2 and tab.reload().game.player == "Ann Lee"
    assert Tab("deal=43&name=ask", tab.files).shown["lastPlayer"] in ("Bo", "Ann Lee")


@pytest.mark.parametrize(
    "damaged", [{"../a.json": "1:eJwDAAAAAAE="}, {"a.json": "1:@@@"}, {"a.json": "x"}]
)
def test_a_damaged_file_is_named_and_costs_no_other(damaged):
    tab = Tab("deal=42")
    tab.board.play("draw")
    again = Tab("deal=42", damaged | tab.files)
    assert len(again.game.moves) == 1
    assert "a.json" in again.board.snapshot["problems"][0]
    assert not (again.widget._saves.folder.parent / "a.json").exists()


def test_games_that_the_first_play_page_stored_still_open():
    game = Tab("deal=166", json.loads(STORED.read_bytes())).game
    assert (game.player, game.moves) == ("Zoë", Game(166).fork(["4C-F", "draw"]).moves)
