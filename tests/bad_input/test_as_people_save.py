"""Text as editors save it and people type it gives the clean result, or names the cause."""

import re

import pytest

from demon_widget import Game, SavedGameError
from demon_widget.cli.one_deal import read_game

from .readers import READERS, sample_game

ANY_TEXT = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "old Mac line ends": lambda text: text.replace("\n", "\r") + "\r",
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n") + "\n\n",
    "stray spaces": lambda text: "  " + text.replace("\n", " \t\n  ") + " ",
}
TYPED_TEXT = {
    "lower case": str.lower,
    "upper case": str.upper,
    "10 for T": lambda text: re.sub(r"\bT(?=[CDHS]\b)", "10", text),
    "suit symbols": lambda text: re.sub(r"(?<=\b[2-9TJQKA])H\b", "♥", text),
    "emoji suits": lambda text: re.sub(r"(?<=\b[2-9TJQKA])H\b", "♥\ufe0f", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "en dashes": lambda text: text.replace("-", "–"),
}
FILES = ("deal number", "deal", "position", "solvitaire", "saved game")


def assert_same_result(reader, change):
    changed = reader.read(change(reader.clean))
    assert reader.write(changed) == reader.write(reader.read(reader.clean))


@pytest.mark.parametrize("change", ANY_TEXT)
@pytest.mark.parametrize("name", READERS)
def test_every_reader_takes_text_as_editors_save_it(name, change):
    assert_same_result(READERS[name], ANY_TEXT[change])


@pytest.mark.parametrize("change", TYPED_TEXT)
@pytest.mark.parametrize("name", [name for name in READERS if name != "saved game"])
def test_notation_is_read_as_people_type_it(name, change):
    assert_same_result(READERS[name], TYPED_TEXT[change])


@pytest.mark.parametrize("change", [*ANY_TEXT, "lower case"])
@pytest.mark.parametrize("name", FILES)
def test_the_command_line_reads_each_kind_of_file(name, change, tmp_path):
    clean, changed = tmp_path / "clean.txt", tmp_path / "Zoë's partie (1).TXT"
    clean.write_bytes(READERS[name].clean.encode())
    changed.write_bytes((ANY_TEXT | TYPED_TEXT)[change](READERS[name].clean).encode())
    assert read_game(str(changed), None).position == read_game(str(clean), None).position


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", FILES)
def test_the_command_line_reads_every_encoding_that_game_load_does(name, encoding, tmp_path):
    file, clean = tmp_path / "deal.txt", READERS[name].clean
    file.write_text(clean, encoding=encoding)
    game = read_game(str(file), None)
    assert game.position == read_game(clean, None).position
    if name == "saved game":
        assert game.to_json() == Game.load(file).to_json() == sample_game().to_json()


@pytest.mark.parametrize("player", ["Zoë Ñúñez", "李雷", "محمد", "Ó'Súilleabháin 🙂"])
def test_names_in_any_script_survive_in_a_game_and_in_its_file_name(player, tmp_path):
    file = tmp_path / f"{player}.json"
    sample_game(player).save(file)
    assert Game.load(file).player == player


def test_an_accented_name_saved_in_a_windows_code_page_is_not_misread(tmp_path):
    file = tmp_path / "zoe.json"
    file.write_bytes(READERS["saved game"].clean.replace("李", "").encode("cp1252"))
    assert Game.load(file).player == read_game(str(file), None).player == "Zoë Ñúñez "


def test_a_file_in_some_other_encoding_is_refused(tmp_path):
    file = tmp_path / "zoe.json"
    file.write_bytes(sample_game("?").to_json().replace("?", "ゝ").encode("shift-jis"))
    with pytest.raises(SavedGameError, match=r"zoe\.json.*UTF-8"):
        Game.load(file)


def test_a_saved_game_cut_short_anywhere_is_refused():
    text = READERS["saved game"].clean
    for length in range(len(text)):
        with pytest.raises(SavedGameError, match=r"empty|damaged"):
            Game.from_json(text[:length])
