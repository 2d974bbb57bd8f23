import io
import json
import re
from pathlib import Path

import pytest

from demon_widget import Game, start
from demon_widget.model.solvitaire import from_solvitaire

from ..bad_input.readers import DEAL_1

WINNABLE = 319


def solved(demon, *arguments):
    result = demon("solve", *arguments, "--json")
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def wins(position, moves):
    for move in moves:
        position = position.play(move)
    return position.won


@pytest.fixture
def saved(demon):
    game = Game(WINNABLE)
    game.play("AD-2")
    game.save("ada.json")
    return game


def test_a_numbered_deal_gets_a_line_that_wins(demon):
    answer = solved(demon, WINNABLE)
    assert (answer["deal"], answer["rules"], answer["verdict"]) == (WINNABLE, "british", "winnable")
    assert wins(start(WINNABLE), answer["moves"])


def test_the_line_is_numbered_and_in_words_and_says_that_it_saw_every_card(demon):
    moves = solved(demon, WINNABLE)["moves"]
    heading, note, *steps = demon("solve", WINNABLE).out.splitlines()
    assert heading == f"Deal {WINNABLE} (british): winnable"
    assert f"A win in {len(moves)} moves, found with every card seen" in note
    _, *stages = "\n".join(["", *steps]).split("\n\n")
    assert re.match(r"Get .* off the heel\.\n", stages[0])
    for step in (step for stage in stages for step in stage.splitlines()[1:]):
        number, notation = re.match(r" *(\d+)\. (\S+)", step).groups()
        assert notation == moves[int(number) - 1]
    assert int(number) == len(moves)


def test_a_loss_is_said_to_be_proved_and_a_search_that_gave_up_is_not(demon):
    assert "unwinnable\nNo line wins. This is proved" in demon("solve", 7, "--rules=forced").out
    assert "unknown\nThe search gave up" in demon("solve", WINNABLE, "--max-states=2").out


@pytest.mark.parametrize("words", [[DEAL_1], DEAL_1.lower().replace("|", "").split()])
def test_a_deals_text_quoted_or_not(demon, words):
    by_text, by_number = (solved(demon, *deal, "--rules=canfield") for deal in (words, [1]))
    assert by_text["deal"] == DEAL_1
    assert (by_text["verdict"], by_text["moves"]) == (by_number["verdict"], by_number["moves"])


def test_a_saved_game_is_solved_from_where_it_stands_or_from_its_start(demon, saved):
    assert wins(saved.position, solved(demon, "ada.json")["moves"])
    assert wins(saved.start, solved(demon, "ada.json", "--from-start")["moves"])
    assert Game.load("ada.json").moves == saved.moves


def test_a_won_game(demon, saved):
    for move in solved(demon, "ada.json")["moves"]:
        saved.play(move)
    saved.save("ada.json")
    assert "already won" in demon("solve", "ada.json").out


def test_a_position_on_standard_input(demon, saved, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(str(saved.position).encode())))
    assert wins(saved.position, solved(demon, "-")["moves"])


def test_a_deal_is_exported_as_solvitaire_reads_it(demon):
    piles = json.loads(demon("export", 1).out)
    assert piles["tableau piles"] == [["JH"], ["5H"], ["7H"], ["4H"]]
    assert piles["foundations"] == ["2D"]
    assert (piles["reserve"][-1], piles["stock"][-1], piles["stock"][-6]) == ("3C", "2C", "10H")


def test_a_solvitaire_file_is_solved_under_canfield_unless_told_otherwise(demon):
    assert demon("export", WINNABLE, "-o", "deal.json") == (0, "", "")
    assert solved(demon, "deal.json")["rules"] == "canfield"
    assert wins(start(WINNABLE), solved(demon, "deal.json", "--rules=british")["moves"])


def test_a_saved_game_exports_its_deal_even_where_cards_went_up_at_once(demon):
    game = Game(3, "forced")
    assert game.score > 1
    game.save("forced.json")
    demon("export", "forced.json", "--output", "deal.json")
    assert from_solvitaire(Path("deal.json").read_text()) == start(3, "canfield")


def test_solvitaires_name_for_the_rules_is_answered_with_ours(demon):
    assert solved(demon, WINNABLE, "--rules=canfield-strict")["rules"] == "canfield-whole"
