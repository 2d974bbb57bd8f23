"""What the page may ask for, and what it is refused."""

import json

import pytest

import demon_widget as demon
from demon_widget.widget.saves.games_in_memory import MOST_KEPT

from .positions import CHOICES

MALFORMED = [
    None,
    "draw",
    [],
    {},
    {"do": ["play"]},
    {"do": "format_disk"},
    {"do": "play"},
    {"do": "play", "move": "draw"},
    {"do": "play", "move": "draw", "revision": True, "expires": 1e99},
    {"do": "play", "move": 7, "revision": 1, "expires": 1e99},
    {"do": "play", "move": "draw", "and": "more", "revision": 1, "expires": 1e99},
    {"do": "play", "move": "draw", "revision": 1, "expires": float("nan")},
]


@pytest.mark.parametrize("message", MALFORMED, ids=repr)
def test_a_malformed_message_is_refused(show, message):
    board, page = show(1)
    assert page.post(message)["refusal"]
    assert (board.game.revision, page.snapshot["problems"]) == (0, [])


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("play", {"move": "8C-1"}, "8♣ needs a red nine"),
        ("play", {"move": "fly"}, "is not a move"),
        ("play", {"move": "draw", "revision": 0}, "had moved on"),
        ("play", {"move": "draw", "expires": 0}, "was busy"),
        ("undo", {}, "no move to undo"),
        ("redo", {}, "no move to redo"),
        ("go_to", {"move_number": 3}, "no such move"),
        ("step", {}, "No line"),
        ("open_game", {"key": "../x.json"}, "no such earlier game"),
        ("list_games", {"start": -1}, "starts at 0"),
        ("deal", {"rules": "snap", "number": "", "kind": "any"}, "no rules called"),
        ("deal", {"rules": "", "number": "-4", "kind": "any"}, "is from 0 to"),
        ("deal", {"rules": "", "number": "", "kind": "lucky"}, "does not understand"),
        ("load", {"text": "{}"}, "not a saved game"),
    ],
)
def test_a_refusal_says_why_and_adds_no_undo_step(show, command, fields, words):
    board, page = show(CHOICES)
    before = page.snapshot
    assert words in page.send(command, **fields)["refusal"]
    assert page.snapshot == before
    assert (board.game.revision, board.undo()) == (0, False)


def test_a_click_from_before_a_new_deal_is_stale(show):
    board, page = show(1)
    revision = page.snapshot["revision"]
    page.deal(2)
    assert page.send("play", move="draw", revision=revision)["untimely"] == "stale"
    assert board.move_count == 0


def test_the_page_cannot_write_a_trait(show):
    board, page = show(1, allow_hints=False)
    forged = page.snapshot | {"allowHints": True}
    page.snapshot = forged
    board.set_state({"_snapshot": forged, "score": 52, "_esm": ""})
    assert (board.score, page.snapshot["allowHints"]) == (1, False)
    assert board._esm


def test_allow_hints_is_enforced(show):
    board, page = show(1, allow_hints=False)
    for command in ("hint", "rank", "solve", "review", "annotate"):
        assert "turned off" in page.send(command)["refusal"]
    for method in (board.hint, board.rank_moves, board.show_solution, board.review, board.annotate):
        with pytest.raises(PermissionError, match="allow_hints=False"):
            method()
    assert board.game.revision == 0


def test_allow_undo_is_enforced_by_every_route(show):
    board, page = show(1, allow_undo=False)
    fresh = board.game.to_json()
    board.show_line("draw draw")
    board.step()
    routes = {
        **{name: {} for name in ("undo", "redo", "restart", "step_back", "rewind")},
        "go_to": {"move_number": 0},
        "load": {"text": fresh},
        "deal": {"rules": "", "number": "1", "kind": "any"},
    }
    for command, fields in routes.items():
        assert "cannot be taken back" in page.send(command, **fields)["refusal"]
    for method in (board.undo, board.redo, board.step_back):
        with pytest.raises(PermissionError, match="allow_undo=False"):
            method()
    page.deal(2)
    assert page.deal(1)["moveCount"] == 1


def test_undoing_a_draw_keeps_the_three_cards_in_order(show):
    _, page = show(1)
    drawn = page.play("draw")["table"]
    assert drawn["faceUp"]["waste"] == ["2C", "AD", "6S"]
    page.play("draw")
    assert page.do("undo")["table"] == drawn
    page.do("undo")
    assert page.play("draw")["table"] == drawn


def test_a_new_deal_keeps_the_rules_and_leaves_a_way_back(show):
    board, page = show(1, "canfield")
    game = board.game
    page.play("draw")
    for _ in range(MOST_KEPT + 2):
        page.deal()
    assert board.game.rules == game.rules and board.move_count == 0
    assert page.earlier() == [("Deal 1", 1)]
    assert page.do("open_game", key=page.snapshot["offer"]["key"])["offer"] is None
    assert board.game is game


def test_a_restart_can_be_redone_even_after_a_different_move(show):
    board, page = show(CHOICES)
    moves = ("6D-F", "9D-4", "draw", "draw", "draw", "draw")
    page.play(moves)
    assert page.do("restart")["redoCount"] == 6
    assert page.play("6D-F")["redoCount"] == 5
    assert page.play("5H-1")["redoCount"] == 0
    page.go_back()
    assert board.game.moves == moves


def test_an_exported_game_loads_and_its_code_rebuilds_it(show):
    board, page = show(42, "forced")
    board.game.player = "Zoë O'Neill"
    page.play("draw draw")
    exported = page.send("export")["exported"]
    assert exported["name"] == "demon-42-Zoë-O'Neill.json"
    assert json.loads(exported["text"])["moves"] == ["draw", "draw"]
    other, other_page = show(1)
    other_page.do("load", text=exported["text"])
    assert other.position == board.position

    names = {}
    assert "\n" not in exported["code"]
    exec(exported["code"], names)
    assert isinstance(names["board"], demon.DemonWidget)
    assert names["board"].game.to_json() == exported["text"]
    names["board"].close()
