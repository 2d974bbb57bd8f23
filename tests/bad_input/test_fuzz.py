"""Whatever a reader is given, it returns something sound or raises its own error, in one line."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demon_widget import Game, Position
from demon_widget.cli.values import read_deal_numbers
from demon_widget.hosting.links import Repository, links_page

from .fuzzing import damaged_json, damaged_text, fuzz, json_values
from .readers import READERS, sample_game


def assert_readable(error):
    message = str(error)
    assert 10 < len(message) < 500
    assert message.isprintable()


def assert_sound_or_refused(reader, text):
    try:
        value = reader.read(text)
    except reader.error as error:
        assert_readable(error)
        return
    written = reader.write(value)
    assert reader.write(reader.read(written)) == written
    if isinstance(value, Game | Position):
        position = value.position if isinstance(value, Game) else value
        assert position.status in ("playing", "won", "stuck")
        for move in position.legal_moves():
            assert Position.parse(str(position.play(move))) == position.play(move)


@pytest.mark.parametrize("name", READERS)
@fuzz
@given(data=st.data())
def test_damaged_text(name, data):
    assert_sound_or_refused(READERS[name], data.draw(damaged_text(READERS[name].clean)))


@pytest.mark.parametrize("name", READERS)
@fuzz
@given(value=json_values | st.binary(max_size=20))
def test_values_of_the_wrong_kind(name, value):
    assert_sound_or_refused(READERS[name], value)


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        ("solvitaire", READERS["solvitaire"].clean),
        ("saved game", READERS["saved game"].clean),
        ("saved game", Game(sample_game().position).to_json()),
    ],
    ids=["solvitaire", "game from a deal", "game from a position"],
)
@fuzz
@given(data=st.data())
def test_good_json_with_a_damaged_field(name, sample, data):
    assert_sound_or_refused(READERS[name], json.dumps(data.draw(damaged_json(json.loads(sample)))))


@fuzz
@given(damaged_text("1-500, 7, 20 to 29"))
def test_lists_of_deals(text):
    try:
        deals = read_deal_numbers(text)
    except ValueError as error:
        assert_readable(error)
    else:
        assert 0 <= deals[0] < 2**64 and 0 <= deals[-1] < 2**64


@fuzz
@given(damaged_text("https://github.com/owner/name/tree/main"))
def test_addresses_of_repositories(text):
    try:
        page = links_page(Repository.parse(text))
    except ValueError as error:
        assert_readable(error)
    else:
        assert page.count("(") == page.count(")") == page.count("](")
        assert not set(page) & set("<>\"'`$;&\\")
