"""Result codes. The samples in tests/data stand for codes in users' forms: never rewrite them."""

import contextlib
import json
import random
import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demon_widget.model import Game, Position, SavedGameError
from demon_widget.model.formats.result_code import MAX_CODE_TEXT, find_codes, only_code
from demon_widget.model.game import replay_code
from demon_widget.model.rules import PRESETS, SWITCHES

from ..positions import games

DATA = Path(__file__).parents[2] / "data"
SAMPLES, SAMPLES_2 = (
    [json.loads(line) for line in (DATA / f"result-codes-{n}.jsonl").read_bytes().splitlines()]
    for n in (1, 2)
)
CODE = SAMPLES[0]["code"]
LONG = SAMPLES[3]["code"]


@pytest.mark.parametrize("sample", SAMPLES, ids=["number", "position", "text", "largest"])
def test_a_code_of_version_1_opens(sample):
    game = Game.from_code(sample["code"])
    expected = sample["game"] | {"rules": sample["game"]["rules"] | {"heel_size": 13}}
    assert json.loads(game.to_json()).items() >= expected.items()


@pytest.mark.parametrize("sample", SAMPLES_2, ids=["british", "american", "a small heel"])
def test_a_code_of_version_2_opens(sample):
    game = Game.from_code(sample["code"])
    assert json.loads(game.to_json()).items() >= sample["game"].items()
    assert game.to_code() == sample["code"]


def test_a_code_does_not_depend_on_the_order_of_the_legal_moves(monkeypatch):
    listed = Position.legal_moves
    monkeypatch.setattr(Position, "legal_moves", lambda position: listed(position)[::-1])
    assert list(Game.from_code(LONG).moves) == SAMPLES[3]["game"]["moves"]


def test_the_format_carries_every_switch():
    for name, switch in SWITCHES.items():
        for value in list(switch.sentences)[-12:]:
            rules = PRESETS["canfield"].replace(**{name: value})
            assert Game.from_code(Game(1, rules).to_code()).rules == rules


@settings(max_examples=60)
@given(games, st.text(max_size=30), st.integers(0, 300), st.booleans())
def test_any_game_comes_back(game, name, back, from_here):
    game.go_to(max(0, len(game.moves) - back % 7))
    game = Game(game.position) if from_here else game
    game.player, game.hints_used, game.solutions_used = name, back, back // 2
    assert re.fullmatch("DEMON2[0-9A-HJKMNP-TV-Z]+", game.to_code())
    copy = Game.from_code(game.to_code())
    for fact in ("deal", "positions", "moves", "player", "hints_used", "solutions_used"):
        assert getattr(copy, fact) == getattr(game, fact)
    assert (copy.undos_used, copy.id[:6]) == (game.undos_used, game.id[:6])


@pytest.mark.parametrize("rules", PRESETS)
def test_150_moves_take_under_200_characters(rules):
    for deal in range(999_990, 1_000_000):
        game, rng = Game(deal, rules), random.Random(deal)
        game.player = "Александра Константинова"
        while len(game.moves) < 150 and game.position.legal_moves():
            game.play(rng.choice(game.position.legal_moves()))
        assert len(game.to_code()) < 200


@pytest.mark.parametrize(
    "pasted",
    [
        LONG.lower(),
        " ".join(LONG),
        "\r\n> ".join(textwrap.wrap(LONG, 4)),
        "=\n".join(textwrap.wrap(LONG, 76)),
        "\u00ad\u200b\u00a0".join(textwrap.wrap(LONG, 9)),
        f"Here is my Demon, I think: “{LONG}”. Sent from my phone",
        f"**`{LONG}`** _thanks_",
        LONG.replace("0", "O").replace("1", "l"),
        LONG.replace("O", "0"),
        "".join(chr(ord(letter) + 0xFEE0) for letter in LONG),
    ],
    ids=range(10),
)
def test_a_code_survives_being_pasted(pasted):
    assert Game.from_code(pasted).to_code() == Game.from_code(LONG).to_code()


def test_every_typo_and_cut_is_noticed():
    for place in range(len(CODE)):
        head, letter, tail = CODE[:place], CODE[place], CODE[place + 1 :]
        typos = {head + other + tail for other in "0123456789ABCDEFGHJKMNPQRSTUVWXYZé"}
        typos |= {head, head + tail, head + tail[:1] + letter + tail[1:]}
        for typo in typos - {CODE, CODE.replace("O", "0")}:
            with pytest.raises(SavedGameError):
                Game.from_code(typo)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a result code"),
        (None, "is text"),
        (CODE[:-3], "mistyped or cut short"),
        (CODE[3:], "its start, DEMON2, is missing"),
        (CODE.replace("DEMON1", "DEMON3"), "version 3.*upgrade"),
        (f"{CODE} {LONG}", "several"),
        (CODE + " " * MAX_CODE_TEXT, "limit is 500,000"),
    ],
    ids=range(7),
)
def test_a_refusal_says_why(text, message):
    with pytest.raises(SavedGameError, match=message):
        Game.from_code(text)


def test_codes_are_found_among_other_words():
    wrapped = "\n".join(textwrap.wrap(LONG, 40))
    text = f"Demon is hard\nsee demon-1.json\nMon 10:02 {CODE[:30]}\n{CODE}{wrapped}\nAl {CODE[2:]}"
    found = [(each.line, bool(each.body)) for each in find_codes(text)]
    assert found == [(3, False), (4, True), (4, True), (5 + wrapped.count("\n"), False)]


def test_moves_that_replay_differently_are_refused():
    body = only_code(LONG)
    with pytest.raises(SavedGameError, match=r"do not replay|cannot be played"):
        replay_code(body[:-5] + bytes([body[-5] ^ 0xFF]) + body[-4:])


@settings(max_examples=300)
@given(st.sampled_from(SAMPLES[:3]), st.integers(0, 99), st.binary(max_size=3), st.integers(0, 3))
def test_a_forged_body_is_a_legal_game_or_is_refused(sample, place, new, dropped):
    body = only_code(sample["code"])
    place %= len(body)
    with contextlib.suppress(SavedGameError):
        game = replay_code(body[:place] + new + body[place + dropped :])
        assert Game.from_json(game.to_json()).positions == game.positions
