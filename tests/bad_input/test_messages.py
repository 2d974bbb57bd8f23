"""Damaged messages from the page: each is answered, and one that is refused changes nothing."""

import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demon_widget import DemonWidget

from .fuzzing import damaged_json, fuzz
from .readers import DEAL_1, READERS, sample_game
from .test_as_people_save import ANY_TEXT

SAVED = READERS["saved game"].clean
COMMANDS = {
    "play": {"move": "draw"},
    "go_to": {"move_number": 1},
    "draw_to": {"card": "6S"},
    "try_again": {"move_number": 1},
    "deal": {"rules": "casino", "number": "12", "kind": "any"},
    "open_game": {"key": "kept-1"},
    "list_games": {"start": 0},
    "load": {"text": SAVED},
    "undo": {},
}


class Page:
    """The page's end of a board's channel."""

    def __init__(self):
        self.board, self.replies = DemonWidget(sample_game()), []
        self.board.send = self.replies.append

    def message(self, name, **arguments):
        snapshot = self.board._snapshot
        stamps = {key: snapshot[key] for key in ("revision", "serial")}
        return {"do": name, "id": "1", "expires": time.monotonic() + 600, **stamps, **arguments}

    def send(self, message):
        before = self.board.game.to_json()
        self.board._handle_custom_msg(message, [])
        (reply,) = self.replies
        assert not self.board._snapshot["problems"]
        if "refusal" in reply:
            assert self.board.game.to_json() == before
            assert reply["refusal"].isprintable() and len(reply["refusal"]) < 500
        self.board.close()
        return reply


@pytest.mark.parametrize("name", COMMANDS)
@fuzz
@given(data=st.data())
def test_a_damaged_message(name, data):
    page = Page()
    # The clock would make each run's examples differ.
    clean = page.message(name, **COMMANDS[name]) | {"expires": 1e18}
    page.send(data.draw(damaged_json(clean)))


@pytest.mark.parametrize("change", ANY_TEXT)
def test_a_saved_game_loads_as_editors_save_it(change):
    page = Page()
    page.board.game.restart()
    assert "refusal" not in page.send(page.message("load", text=ANY_TEXT[change](SAVED)))
    assert page.board.game.moves == sample_game().moves


@pytest.mark.parametrize("typed", [" 1 ", "#1", "deal 1", "\uff11", DEAL_1.lower()])
def test_a_deal_is_read_as_people_type_it(typed):
    page = Page()
    assert "refusal" not in page.send(page.message("deal", rules="", number=typed, kind="any"))
    assert page.board.position == sample_game().start


@pytest.mark.parametrize(
    ("name", "field", "cause"),
    [("load", "text", "5 MB"), ("play", "move", "10,000"), ("deal", "number", "10,000")],
)
def test_a_message_past_a_limit_is_refused(name, field, cause):
    page = Page()
    message = page.message(name, **COMMANDS[name] | {field: "7H " * 2_000_000})
    assert cause in page.send(message)["refusal"]
