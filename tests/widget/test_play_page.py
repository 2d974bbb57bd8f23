"""The play page's Python half. tests/hosts has it in a browser."""

import json
from datetime import date
from pathlib import Path

import pytest

from demon_widget import Game, Rules, solve, start
from demon_widget.model.daily import deal_of_the_day
from demon_widget.widget import play_page

from .page import Page

STORED = Path(__file__).parents[1] / "data" / "browser-storage-1.json"


class Tab(Page):
    """A visit to the play page, by a browser whose storage is `files`."""

    def __init__(self, query="", files=None, place="", today="2027-01-31"):
        self.files, self.query = {} if files is None else files, query
        self.page = play_page.Page(self._hear)
        self.tell(do="visit", query=query, place=place, today=today, files=dict(self.files))

    def _hear(self, message):
        message = json.loads(json.dumps(message))
        if file := message.get("file"):
            self.files[file["name"]] = file["text"]
        for part, name in (("page", "shown"), ("board", "snapshot"), ("reply", "_reply")):
            if part in message:
                setattr(self, name, message[part])

    def tell(self, **message):
        self.page.receive(message)

    def post(self, message):
        self.tell(do="board", command=message)
        return self._reply

    def reload(self, **changes):
        return Tab(self.query, self.files, self.shown["place"], **changes)

    def share(self, player):
        """The games that Share offers."""
        results = self.send("share", player=player)["shared"]["results"]
        return [Game.from_code(result["code"]) for result in results]

    @property
    def game(self):
        return self.page.session.state.game


def test_the_link_sets_the_game_and_the_board_copies_the_same_link():
    query = "deal=42&rules=forced&hints=no&undo=no&name=ask"
    tab = Tab(f"?{query}")
    assert (tab.game.deal, tab.game.rules.name, tab.shown["notes"]) == (42, "forced", [])
    assert not any(tab.snapshot[key] for key in ("allowHints", "allowUndo", "handMap"))
    assert tab.send("share", player="")["shared"]["query"] == query


def test_a_bad_link_still_gives_a_game():
    tab = Tab("deal=<b>&hints=no")
    assert "<b>" in tab.shown["notes"][0] and not tab.snapshot["allowHints"]
    assert tab.game.deal == deal_of_the_day(date(2027, 1, 31), Rules())


def test_today_is_the_visitors_date_and_a_date_names_that_deal_for_ever():
    today = Tab("deal=today")
    assert today.shown["title"] == "The deal for 31 January 2027 can be won."
    assert Tab("deal=2027-01-31", today="2030-05-05").game.deal == today.game.deal
    assert today.reload(today="2027-02-01").game.deal != today.game.deal
    today.play("draw")
    assert today.reload(today="2027-02-01").game.moves == today.game.moves
    assert "may be lost" in Tab("deal=today&rules=british,passes=1").shown["title"]


def test_a_reload_resumes_the_game_on_the_board_and_the_link_its_own():
    tab = Tab("deal=42")
    tab.play("draw draw")
    tab.do("undo")
    assert tab.reload().game.to_json() == tab.game.to_json()
    tab.deal(7, "canfield")
    assert tab.reload().game.start == tab.game.start
    tab.play("draw")
    assert tab.reload().game.to_json() == tab.game.to_json() == Tab("", tab.files).game.to_json()
    again = Tab("deal=42", tab.files)
    assert (again.game.deal, len(again.game.moves)) == (42, 1)
    assert again.earlier() == [("Deal 7", 1)]
    assert again.games()["note"] == "The games are saved in this browser."


def test_two_tabs_on_one_game_keep_both_lines():
    first = Tab("deal=166")
    first.play("draw")
    second = Tab("deal=166", first.files)
    first.play("draw draw")
    second.tell(do="restore", files=first.files)
    second.play("4C-F")
    assert sorted(row["moveCount"] for row in Tab("", first.files).games()["rows"]) == [2, 3]


def test_pupils_who_share_a_computer_each_have_their_own_game():
    tab = Tab("deal=42&undo=no&name=ask")
    tab.tell(do="sign_in", player=" Ann \n Lee ")
    tab.play("draw draw")
    tab = Tab(tab.query, tab.files)
    assert tab.shown["player"] == "Ann Lee"
    tab.tell(do="sign_in", player="Bo")
    assert (tab.game.player, tab.game.deal, tab.game.moves) == ("Bo", 42, ())
    tab.play("draw")
    assert tab.reload().game.player == "Bo"
    tab.tell(do="sign_in", player="Ann Lee")
    assert len(tab.game.moves) == 2 and tab.reload().game.player == "Ann Lee"
    assert Tab("deal=43&name=ask", tab.files).shown["lastPlayer"] in ("Bo", "Ann Lee")


