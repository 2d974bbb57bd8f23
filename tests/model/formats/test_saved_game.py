"""Saved games. The samples in tests/data stand for users' files: never rewrite them."""

import errno
import json
import os
from pathlib import Path

import pytest

from demon_widget.model import Game, Rules, SavedGameError, start

from ..positions import DEAL_1

DATA = Path(__file__).parents[2] / "data"
TEXT = (DATA / "save-1-deal.json").read_text(encoding="utf-8")
FIELDS = json.loads(TEXT)


def changed(**fields):
    return json.dumps(FIELDS | fields)


def upgraded(fields):
    return fields | {"version": 3, "rules": fields["rules"] | {"heel_size": 13}}


def test_a_game_in_format_1_opens():
    game = Game.load(DATA / "save-1-deal.json")
    assert (game.deal, game.rules, game.player) == (1, Rules(passes=3), "Zoë 李")
    assert (game.moves, game.undone) == (("3C-4", "draw", "6S-3", "2D-4"), ("draw",))
    assert (game.hints_used, game.solutions_used, game.undos_used) == (2, 1, 1)
    assert (game.score, game.position.grace_left, game.started[:10]) == (0, False, "2026-01-05")
    assert json.loads(game.to_json()) == upgraded(FIELDS | {"furthest": []})


def test_an_endgame_in_format_1_opens():
    game = Game.load(DATA / "save-1-position.json")
    assert (game.deal, game.rules.name, game.start.score, game.status) == (
        None,
        "casino",
        50,
        "won",
    )


def test_a_game_in_format_2_opens():
    game = Game.load(DATA / "save-2-furthest.json")
    assert (game.deal, game.moves, game.undone) == (166, ("draw",), ())
    assert (game.score, game.furthest) == (1, start(166).play("4C-F").play("AH-1"))
    fields = json.loads((DATA / "save-2-furthest.json").read_bytes())
    assert json.loads(game.to_json()) == upgraded(fields)


def test_a_game_in_format_3_opens():
    game = Game.load(DATA / "save-3-small-heel.json")
    assert (game.rules.name, len(game.start.heel)) == ("american, passes=3, heel_size=7", 7)
    assert (len(game.moves), len(game.undone), game.score) == (24, 1, 2)
    assert game.to_json() == (DATA / "save-3-small-heel.json").read_text(encoding="utf-8")


def test_an_abandoned_line_is_kept_only_while_it_has_the_best_score():
    game = Game.load(DATA / "save-2-furthest.json")
    game.play("4C-F")
    fields = json.loads(game.to_json())
    assert (fields["version"], fields["furthest"]) == (3, [])


def test_a_save_holds_the_layout_and_every_switch():
    assert FIELDS["layout"] == DEAL_1 and len(FIELDS["rules"]) == 9
    assert Game.from_json(changed(deal=None)).start == start(1, "british, passes=3")


@pytest.mark.parametrize("name", sorted(FIELDS.keys() - {"deal"}))
def test_a_missing_field_is_refused(name):
    with pytest.raises(SavedGameError, match="not a saved game" if name == "format" else name):
        Game.from_json(json.dumps({key: FIELDS[key] for key in FIELDS if key != name}))


FAULTS = {
    "it is empty": " \n",
    "damaged, or not a saved game: bad JSON": TEXT[:-40],
    "save it as UTF-8": b"\x81\x8d",
    "is JSON, but not a saved game": '{"cells": [], "nbformat": 4}',
    "not a saved game of Demon": "[1, 2]",
    "nested too deeply": "[" * 1_000_000,
    "newer demon-widget .* upgrade": changed(version=4, moves={"a new": "shape"}),
    "its version is '1'": changed(version="1"),
    "move 2, 'KS-F', fails. K♠ is not in play": changed(moves=["draw", "KS-F"]),
    "move 5, 'jump', fails": changed(undone=["jump"]),
    "furthest move 2, 'KS-F', fails": changed(version=2, furthest=["draw", "KS-F"]),
    "'furthest' is missing": changed(version=2),
    "'moves' must hold only text": changed(moves=[1]),
    "'moves' is over the limit of 100,000": changed(moves=["draw"] * 100_001),
    "not that of deal 2": changed(deal=2),
    "7D .* is doubled": changed(layout=DEAL_1.replace("9C", "7D")),
    "the switch 'jokers' is unknown": changed(rules=FIELDS["rules"] | {"jokers": True}),
    "draw_count is 1 or 3": changed(rules=FIELDS["rules"] | {"draw_count": 2}),
    "'hints' cannot be -1": changed(used=FIELDS["used"] | {"hints": -1}),
    "32 hexadecimal digits": changed(id="../elsewhere"),
    "a time with its zone": changed(started="2026-01-05"),
    "at most 200 characters": changed(player="x" * 201),
    "give different rules": changed(position=str(start(1)).splitlines()),
    "limit of 5 MB": TEXT.ljust(5_000_001),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_bad_file_is_named_with_its_fault(words, tmp_path):
    contents = FAULTS[words]
    (tmp_path / "ada.json").write_bytes(
        contents.encode() if isinstance(contents, str) else contents
    )
    with pytest.raises(SavedGameError, match=rf"^ada\.json: .*{words}"):
        Game.load(tmp_path / "ada.json")


def test_a_file_that_an_editor_has_saved_again_opens(tmp_path):
    text = json.dumps(FIELDS, indent=4, sort_keys=True, ensure_ascii=False)
    (tmp_path / "ada.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert Game.load(str(tmp_path / "ada.json")).to_json() == Game.from_json(TEXT).to_json()


def test_saving_replaces_the_file_and_leaves_nothing_else(tmp_path):
    for deal in (1, 2):
        Game(deal).save(tmp_path / "ada.json")
    assert [Game.load(file).deal for file in tmp_path.iterdir()] == [2]


def test_a_full_disk_leaves_the_old_game(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    Game(1).save(tmp_path / "ada.json")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*ada\.json"):
        Game(2).save(tmp_path / "ada.json")
    assert [Game.load(file).deal for file in tmp_path.iterdir()] == [1]


def test_a_missing_folder_is_reported_under_the_users_own_path(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"gmaes.*ada\.json"):
        Game(1).save(tmp_path / "gmaes" / "ada.json")