@pytest.mark.parametrize(
    "damaged", [{"../a.json": "1:eJwDAAAAAAE="}, {"a.json": "1:@@@"}, {"a.json": "x"}]
)
def test_a_damaged_file_is_named_and_costs_no_other(damaged):
    tab = Tab("deal=42")
    tab.play("draw")
    again = Tab("deal=42", damaged | tab.files)
    assert len(again.game.moves) == 1
    assert "a.json" in again.snapshot["problems"][0]
    assert not (again.page._saves.folder.parent / "a.json").exists()


def test_games_that_the_first_play_page_stored_still_open():
    game = Tab("deal=166", json.loads(STORED.read_bytes())).game
    assert (game.player, game.moves) == ("Zoë", Game(166).fork(["4C-F", "draw"]).moves)


WIN = solve(start(86)).moves
ACTIVITY = "deal=86&name=ask"


def signed_in(player, query=ACTIVITY, files=None):
    tab = Tab(query, files)
    tab.tell(do="sign_in", player=player)
    return tab


@pytest.mark.parametrize("then", ["restart", "restart and play", "the deal again", "a new deal"])
def test_share_offers_the_win_first_whatever_has_been_played_since(then):
    tab = signed_in("Ann")
    tab.play(WIN)
    tab.do("restart") if "restart" in then else tab.deal(86 if "again" in then else 5)
    if then != "restart":
        tab.play([next(move for move in tab.game.position.legal_moves() if move != WIN[0])])
    best, *_, on_the_board = tab.reload().share("Ann")
    assert (best.player, best.deal, best.moves) == ("Ann", 86, WIN)
    assert (on_the_board.deal, on_the_board.moves) == (tab.game.deal, tab.game.moves)


def test_a_win_and_the_game_that_replaced_it_are_two_rows():
    tab = Tab("deal=86")
    win = solve(tab.game).moves
    tab.play(win)
    tab.do("restart")
    assert [(row["status"], row["score"]) for row in tab.games()["rows"]] == [("won", 52)]
    tab.play([next(move for move in tab.game.position.legal_moves() if move != win[0])])
    rows = [(row["status"], row["moveCount"]) for row in tab.games()["rows"]]
    assert rows == [("playing", 1), ("won", len(win))]


def test_the_next_pupil_gets_the_links_deal_and_none_of_the_last_pupils_games():
    tab = signed_in("Ann")
    tab.play("draw")
    tab.deal(5)
    tab.play("draw")
    anns = tab.games()["rows"][1]["key"]
    tab.tell(do="sign_in", player="Bo")
    assert (tab.game.player, tab.game.deal, tab.game.moves) == ("Bo", 86, ())
    assert tab.snapshot["offer"] is None and len(tab.games()["rows"]) == 1
    assert tab.send("open_game", key=anns)["refusal"] == "That game is Ann's."


def test_another_name_in_share_is_another_pupil_unless_it_was_a_correction():
    tab = signed_in("Ann")
    tab.play("draw draw")
    assert [(game.player, game.moves) for game in tab.share("Bea")] == [("Bea", ())]
    assert [len(game.moves) for game in tab.share("Ann")] == [2]
    assert tab.send("share", player="Anne")["shared"]["leftBy"] == "Ann"
    tab.do("correct_name")
    assert (tab.game.player, len(tab.game.moves)) == ("Anne", 2)


@pytest.mark.parametrize("typed", ["bob lee", " BOB  LEE", "Lee, Bob"])
def test_a_pupil_gets_his_game_back_however_he_writes_his_name(typed):
    tab = signed_in("Bob Lee", f"{ACTIVITY}&undo=no")
    tab.play("draw draw")
    tab.tell(do="sign_in", player="Ann")
    tab.play("draw draw draw")
    back = signed_in(typed, tab.query, tab.files)
    assert (back.game.player, len(back.game.moves)) == ("Bob Lee", 2)
    back.deal(5)
    assert back.deal(86)["moveCount"] == 2


def test_the_page_does_not_speak_of_pythons_arguments():
    tab = Tab("deal=1&undo=no&hints=no")
    tab.play("draw")
    assert tab.send("undo")["refusal"] == "Moves cannot be taken back on this board."
    assert tab.send("hint")["refusal"] == "Hints are turned off on this board."


def test_the_tour_teaches_this_deals_base_and_these_rules():
    british, casino = (
        " ".join(stop["words"] for stop in Tab(query).snapshot["tour"])
        for query in ("deal=2", "deal=319&rules=casino")
    )
    assert "7, 8, 9 and on, round from K to A, ending on 6" in british and "third" in british
    assert "A, 2, 3 and on, up to K" in casino and "only once" in casino and "third" not in casino
